"""The list of a visitor's parties, and the page of one."""

from django.db import transaction
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.refusals import Refusal
from traitsheet.accounts.visitors import current_player, player_or_new_guest, remember
from traitsheet.lib.htmx import HtmxRequest
from traitsheet.lib.refusals import with_status
from traitsheet.live.answers import panels_answer, poll_answer, version_headers, view_of
from traitsheet.live.partials import chosen_view, partial
from traitsheet.parties import access, operations
from traitsheet.parties.party_context import PartyContext, version
from traitsheet.portraits import storage
from traitsheet.sheet.views.fight import filled_forms


def _listing(request: HttpRequest, refusal: Refusal | None = None) -> HttpResponse:
    player = current_player(request)
    heroes = Prefetch(
        "members", access.visible_members().select_related("character").order_by("pk")
    )
    mine = access.parties_of(player).prefetch_related(heroes) if player else None
    context = {
        "player": player,
        "parties": [] if mine is None else list(mine.order_by("-created_at")),
        "typed": request.POST,
        "error": str(refusal or ""),
    }
    response = with_status(render(request, "parties/list.html", context), refusal)
    return remember(request, response) if player else response


@require_safe
def listing(request: HttpRequest) -> HttpResponse:
    return _listing(request)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    form = request.POST
    try:
        with transaction.atomic():
            player, key = player_or_new_guest(request)
            names = form.get("name", ""), form.get("referee_name", "")
            preset = form.get("preset", "standard")
            started = operations.start(player, *names, preset, key=form.get("key", ""))
    except Refusal as refusal:
        return _listing(request, refusal)
    return remember(request, redirect("party", started.id), key)


@require_safe
def party(request: HtmxRequest, party_id: str) -> HttpResponse:
    overview = PartyContext(request, access.seated(request, party_id), chosen_view(request))
    if request.htmx:
        return partial(request, overview)
    context = overview.panels.context | {"panel": overview.panels, "phase": overview.phase}
    return remember(request, render(request, "parties/party.html", context))


@require_safe
def panels(request: HttpRequest, party_id: str) -> HttpResponse:
    overview = PartyContext(request, access.seated(request, party_id), view_of(request.GET))
    return panels_answer(overview, request.GET)


@require_safe
def poll(request: HttpRequest, party_id: str) -> HttpResponse:
    return poll_answer(request, version(access.seated(request, party_id)))


@require_safe
def foe_reading(request: HttpRequest, party_id: str) -> HttpResponse:
    seat = access.seated(request, party_id)
    access.refereed(seat)
    headers = version_headers(version(seat), PartyContext.phase)
    return HttpResponse(filled_forms(request.GET), headers=headers)


@require_safe
def portrait(request: HttpRequest, party_id: str, member_id: int) -> HttpResponse:
    member = access.seated(request, party_id).find(member_id)
    return storage.portrait_response(member.character if member else None)
