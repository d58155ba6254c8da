"""The variables that a host sets. A slip in one stops the start, and never leaves a door open."""

import os
import re
from email import errors, policy

from traitsheet.lib.failure import Failure

USUAL_IMPORT_MEGABYTES = 50

_HTTPS_URL = re.compile(r"https://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")
_DISCORD_API = "https://discord.com/api/v10"
_API_URL = re.compile(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?(/[\w./-]*)?", re.ASCII)
_HOST = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-f.]*(:[0-9a-f.]*){2,}")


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


def discord_api() -> str:
    url = os.environ.get("TRAITSHEET_DISCORD_API", "").strip().rstrip("/") or _DISCORD_API
    if not _API_URL.fullmatch(url):
        raise Failure(f"TRAITSHEET_DISCORD_API must look like {_DISCORD_API}.")
    return url


def rate_factor() -> int:
    factor = _given("TRAITSHEET_RATE_FACTOR") or "1"
    if not re.fullmatch(r"[1-9][0-9]{0,3}", factor):
        raise Failure(f"TRAITSHEET_RATE_FACTOR must be a number from 1 to 9999, not {factor!r}.")
    return int(factor)


def smtp_host() -> str:
    host = _given("TRAITSHEET_SMTP_HOST")
    if host and not _HOST.fullmatch(host):
        raise Failure("TRAITSHEET_SMTP_HOST must look like smtp.example.org, with no port.")
    return host


def smtp_port() -> int:
    port = _given("TRAITSHEET_SMTP_PORT") or "587"
    if not (re.fullmatch(r"[0-9]{1,5}", port) and 1 <= int(port) <= 65535):
        raise Failure(f"TRAITSHEET_SMTP_PORT must be a number from 1 to 65535, not {port!r}.")
    return int(port)


def mail_sender() -> str:
    sender = (
        os.environ.get("TRAITSHEET_MAIL_FROM", "").strip()
        or os.environ.get("TRAITSHEET_SMTP_USER", "").strip()
        or "traitsheet@localhost"
    )
    if smtp_host() and not _is_one_address(sender):
        # The SMTP user can be a secret, so the message does not repeat it.
        raise Failure(
            "TRAITSHEET_MAIL_FROM must be one address, such as heroes@example.org or "
            "Traitsheet <heroes@example.org>. Leave it out only if the SMTP user is one."
        )
    return sender


def _is_one_address(sender: str) -> bool:
    try:
        header = policy.default.header_factory("From", sender)
        (address,) = header.addresses
        domain = address.domain.encode("idna")
    except (ValueError, IndexError, AttributeError, errors.MessageError):
        return False
    # Such as the full stop of "St. Giles", with which mail still goes.
    harmless = all(isinstance(defect, errors.ObsoleteHeaderDefect) for defect in header.defects)
    return bool(domain) and sender.isprintable() and harmless


def import_megabytes() -> int:
    size = _given("TRAITSHEET_IMPORT_MB") or str(USUAL_IMPORT_MEGABYTES)
    if not re.fullmatch(r"[1-9][0-9]{0,6}", size):
        raise Failure(f"TRAITSHEET_IMPORT_MB must be a whole number from 1 up, not {size!r}.")
    return int(size)
