"""One chemical's card."""
