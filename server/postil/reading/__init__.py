"""What a person saved, and their preferences."""
