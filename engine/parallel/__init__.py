"""Work shared among the cores of one machine."""
