"""Changes to the journal, to people and threads, and to a player's own tables."""
