"""Reads and writes PDFs. It runs in a child process, so it imports no database and no Flask."""
