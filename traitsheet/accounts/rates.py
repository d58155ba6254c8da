"""How much one network address may do. The counts are shared by all servers."""

from datetime import timedelta
from typing import Literal

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from traitsheet.accounts.client_address import client_address
from traitsheet.accounts.models import Tally
from traitsheet.accounts.names import folded
from traitsheet.lib.refusals import TooMany

Kind = Literal[
    "new guests",
    "new heroes",
    "imports",
    "sign-ups",
    "tries",
    "mails",
    "long texts and pictures",
    "large imports",
]
# Counted apart, so that a forgotten password does not close the ways to reset it.
TryKind = Literal["password", "code", "mail", "confirmation"]

# Room for a whole club behind one router, and for a player's 500 heroes in one zip.
HOURLY: dict[Kind, int] = {
    "new guests": 200,
    "new heroes": 1000,
    "imports": 120,
    "sign-ups": 120,
    "tries": 200,
    "mails": 30,
    # These two are in kilobytes. The second also has room for the host's largest import.
    "long texts and pictures": 200 * 1024,
    "large imports": 200 * 1024,
}
_TRIES_OF_A_NAME = 5
_WAIT_AFTER_LAST_TRY = timedelta(minutes=15)


def allowance(kind: Kind) -> int:
    more = settings.IMPORT_MEGABYTES * 1024 if kind == "large imports" else 0
    return int((HOURLY[kind] + more) * settings.RATE_FACTOR)


def count(request: HttpRequest, kind: Kind, amount: int = 1) -> None:
    """Raises `TooMany` past the limit. It locks a row, so call it before locking a player."""
    _delete_expired()
    with transaction.atomic():
        _count_hourly(request, kind, amount)


def count_try(request: HttpRequest, kind: TryKind, name: str) -> None:
    """Each name and address has its own count, so nobody locks out another.

    Call it before the slow check of the secret, so that tries sent together are counted too.
    """
    _delete_expired()
    with transaction.atomic():
        tally = _locked_tally(_key_of_tries(request, kind, name), _WAIT_AFTER_LAST_TRY)
        if tally.count >= _TRIES_OF_A_NAME:
            raise TooMany("tries", _WAIT_AFTER_LAST_TRY)
        # Whatever the name, so that one address cannot work through a list of them.
        _count_hourly(request, "tries" if kind in ("password", "code") else "mails", 1)
        tally.count += 1
        tally.ends_at = timezone.now() + _WAIT_AFTER_LAST_TRY
        tally.save()


def clear_tries(request: HttpRequest, kind: TryKind, name: str) -> None:
    Tally.objects.filter(key=_key_of_tries(request, kind, name)).delete()


def _count_hourly(request: HttpRequest, kind: Kind, amount: int) -> None:
    tally = _locked_tally(_key(request, kind), timedelta(hours=1))
    tally.count += amount
    if tally.count > allowance(kind):
        raise TooMany(f"{kind} from your network", tally.ends_at - timezone.now())
    tally.save()


def _key(request: HttpRequest, counted: str) -> str:
    return salted_hmac(counted, client_address(request), algorithm="sha256").hexdigest()


def _key_of_tries(request: HttpRequest, kind: TryKind, name: str) -> str:
    return _key(request, f"{kind}:{folded(name)}")


def _locked_tally(key: str, lifetime: timedelta) -> Tally:
    tallies = Tally.objects.select_for_update()
    return tallies.get_or_create(key=key, defaults={"ends_at": timezone.now() + lifetime})[0]


def _delete_expired() -> None:
    Tally.objects.filter(ends_at__lte=timezone.now()).delete()
