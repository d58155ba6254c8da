"""Players, and the keys by which a browser is known."""
