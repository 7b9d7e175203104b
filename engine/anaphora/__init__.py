"""Mentions and the relations between them."""
