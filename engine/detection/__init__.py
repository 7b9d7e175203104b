"""Chemical names in text."""
