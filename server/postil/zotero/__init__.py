"""Lists that are linked to a collection in Zotero."""
