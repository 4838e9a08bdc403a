"""Backups, restores, checks and metrics: what an admin runs Postil with."""
