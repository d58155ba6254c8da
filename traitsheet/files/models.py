from django.db import models
from django.utils import timezone

from traitsheet.accounts.models import Player


class Staging(models.Model):
    """An import under way. Its heroes belong to `holder`, a player whom no key opens."""

    holder = models.ForeignKey(Player, models.CASCADE, related_name="staging")
    touched_at = models.DateTimeField(default=timezone.now)
    # Nothing more may be written. What is left goes to `recipient`, or else is erased.
    closed = models.BooleanField(default=False)
    recipient = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Import {self.pk}"
