"""The story and its reports, recaps, deeds and search; people, threads and own tables."""
