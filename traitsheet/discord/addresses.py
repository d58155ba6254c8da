"""Reads a webhook's address. No refusal repeats it, since it holds the token."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs

from rules.refusals import Refusal

SNOWFLAKE = re.compile(r"[0-9]{1,20}")
_ADDRESS = re.compile(
    r"(?:https?://)?(?:(?:canary|ptb|www)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?/webhooks"
    r"/(?P<id>\d{1,20})/(?P<token>[\w-]{1,200})/?(?:\?(?P<query>[^#]*))?(?:#.*)?",
    re.ASCII | re.IGNORECASE,
)


class Address(NamedTuple):
    discord_id: str
    token: str
    thread_id: str


def read_address(pasted: str) -> Address:
    found = _ADDRESS.fullmatch("".join(pasted.split()).strip("<>\"'"))
    if not found:
        raise Refusal(
            "That is not the address of a Discord webhook. Copy Webhook URL, in the channel's "
            "settings, gives one that begins https://discord.com/api/webhooks/."
        )
    thread = parse_qs(found["query"] or "").get("thread_id", [""])[0]
    if thread and not SNOWFLAKE.fullmatch(thread):
        raise Refusal("The thread_id in that address must be the thread's number.")
    return Address(found["id"], found["token"], thread)
