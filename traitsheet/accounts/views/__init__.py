"""The pages of the key link and of accounts."""
