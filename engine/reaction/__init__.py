"""Quantities, roles, checks and material flow."""
