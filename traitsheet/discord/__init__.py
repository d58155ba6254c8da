"""Posting a hero, or a party's log, to a Discord channel through its webhook."""
