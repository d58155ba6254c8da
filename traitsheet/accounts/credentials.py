"""The one secret that says whose a request is: a token under /api/, and the cookie elsewhere."""

from enum import StrEnum
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest

from traitsheet.accounts.keys import digest
from traitsheet.accounts.models import Player
from traitsheet.accounts.visitors import visitor_key
from traitsheet.lib.json_errors import is_for_api


class Secret(StrEnum):
    """Each value is the lookup from a player to the digests of their secrets of that kind."""

    COOKIE = "keys"
    TOKEN = "tokens__digest"


class Credential(NamedTuple):
    kind: Secret
    digest: str

    def players(self) -> QuerySet[Player]:
        """A query that finds its player, or nobody."""
        return Player.objects.filter(**{self.kind.value: self.digest})


def credential_of(request: HttpRequest) -> Credential:
    # The API has no CSRF check, so a cookie must never open it.
    if is_for_api(request):
        token = request.headers.get("Authorization", "").partition(" ")[2]
        return Credential(Secret.TOKEN, digest(token.strip()))
    return Credential(Secret.COOKIE, digest(visitor_key(request)))
