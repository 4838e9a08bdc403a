"""Notes, their history and their merging."""
