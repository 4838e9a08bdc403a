"""Brings files into the catalogue, a library or a list."""
