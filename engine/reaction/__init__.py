"""Participants, conditions, steps and material flow."""
