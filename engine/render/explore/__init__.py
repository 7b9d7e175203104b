"""The tree of types."""
