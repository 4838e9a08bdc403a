"""Bibliographic values, with no database: records, identifiers, names and venues."""
