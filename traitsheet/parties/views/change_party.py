"""What a party page's outbox posts to. Every answer holds the panels that changed."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from rules.building.editing import ChangeHouseRules
from rules.refusals import Refusal
from traitsheet.lib.numerals import whole_number
from traitsheet.lib.refusals import status_of
from traitsheet.live.forms import action_from
from traitsheet.parties import access, operations
from traitsheet.parties.access import Seat
from traitsheet.parties.party_context import PartyContext

PHASE = "party"


def answer(
    overview: PartyContext, sent: QueryDict, outcome: str = "", status: int = 200
) -> HttpResponse:
    panels = overview.panels.changed(sent.get("panels", ""))
    return _versioned(outcome + panels, overview.version, status)


def _versioned(html: str, version: str, status: int) -> HttpResponse:
    return HttpResponse(html, status=status, headers={"Hero-Version": version, "Hero-Phase": PHASE})


def _change(apply: Callable[..., str | None]) -> Callable[..., HttpResponse]:
    """Make a view of a function that takes the form and the seat, and may say what happened."""

    @require_POST
    @wraps(apply)
    def view(request: HttpRequest, party_id: str, **path: Any) -> HttpResponse:
        form, status = request.POST, 200
        try:
            said = {"news": apply(form, access.seated(request, party_id), **path), "refusal": None}
            outcome = render_to_string("parties/includes/outcome.html", said)
        except Refusal as refusal:
            outcome = render_to_string("parties/includes/outcome.html", {"refusal": refusal})
            status = status_of(refusal)
        try:
            seat = access.seated(request, party_id)
        except Http404:
            # The visitor has just left, and is told so without another look at the party.
            return _versioned(outcome, "", status)
        return answer(
            PartyContext(request, seat, QueryDict(form.get("view"))), form, outcome, status
        )

    return view


def _member_id(form: QueryDict) -> int | None:
    return whole_number(form.get("member"))


@_change
def rename(form: QueryDict, seat: Seat, field: Literal["name", "referee_name"]) -> None:
    operations.rename(access.refereed(seat), field, form.get("was", ""), form.get("text", ""))


@_change
def change_house_rules(form: QueryDict, seat: Seat) -> None:
    party = access.refereed(seat)
    change = action_from(ChangeHouseRules.verb(), form)
    assert isinstance(change, ChangeHouseRules)
    operations.change_rules(party, change)


@_change
def replace_invite(form: QueryDict, seat: Seat) -> str:
    operations.replace_invite(access.refereed(seat), form.get("replacing", ""))
    return "The old invite no longer works."


@_change
def disband(form: QueryDict, seat: Seat) -> str:
    operations.disband(access.refereed(seat))
    return f"{seat.party.name} is disbanded."


@_change
def remove(form: QueryDict, seat: Seat) -> str:
    operations.remove(access.refereed_member(seat, _member_id(form)))
    return "The hero is out of the party."


@_change
def give(form: QueryDict, seat: Seat, verb: str) -> str | None:
    member = access.refereed_member(seat, _member_id(form))
    values = form.copy()
    del values["member"]
    entry = operations.give(member, action_from(verb, values), key=form.get("key"))
    return f"{member.character.name or 'The hero'}: {entry.summary}." if entry else None


@_change
def consent(form: QueryDict, seat: Seat) -> None:
    operations.set_consent(access.own_member(seat, _member_id(form)), form.get("on") == "true")


@_change
def adopt_rules(form: QueryDict, seat: Seat) -> str:
    operations.adopt_rules(access.own_member(seat, _member_id(form)), key=form.get("key"))
    return "Your hero now uses the party’s house rules."


@_change
def leave(form: QueryDict, seat: Seat) -> str:
    operations.remove(access.own_member(seat, _member_id(form)))
    return f"Your hero has left {seat.party.name}."
