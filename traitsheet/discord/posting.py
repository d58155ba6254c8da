"""Each kind of post. A webhook serves one request at a time, so that nothing goes twice."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from hashlib import sha256
from threading import BoundedSemaphore

from django.utils import timezone

from traitsheet.discord import client, transport, webhooks
from traitsheet.discord.client import Message
from traitsheet.discord.embeds import cut
from traitsheet.discord.failures import MessageGone, Rejected, Wait
from traitsheet.discord.models import LIVE, Webhook
from traitsheet.discord.subjects import Subject, Told
from traitsheet.sharing.discord_text import MESSAGE_LENGTH, length

# Half of a worker's threads, so that the rest serve players while Discord hangs.
_threads = BoundedSemaphore(2)
# An edit, then a new post, and time to spare. It runs out only if the server died while posting.
_TURN = timedelta(seconds=2 * transport.SECONDS + 10)
# An entry is dated before it is committed, so it can come to light after a later one.
_LATEST_COMMIT = timedelta(minutes=1)
_KEYS_KEPT = 200
_SUPPRESS_EMBEDS = 4


@contextmanager
def _turn(subject: Subject) -> Iterator[Webhook]:
    webhook, now = webhooks.usable(subject), timezone.now()
    if webhook.limited_until > now:
        raise Wait(client.LIMITED, (webhook.limited_until - now).total_seconds())
    if not _threads.acquire(blocking=False):
        raise Wait("Other posts are waiting for Discord.", 2)
    try:
        free = Webhook.objects.filter(pk=webhook.pk, busy_until__lte=now, limited_until__lte=now)
        if not free.update(busy_until=now + _TURN):
            raise Wait("Another post is on its way to Discord.", 1)
        try:
            # Read again, for the last turn may have ended since.
            yield webhooks.usable(subject)
        finally:
            webhook.store(busy_until=now)
    finally:
        _threads.release()


def _digest(message: Message) -> str:
    return sha256(json.dumps(message).encode()).hexdigest()


def _edit_or_post(webhook: Webhook, name: str, message: Message) -> bool:
    if name in webhook.messages:
        with suppress(MessageGone):
            client.edit(webhook, webhook.messages[name], message)
            return False
    webhook.store(messages=webhook.messages | {name: client.post(webhook, message)})
    return True


def post_once(subject: Subject, name: str, message: Message) -> bool:
    """A repeat edits the first message of this name. Returns whether a new one was made."""
    with _turn(subject) as webhook:
        return _edit_or_post(webhook, name, message)


def post_live(subject: Subject) -> bool:
    """The same, for a hero's sheet or a party's log."""
    with _turn(subject) as webhook:
        message = subject.live_message()
        is_new = _edit_or_post(webhook, LIVE, message)
        webhook.store(live_digest=_digest(message))
        return is_new


def update_live(subject: Subject) -> None:
    """Calls Discord only if the message was posted, and would now read differently."""
    webhook = webhooks.usable(subject)
    if LIVE in webhook.messages and webhook.live_digest != _digest(subject.live_message()):
        post_live(subject)


def _unsent(subject: Subject, webhook: Webhook) -> list[Told]:
    rolls = subject.rolls(webhook.rolls_since) if webhook.rolls_since else []
    return [told for told in rolls if told.key not in webhook.rolls_sent]


def post_rolls(subject: Subject) -> tuple[int, int]:
    """Sends one message of new rolls. Returns how many went, and how many still wait."""
    if not _unsent(subject, webhooks.usable(subject)):
        return 0, 0
    with _turn(subject) as webhook:
        if not (unsent := _unsent(subject, webhook)):
            return 0, 0
        content, count = cut(unsent[0].text, MESSAGE_LENGTH), 1
        for told in unsent[1:]:
            if length(longer := f"{content}\n{told.text}") > MESSAGE_LENGTH:
                break
            content, count = longer, count + 1
        try:
            client.post(webhook, {"content": content, "flags": _SUPPRESS_EMBEDS})
        except Rejected:
            # Or these would hold up every later roll.
            _note_sent(webhook, unsent[:count])
            raise
        _note_sent(webhook, unsent[:count])
        return count, len(unsent) - count


def _note_sent(webhook: Webhook, rolls: list[Told]) -> None:
    webhook.store(rolls_sent=[*webhook.rolls_sent, *(told.key for told in rolls)][-_KEYS_KEPT:])
    settled = rolls[-1].at - _LATEST_COMMIT
    Webhook.objects.filter(pk=webhook.pk, rolls_since__lt=settled).update(rolls_since=settled)
