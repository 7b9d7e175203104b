"""The names of the output formats. They stand apart so that `chemlens --help` imports no renderer."""

FORMATS = (
    "json",
    "csv",
    "brat",
    "html",
    "text",
    "reactions-csv",
    "reaction-smiles",
    "compounds-csv",
    "compounds-sdf",
    "ord",
)
FORMAT_OF_SUFFIX = {".csv": "csv", ".html": "html", ".sdf": "compounds-sdf", ".smi": "reaction-smiles", ".pbtxt": "ord"}
