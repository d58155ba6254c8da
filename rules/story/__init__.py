"""Game sessions, scenes and the oracle."""
