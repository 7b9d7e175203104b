"""A step's scheme, table, flow and files."""
