"""Heroes as they are stored, shown and shared."""
