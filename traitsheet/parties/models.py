"""A party, the heroes in it, what its referee has done, and the wounds of its foes."""

import secrets

from django.db import models
from django.utils import timezone

from rules.base import limits
from rules.hero import Hero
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
    # Raised instead by what only the referee may know, so that no player's poll tells of it.
    secret_version = models.PositiveIntegerField(default=0)

    name = models.CharField(max_length=limits.NAME_LENGTH)
    referee_name = models.CharField(max_length=limits.NAME_LENGTH, default="")
    house_rules = models.JSONField(default=dict)
    invite_token = models.CharField(max_length=32, unique=True, default=new_invite)

    # The foes that the table has been shown, unwounded: their wounds are the `blows`.
    fight = models.JSONField(default=dict)
    # A fight of its own, so that neither an id nor a foe's number tells that it is there.
    hidden_foes = models.JSONField(default=dict)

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
    # Null if it was not recorded.
    joined_at = models.DateTimeField(null=True)
    # Whether the referee may give this hero XP, damage and conditions.
    consents = models.BooleanField(default=False)
    # Whether they may also read traits, heal, clear conditions, give gear and call for saves.
    consents_widely = models.BooleanField(default=False)
    # The save last called for, as a `calls.Call`.
    call = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"{self.character_id} in {self.party_id}"

    @property
    def title(self) -> str:
        return self.character.name or Hero().title

    @property
    def is_referees_own(self) -> bool:
        return self.character.player_id == self.party.referee_id

    @property
    def allows_changes(self) -> bool:
        """A referee needs no consent from themselves."""
        return self.consents or self.is_referees_own

    @property
    def allows_wide_changes(self) -> bool:
        return self.consents_widely or self.is_referees_own


class RefereeEntry(models.Model):
    """A line of the party's log that is in no hero's history."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="entries")
    key = models.CharField(max_length=64, null=True)  # noqa: DJ001
    at = models.DateTimeField(default=timezone.now)
    verb = models.CharField(max_length=40)
    secret = models.BooleanField(default=False)
    summary = models.TextField()
    detail = models.TextField(default="")
    rolls = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["party", "key"], name="referee_entry_happens_once")
        ]

    def __str__(self) -> str:
        return self.summary


class Blow(models.Model):
    """HD taken from the party's foes. It counts unless the entry that dealt it is undone."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="blows")
    # Null for the referee's own, and once the hero has left.
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="blows")
    # A number, since a foreign key would make erasing a hero load their whole history.
    entry_number = models.PositiveIntegerField(null=True)
    # The fight's round at the time, which tells who has had their turn.
    round = models.PositiveIntegerField(default=0)
    # Pairs of a foe's id and the HD lost. Below 0 is healing, and a miss has none.
    wounds = models.JSONField()

    def __str__(self) -> str:
        return f"Blow {self.pk} in {self.party_id}"
