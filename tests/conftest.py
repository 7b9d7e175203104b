import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Keeps tests away from the user's own models and cache."""
    os.environ["CHEMLENS_MODELS"] = str(tmp_path_factory.mktemp("models"))
    os.environ["CHEMLENS_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def data_folder():
    folder = Path(os.environ.get("CHEMLENS_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("the public data is absent; point CHEMLENS_DATA at it")
    return folder
