"""Reading lists and their entries."""
