"""Where things are kept. Each setting is an environment variable, read when it is needed."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds the app and checkpoints inside the package; a checkout holds them beside it.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
SHIPPED_CHECKPOINTS = APP_ROOT / "checkpoints"


def models_folder() -> Path:
    """The user's own checkpoints."""
    return Path(os.environ.get("CHEMLENS_MODELS") or platformdirs.user_data_path("chemlens") / "models")


def cache_folder() -> Path:
    return Path(os.environ.get("CHEMLENS_CACHE") or platformdirs.user_cache_path("chemlens"))
