"""The production server around the Flask app."""
