"""The `rules` resolver."""
