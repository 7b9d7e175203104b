"""The text with its chemicals and arcs."""
