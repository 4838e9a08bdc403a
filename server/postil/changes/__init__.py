"""What every write records, for sync and for the indexes."""
