"""Finding documents by what they mean, with a small embedding model on the CPU."""
