from django.conf import settings
from django.db import models


class Player(models.Model):
    """Whoever holds one of the keys. Made at the first write, never by a mere visit."""

    created_at = models.DateTimeField(auto_now_add=True)
    knows_of_key = models.BooleanField(default=False)
    # Empty for a guest.
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, null=True)
    recovery_digest = models.CharField(max_length=64, default="")
    # The last address that the player confirmed. It counts only while it is their user's too.
    confirmed_email = models.CharField(max_length=254, default="")

    def __str__(self) -> str:
        return f"Player {self.pk}"


class PlayerKey(models.Model):
    """Only the hash is stored, so a copy of the database opens nobody's heroes."""

    digest = models.CharField(primary_key=True, max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="keys")

    def __str__(self) -> str:
        return f"A key of player {self.player_id}"


class Tally(models.Model):
    """How often one address has done one thing lately. The key is a keyed hash of the two."""

    key = models.CharField(primary_key=True, max_length=64)
    count = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.ends_at}"


class SharedSecret(models.Model):
    """On PostgreSQL, one row with the secret key that all the servers use."""

    key = models.TextField()

    def __str__(self) -> str:
        return "The secret key"
