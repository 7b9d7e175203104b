"""Loaders and splits of the public data, for training and evaluation."""
