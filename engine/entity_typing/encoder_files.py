"""The pretrained encoder's files, at a fixed revision. Nothing here imports the encoder itself."""

from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache

from engine.errors import ChemLensError

# The shipped variants were trained on these vectors; a later upload under the same name could change every score.
REVISIONS = {"sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"}


def is_here(name: str) -> bool:
    """The weights come last, so once they are here nothing needs the network."""
    cached = Path(name).is_dir() or try_to_load_from_cache(name, "model.safetensors", revision=REVISIONS.get(name))
    return cached is True or isinstance(cached, str)


def unavailable(name: str) -> ChemLensError:
    return ChemLensError(
        f"The encoder {name} could not be loaded; connect to huggingface.co once to download it, "
        "or use the typing model 'grounded', which needs none."
    )


def download(name: str) -> None:
    """Of an encoder with a fixed revision; any other comes when it is loaded."""
    try:
        for file in ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"):
            hf_hub_download(name, file, revision=REVISIONS[name])
    except Exception as error:  # the hub's client has many kinds, and lets its transport's through
        raise unavailable(name) from error
