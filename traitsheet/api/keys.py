"""Holds each Idempotency-Key to the one request that it was first sent with.

That a repeat does nothing more is up to each operation, which stores the key with what it makes.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.http import Http404
from django.utils import timezone

from rules.refusals import Refusal
from traitsheet.accounts.keys import digest
from traitsheet.api.core import TokenRequest, body_of
from traitsheet.api.models import UsedKey
from traitsheet.characters.store import checked_key

KEPT_FOR = timedelta(days=30)


@contextmanager
def keyed(request: TokenRequest, file_digest: str = "") -> Iterator[str | None]:
    """The request's key, if it has one. `file_digest` stands for a body that is a file."""
    if not (key := checked_key(request.headers.get("Idempotency-Key"))):
        yield None
        return
    body = file_digest or json.dumps(body_of(request), sort_keys=True)
    asked = digest(f"{key} {request.path_info} {body}")
    used, is_new = UsedKey.objects.get_or_create(
        key=digest(f"{request.auth.pk} {key}"), defaults={"request": asked}
    )
    if used.request != asked:
        raise Refusal("That key was already used, for another address or body. Send a new one.")
    if is_new:
        UsedKey.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    try:
        yield key
    except (Refusal, Http404):
        if is_new:
            used.delete()
        raise
