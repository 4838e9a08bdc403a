"""One blueprint a file. A route validates, calls a service and presents."""
