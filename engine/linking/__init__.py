"""Names to structures and descriptions."""
