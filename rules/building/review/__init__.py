"""The review of a pasted draft: how each line stands, and reading one again."""
