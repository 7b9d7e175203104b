"""Reactions in the Open Reaction Database's schema."""
