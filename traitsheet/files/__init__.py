"""Heroes as files: JSON and zips that come back whole, and Markdown for reading."""
