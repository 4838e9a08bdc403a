"""Papers: their versions, their identity, and the spaces that hold them."""
