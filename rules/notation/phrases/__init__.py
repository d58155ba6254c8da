"""One phrase: its name, value, marks and note."""
