"""Serves the built web app and the extension's packages."""
