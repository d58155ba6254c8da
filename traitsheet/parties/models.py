"""A party, and the heroes in it."""

import secrets

from django.db import models
from django.utils import timezone

from rules.base import limits
from rules.parts.house_rules import HouseRules
from traitsheet.accounts.models import Player
from traitsheet.characters.models import Character, new_id


def new_invite() -> str:
    return secrets.token_hex(16)


class Party(models.Model):
    """No constraint involves the referee, so merging two players only changes `referee`."""

    id = models.CharField(primary_key=True, max_length=10, default=new_id)
    referee = models.ForeignKey(Player, models.CASCADE, related_name="parties")
    creation_key = models.CharField(max_length=64, default="")
    created_at = models.DateTimeField(default=timezone.now)
    # Raised when the party's own fields change. Its heroes have versions of their own.
    version = models.PositiveIntegerField(default=0)

    name = models.CharField(max_length=limits.NAME_LENGTH)
    referee_name = models.CharField(max_length=limits.NAME_LENGTH, default="")
    house_rules = models.JSONField(default=dict)
    invite_token = models.CharField(max_length=32, unique=True, default=new_invite)

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> HouseRules:
        return HouseRules.model_validate(self.house_rules)

    @property
    def signature(self) -> str:
        """Always names the role, so that a referee cannot sign as somebody else."""
        role = " (referee)"
        name = self.referee_name[: limits.NAME_LENGTH - len(role)]
        return name + role if name else "the referee"


class Member(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="members")
    character = models.OneToOneField(Character, models.CASCADE, related_name="membership")
    # The hero's version on joining. The party sees no roll from before it.
    since = models.PositiveIntegerField()
    # Whether the referee may give this hero XP, damage and conditions.
    consents = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.character_id} in {self.party_id}"
