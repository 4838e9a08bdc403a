"""Limits that several subjects share. docs/limits.md lists them all."""

REQUEST_BYTES = 4 * 1024 * 1024
JSON_DEPTH = 32
NAME_CHARACTERS = 200
NOTE_CHARACTERS = 100_000
PDF_BYTES = 200 * 1024 * 1024
PDF_PAGES = 2000
