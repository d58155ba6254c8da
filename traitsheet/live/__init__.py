"""Pages that follow the game: panels, polling, and the answer to a change."""
