"""Names the paper that a citation, a title or a passage belongs to, or says that it cannot."""
