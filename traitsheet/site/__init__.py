"""Pages that belong to no hero or player."""
