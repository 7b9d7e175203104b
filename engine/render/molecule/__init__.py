"""Attention and the 3D view."""
