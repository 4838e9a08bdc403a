"""What an admin does to accounts, and what is deleted for good."""
