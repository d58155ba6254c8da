"""Lets the apps that build on accounts take part, without being imported here."""

from django.dispatch import Signal

# Sent with `player`, who is locked with their heroes, in the transaction that deletes them.
deleting_account = Signal()
