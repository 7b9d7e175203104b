"""Scores, through the public pipeline."""
