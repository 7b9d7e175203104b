"""Molecules, formulas, stereochemistry and groups."""
