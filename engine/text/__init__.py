"""Cleaning, with a map back to the user's offsets."""
