"""Push, pull, and recovery after a restore."""
