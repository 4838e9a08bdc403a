"""Getting, running and talking to Meilisearch."""
