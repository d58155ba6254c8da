from django.db import models

from rules.base import limits
from traitsheet.accounts.models import Player


class Token(models.Model):
    """Only the hash is stored, so a copy of the database opens nobody's heroes."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=limits.NAME_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_on = models.DateField(null=True)

    def __str__(self) -> str:
        return self.name


class UsedKey(models.Model):
    """Digests of a player's Idempotency-Key, and of the request that it came with."""

    key = models.CharField(primary_key=True, max_length=64)
    request = models.CharField(max_length=64)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return self.key
