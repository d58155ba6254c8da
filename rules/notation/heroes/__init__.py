"""A whole hero, read and written."""
