"""How much one network address may do in an hour. The counts are shared by all servers."""

from datetime import timedelta
from typing import Literal

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from traitsheet.accounts.client_address import client_address
from traitsheet.accounts.models import Tally
from traitsheet.lib.refusals import TooMany

Kind = Literal["new guests", "new heroes", "imports", "sign-ups", "tries", "reset mails"]

# Room for a whole club behind one router, and for a player's 500 heroes in one zip.
HOURLY: dict[Kind, int] = {
    "new guests": 200,
    "new heroes": 1000,
    "imports": 120,
    "sign-ups": 120,
    "tries": 200,
    "reset mails": 30,
}


@transaction.atomic
def count(request: HttpRequest, kind: Kind, amount: int = 1) -> None:
    """Raises `TooMany` past the limit. It locks a row, so call it before locking a player."""
    now = timezone.now()
    key = salted_hmac(kind, client_address(request), algorithm="sha256").hexdigest()
    Tally.objects.filter(ends_at__lte=now).delete()
    tally, _ = Tally.objects.select_for_update().get_or_create(
        key=key, defaults={"ends_at": now + timedelta(hours=1)}
    )
    tally.count += amount
    if tally.count > HOURLY[kind] * settings.RATE_FACTOR:
        raise TooMany(f"{kind} from your network", tally.ends_at - now)
    tally.save()
