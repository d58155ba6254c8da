"""Who is asking: the key in the visitor's cookie, and the player that it opens."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from traitsheet.accounts import rates
from traitsheet.accounts.keys import digest, held_player, issue_key, key_from, player_with
from traitsheet.accounts.models import Player, PlayerKey
from traitsheet.lib.refusals import Closed

# How the name of every Traitsheet's cookie begins. Earlier releases used it as the whole name.
COOKIE = "traitsheet_key"
# The longest that browsers keep a cookie. Each visit starts it again.
_LIFETIME = timedelta(days=400)


def cookie_name() -> str:
    """Browsers share cookies between the ports of a host, so each database has its own name."""
    database = str(settings.DATABASES["default"]["NAME"])
    return f"{COOKIE}_{salted_hmac('cookie name', database, algorithm='sha256').hexdigest()[:8]}"


def visitor_key(request: HttpRequest) -> str:
    # Chosen once, since the request may go on to revoke it.
    if "traitsheet.key" not in request.META:
        request.META["traitsheet.key"] = _key_among(request.COOKIES)
    return str(request.META["traitsheet.key"])


def _key_among(cookies: dict[str, str]) -> str:
    """After an upgrade, a move or a restore, our key is in a cookie of another name."""
    own = cookies.get(cookie_name())
    if own == "":
        return ""
    keys = [own] if own else []
    keys += [key for name, key in cookies.items() if name.startswith(COOKIE) and key != own]
    if len(keys) > 1:
        known = set(PlayerKey.objects.filter(pk__in=map(digest, keys)).values_list("pk", flat=True))
        keys.sort(key=lambda key: digest(key) not in known)
    return keys[0] if keys else ""


def current_player(request: HttpRequest) -> Player | None:
    return player_with(visitor_key(request))


def current_user(request: HttpRequest) -> User | None:
    return User.objects.filter(player__keys=digest(visitor_key(request))).first()


def needs_account(request: HttpRequest) -> bool:
    """Whether guests are closed to this visitor. An existing guest needs no account."""
    return not settings.GUESTS_OPEN and current_player(request) is None


def refuse_without_account(request: HttpRequest) -> None:
    if needs_account(request):
        raise Closed("This server takes no new guests. Sign in, then try again.")


def key_for_form(request: HttpRequest) -> str:
    """A new key, which is the same each time that this browser sends this one-shot form."""
    form = request.POST.get("key") or secrets.token_hex()
    # With the present key in the seed, an old form can never bring back a replaced one.
    return key_from(f"{request.META.get('CSRF_COOKIE')}:{visitor_key(request)}:{form}")


def form_seed(request: HttpRequest) -> str:
    """Secret, and the same each time that this browser sends this one-shot form.

    A secret made from it can be shown again after a reload, though only its hash is stored.
    """
    return f"{request.META.get('CSRF_COOKIE')}:{request.POST.get('key') or secrets.token_hex()}"


@transaction.atomic
def player_or_new_guest(request: HttpRequest) -> tuple[Player, str]:
    """The visitor's player and key. The caller must `remember` the key.

    Called in a transaction, it keeps the player from being merged away until that ends.
    """
    if player := held_player(visitor_key(request)):
        return player, visitor_key(request)
    refuse_without_account(request)
    rates.count(request, "new guests")
    # Both halves of a double click arrive with no cookie, and must become the same guest.
    key = key_for_form(request)
    try:
        with transaction.atomic():
            player = Player.objects.create()
            issue_key(player, key)
    except IntegrityError:
        player = Player.objects.get(keys=digest(key))
    return player, key


def remember(request: HttpRequest, response: HttpResponse, key: str = "") -> HttpResponse:
    """Set the cookie to a new key, or renew the one that it holds."""
    # The service worker's requests outlive their page, so the key may have changed meanwhile.
    if not key and "In-Background" in request.headers:
        return response
    return _with_cookie(request, response, key or visitor_key(request))


def forget(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """The cookie is emptied and kept, so that no key of another name takes its place."""
    return _with_cookie(request, response, "")


def _with_cookie(request: HttpRequest, response: HttpResponse, key: str) -> HttpResponse:
    response.set_cookie(
        cookie_name(),
        key,
        max_age=_LIFETIME,
        httponly=True,
        samesite="Lax",
        secure=request.is_secure(),
    )
    return response
