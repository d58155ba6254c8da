"""Levels, bought points and story changes, and the ledger of all three."""
