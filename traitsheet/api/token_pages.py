"""The page on which a player makes and revokes tokens."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from rules.refusals import Refusal
from traitsheet.accounts.models import Player
from traitsheet.accounts.visitors import current_player, form_seed, player_or_new_guest, remember
from traitsheet.api.tokens import issue
from traitsheet.lib.numerals import whole_number
from traitsheet.lib.refusals import with_status


def _page(
    request: HttpRequest, player: Player | None, secret: str = "", refusal: Refusal | None = None
) -> HttpResponse:
    context = {
        "tokens": list(player.tokens.order_by("-pk")) if player else [],
        "secret": secret,
        "error": str(refusal or ""),
        "typed": request.POST.get("name", "") if refusal else "",
        "revoked": request.method != "POST" and "revoked" in request.GET,
    }
    return with_status(render(request, "api/tokens.html", context), refusal)


@require_http_methods(["GET", "HEAD", "POST"])
def tokens(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, current_player(request))
    try:
        with transaction.atomic():
            player, key = player_or_new_guest(request)
            secret = issue(player, request.POST.get("name", ""), form_seed(request))
    except Refusal as refusal:
        return _page(request, current_player(request), refusal=refusal)
    return remember(request, _page(request, player, secret), key)


@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    player, number = current_player(request), whole_number(request.POST.get("token")) or 0
    if player and request.POST.get("token") == "all":
        player.tokens.all().delete()
        return redirect("/tokens/?revoked=all")
    gone = player and player.tokens.filter(pk=number).delete()[0]
    return redirect("/tokens/?revoked" if gone else "tokens")
