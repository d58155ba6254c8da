"""Players, the keys by which a browser is known, and optional accounts."""
