"""Text normalising, the Meilisearch index and ranking. Private to Postil."""
