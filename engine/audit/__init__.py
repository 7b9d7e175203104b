"""Each check of one statement in a text against another."""
