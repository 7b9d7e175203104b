"""The default typing model, in which attention is the mechanism."""
