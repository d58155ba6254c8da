"""A hero's picture: reading, storing and serving it."""
