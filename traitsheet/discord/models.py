"""The webhook of a hero or a party. It lies outside the history, and no export reads it."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from traitsheet.characters.models import Character
from traitsheet.parties.models import Party

# In `messages`, the one that is kept up to date: a hero's sheet, or a party's log.
LIVE = "live"


class Webhook(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, null=True, related_name="+")
    party = models.OneToOneField(Party, models.CASCADE, null=True, related_name="+")

    discord_id = models.CharField(max_length=20)
    # A secret. Emptied once Discord says that the webhook is gone.
    token = models.CharField(max_length=200)
    thread_id = models.CharField(max_length=20, default="")

    # Discord's id of each message that can be edited, by names such as "level-2".
    messages = models.JSONField(default=dict)
    live_digest = models.CharField(max_length=64, default="")
    # No roll from before this is sent. Null while rolls are switched off.
    rolls_since = models.DateTimeField(null=True)
    # The keys of the latest rolls that were sent.
    rolls_sent = models.JSONField(default=list)

    # A request is posting. This is a time and not a lock, so no transaction spans the call.
    busy_until = models.DateTimeField(default=timezone.now)
    # Discord asked for no call before this.
    limited_until = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(character=None, party__isnull=False)
                | Q(character__isnull=False, party=None),
                name="webhook_of_a_hero_or_a_party",
            )
        ]

    def __str__(self) -> str:
        return f"Webhook of {self.character_id or self.party_id}"

    def store(self, **fields: object) -> None:
        """Unlike `save`, this never brings back a webhook that was forgotten meanwhile."""
        Webhook.objects.filter(pk=self.pk).update(**fields)
