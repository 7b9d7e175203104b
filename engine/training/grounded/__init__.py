"""How the default typing model is trained."""
