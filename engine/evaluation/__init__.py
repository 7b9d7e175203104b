"""Labelled data, and scores through the public pipeline."""
