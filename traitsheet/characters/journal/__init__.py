"""The journal: the player’s own entries, deeds and recaps, all kept in the history."""
