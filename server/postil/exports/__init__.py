"""Writes bibliographies, notes and whole accounts to files."""
