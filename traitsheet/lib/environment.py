"""The variables of a public host. A slip in one stops the start, and never leaves a door open."""

import os
import re

from traitsheet.lib.failure import Failure

_HTTPS_URL = re.compile(r"https://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")


def _given(name: str) -> str:
    return os.environ.get(name, "").strip().lower()


def public_url() -> str:
    """As a browser writes it in the Origin header. Empty if there is none."""
    url = _given("TRAITSHEET_PUBLIC_URL").removesuffix("/").removesuffix(":443")
    if url and not _HTTPS_URL.fullmatch(url):
        raise Failure(
            "TRAITSHEET_PUBLIC_URL must look like https://heroes.example.org, with no path. "
            "For plain HTTP on a home network, set TRAITSHEET_NETWORK_URL instead."
        )
    return url


def is_open(name: str) -> bool:
    word = _given(name) or "open"
    if word not in ("open", "closed"):
        raise Failure(f"{name} must be open or closed, not {word!r}.")
    return word == "open"


def rate_factor() -> int:
    factor = _given("TRAITSHEET_RATE_FACTOR") or "1"
    if not re.fullmatch(r"[1-9][0-9]{0,3}", factor):
        raise Failure(f"TRAITSHEET_RATE_FACTOR must be a number from 1 to 9999, not {factor!r}.")
    return int(factor)
