"""The audit's findings, and a compound's data."""
