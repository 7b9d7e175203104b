"""Relations within a procedure, and what labels and phrases stand for across a document."""
