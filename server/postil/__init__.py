"""The Postil server. Only the command line and the HTTP API are public."""
