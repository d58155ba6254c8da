"""The private key link: showing it, opening one, and replacing it."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from traitsheet.accounts.keys import held_player, key_path, player_with, replace_keys
from traitsheet.accounts.merging import merge, owns_anything
from traitsheet.accounts.models import Player
from traitsheet.accounts.returning import onward
from traitsheet.accounts.visitors import current_player, key_for_form, remember, visitor_key
from traitsheet.lib.htmx import HtmxRequest
from traitsheet.lib.links import link_to


def _key_page(request: HttpRequest, error: str = "", status: int = 200) -> HttpResponse:
    player = current_player(request)
    context = {
        "link": player and not player.user_id and link_to(request, key_path(visitor_key(request))),
        "player": player,
        "replaced": "replaced" in request.GET,
        "typed": request.POST.get("link", ""),
        "error": error,
    }
    return render(request, "accounts/key.html", context, status=status)


def _names(player: Player) -> list[str]:
    return list(player.characters.order_by("-updated_at").values_list("name", flat=True))


@require_safe
def key_page(request: HttpRequest) -> HttpResponse:
    return _key_page(request)


@require_POST
def open_key(request: HttpRequest) -> HttpResponse:
    link = request.POST.get("link", "")
    key = link.rpartition("#")[2].strip(" \t\r\n<>\"'.").lower()
    owner = player_with(key)
    if owner is None or owner.user_id:
        if "/s/" in link:
            return _key_page(
                request, "That is a share link. It shows one hero, and opens none.", 400
            )
        error = (
            "That key opens nothing here. It may be cut short, or it has been replaced. "
            "If its heroes have joined an account, sign in."
        )
        return _key_page(request, error, 400)
    here, choice = current_player(request), request.POST.get("choice")
    if here and here.user_id:
        if choice != "merge":
            return render(request, "accounts/adopt.html", {"key": key, "there": _names(owner)})
        return redirect(onward(request)) if merge(owner, into=here) else open_key(request)
    if here and here != owner and owns_anything(here):
        if choice not in ("merge", "switch"):
            context = {
                "key": key,
                "here": _names(here),
                "there": _names(owner),
                "own_link_here": link_to(request, key_path(visitor_key(request))),
            }
            return render(request, "accounts/merge.html", context)
        if choice == "merge" and not merge(here, into=owner):
            # Another merge came first, so see what the two keys open now.
            return open_key(request)
    Player.objects.filter(pk=owner.pk).update(knows_of_key=True)
    return remember(request, redirect(onward(request)), key)


@require_POST
@transaction.atomic
def replace_key(request: HttpRequest) -> HttpResponse:
    key = key_for_form(request)
    # If the first answer was lost, the old key is dead, and a repeat must bring the new one.
    player = held_player(visitor_key(request)) or held_player(key)
    if player is None or player.user_id:
        return redirect("key")
    replace_keys(player, key)
    return remember(request, redirect("/key/?replaced"), key)


@require_POST
def key_noted(request: HtmxRequest) -> HttpResponse:
    """The player has seen the advice to keep their key link."""
    if player := current_player(request):
        Player.objects.filter(pk=player.pk).update(knows_of_key=True)
    return HttpResponse() if request.htmx else redirect("home")
