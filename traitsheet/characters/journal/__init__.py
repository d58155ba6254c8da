"""The journal, the story and its reports, deeds and recaps: all read from the history."""
