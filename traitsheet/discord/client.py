"""Discord's Execute Webhook and Edit Webhook Message, and what their answers mean."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django.utils import timezone

from traitsheet.discord import transport
from traitsheet.discord.addresses import SNOWFLAKE
from traitsheet.discord.failures import Failed, MessageGone, Rejected, Wait, WebhookGone
from traitsheet.discord.models import Webhook

Message = dict[str, Any]

LIMITED = "Discord asks for a pause between posts."
_USUAL_PAUSE = 5.0
_LONGEST_PAUSE = 24 * 60 * 60
# Unknown webhook, and invalid token.
_WEBHOOK_GONE = (10015, 50027)
# Unknown message, and archived thread. A new post opens such a thread again.
_MESSAGE_GONE = (10008, 50083)
_OF_THE_CHANNEL = {
    10003: "Discord does not know that channel or thread. Check the address's thread_id.",
    160005: "That Discord thread is locked.",
    220001: "That channel is a forum. Add ?thread_id= and a post's number to the address.",
}


def post(webhook: Webhook, message: Message) -> str:
    """Returns the new message's id."""
    made = str(_send(webhook, "POST", "", message, wait="true").get("id"))
    if not SNOWFLAKE.fullmatch(made):
        raise Failed("Discord's answer could not be read. The post may still have arrived.")
    return made


def edit(webhook: Webhook, message_id: str, message: Message) -> None:
    _send(webhook, "PATCH", f"/messages/{message_id}", message)


def _send(webhook: Webhook, method: str, tail: str, message: Message, **query: str) -> Message:
    if webhook.thread_id:
        query["thread_id"] = webhook.thread_id
    path = f"/webhooks/{webhook.discord_id}/{webhook.token}{tail}?{urlencode(query)}"
    payload: Message = message | {"allowed_mentions": {"parse": []}}
    status, headers, body = transport.call(method, path.removesuffix("?"), payload)
    if status == 429:
        raise Wait(LIMITED, _pause(webhook, body.get("retry_after", headers["Retry-After"])))
    if headers["X-RateLimit-Remaining"] == "0":
        _pause(webhook, headers["X-RateLimit-Reset-After"])
    if status == 200:
        return body
    code = body.get("code")
    if code in _WEBHOOK_GONE:
        webhook.store(token="")
        raise WebhookGone
    if code in _MESSAGE_GONE:
        raise MessageGone("Discord can no longer change that message.")
    if isinstance(code, int) and code in _OF_THE_CHANNEL:
        raise Failed(_OF_THE_CHANNEL[code])
    if status == 400:
        raise Rejected("Discord refused the post's words. The server's filters may block them.")
    raise Failed(f"Discord did not take the post (error {status}).")


def _pause(webhook: Webhook, asked: Any) -> float:
    try:
        seconds = min(max(0.0, float(asked)), _LONGEST_PAUSE)
    except (TypeError, ValueError):
        seconds = _USUAL_PAUSE
    webhook.store(limited_until=timezone.now() + timedelta(seconds=seconds))
    return seconds
