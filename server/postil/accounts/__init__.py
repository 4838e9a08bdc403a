"""Accounts, passwords, tokens and pairing."""
