"""Who is asking: the key in the visitor's cookie, and the player that it opens."""

import secrets
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from traitsheet.accounts.keys import digest, player_with
from traitsheet.accounts.models import Player, PlayerKey

COOKIE = "traitsheet_key"
# The longest that browsers keep a cookie. Each visit starts it again.
_LIFETIME = timedelta(days=400)


def visitor_key(request: HttpRequest) -> str:
    return request.COOKIES.get(COOKIE, "")


def current_player(request: HttpRequest) -> Player | None:
    return player_with(visitor_key(request))


def player_or_new_guest(request: HttpRequest) -> tuple[Player, str]:
    """The visitor's player and key. The caller must `remember` the key."""
    if player := current_player(request):
        return player, visitor_key(request)
    # Both halves of a double click arrive with no cookie, and must become the same guest.
    seed = f"{request.META.get('CSRF_COOKIE')}:{request.POST.get('key') or secrets.token_hex()}"
    key = salted_hmac("guest key", seed, algorithm="sha256").hexdigest()[:40]
    try:
        with transaction.atomic():
            player = Player.objects.create()
            PlayerKey.objects.create(digest=digest(key), player=player)
    except IntegrityError:
        player = Player.objects.get(keys=digest(key))
    return player, key


def remember(request: HttpRequest, response: HttpResponse, key: str = "") -> HttpResponse:
    """Set the cookie to a new key, or renew the one that it holds."""
    response.set_cookie(
        COOKIE,
        key or visitor_key(request),
        max_age=_LIFETIME,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return response
