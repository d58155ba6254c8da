"""The page behind an invite link. It shows the party's rules, and none of its heroes."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from rules.refusals import Refusal
from traitsheet.accounts import rates
from traitsheet.accounts.visitors import current_player, player_or_new_guest, remember
from traitsheet.characters import rows
from traitsheet.characters.access import owned
from traitsheet.characters.models import Shelf
from traitsheet.lib.refusals import with_status
from traitsheet.parties import access, operations
from traitsheet.parties.models import Party


def _invitation(request: HttpRequest, party: Party, refusal: Refusal | None = None) -> HttpResponse:
    player = current_player(request)
    characters = []
    if player:
        active = player.characters.filter(shelf=Shelf.ACTIVE).select_related("membership__party")
        characters = list(active.defer("notes").order_by("-updated_at"))
    context = {
        "party": party,
        "heroes": rows.with_heroes(characters),
        "seated": player and access.parties_of(player).filter(pk=party.pk).exists(),
        "error": str(refusal or ""),
    }
    return with_status(render(request, "parties/join.html", context), refusal)


@require_safe
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    return _invitation(request, access.invited(invite))


@require_POST
def bring(request: HttpRequest, invite: str) -> HttpResponse:
    party = access.invited(invite)
    character = owned(request, slugify(request.POST.get("hero", "")))
    try:
        operations.join(party, character)
    except Refusal as refusal:
        return _invitation(request, party, refusal)
    return redirect("party", party.id)


@require_POST
def build(request: HttpRequest, invite: str) -> HttpResponse:
    party = access.invited(invite)
    try:
        rates.count(request, "new heroes")
        with transaction.atomic():
            player, key = player_or_new_guest(request)
            character = operations.build(party, player, key=request.POST.get("key"))
    except Refusal as refusal:
        return _invitation(request, party, refusal)
    return remember(request, redirect("hero", character.id), key)
