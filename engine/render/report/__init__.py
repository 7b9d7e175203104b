"""Whole analyses as files."""
