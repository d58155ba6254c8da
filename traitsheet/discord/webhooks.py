"""Keeping and forgetting a webhook, and what may be shown of it."""

from typing import NamedTuple

from django.db import transaction
from django.utils import timezone
from django.views.decorators.debug import sensitive_variables

from rules.refusals import Refusal
from traitsheet.discord.addresses import read_address
from traitsheet.discord.failures import WebhookGone
from traitsheet.discord.models import LIVE, Webhook
from traitsheet.discord.subjects import Subject


class State(NamedTuple):
    """All that a page or a program is told of a webhook."""

    connected: bool = False
    gone: bool = False
    posted: bool = False
    rolls: bool = False


def find(**owner: str) -> Webhook | None:
    return Webhook.objects.filter(**owner).first()


def state(**owner: str) -> State:
    if not (webhook := find(**owner)):
        return State()
    works = bool(webhook.token)
    return State(works, not works, LIVE in webhook.messages, bool(webhook.rolls_since))


def usable(subject: Subject) -> Webhook:
    if subject.is_deleted:
        raise Refusal("This hero is deleted. Restore them first.")
    if not (webhook := find(**subject.owner)):
        raise Refusal("There is no webhook to post to. Give a channel's webhook address first.")
    if not webhook.token:
        raise WebhookGone
    return webhook


@sensitive_variables()
@transaction.atomic
def connect(subject: Subject, pasted: str) -> None:
    """The same address again keeps its messages. Any other starts afresh, with rolls off."""
    address = read_address(pasted)._asdict()
    Webhook.objects.filter(**subject.owner).exclude(**address).delete()
    Webhook.objects.get_or_create(**subject.owner, defaults=address)


def forget(subject: Subject) -> None:
    Webhook.objects.filter(**subject.owner).delete()


def switch_rolls(subject: Subject, on: bool) -> None:
    webhook = usable(subject)
    webhook.store(rolls_since=(webhook.rolls_since or timezone.now()) if on else None)
