"""Random tables: what one is, how a pasted one is read, and the ones that come with the game."""
