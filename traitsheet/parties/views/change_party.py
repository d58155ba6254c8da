"""What a party page's outbox posts to. Every answer holds the panels that changed."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from rules.building.editing import ChangeHouseRules
from rules.play.conditions import AddCondition, require_sign
from rules.refusals import Refusal, refusing_invalid
from traitsheet.lib.numerals import whole_number
from traitsheet.live.answers import News, Outcome, closing_answer, panels_answer, view_of
from traitsheet.live.forms import action_from, flat_from, nested
from traitsheet.parties import access, calls, gifts, operations
from traitsheet.parties.access import Seat
from traitsheet.parties.party_context import EVERYONE, PartyContext
from traitsheet.parties.refereeing import RefereeChange, carry_out, told


def _change_view(apply: Callable[..., str | None]) -> Callable[..., HttpResponse]:
    """Make a view of a function that takes the form and the seat, and may say what happened."""

    @require_POST
    @wraps(apply)
    def view(request: HttpRequest, party_id: str, **path: Any) -> HttpResponse:
        form = request.POST
        outcome: Outcome
        try:
            said = apply(form, access.seated(request, party_id), **path)
            outcome = News(said) if said else None
        except Refusal as refusal:
            outcome = refusal
        try:
            seat = access.seated(request, party_id)
        except Http404:
            # The visitor has just left the party, or disbanded it.
            return closing_answer(PartyContext.phase, outcome)
        return panels_answer(PartyContext(request, seat, view_of(form)), form, outcome)

    return view


def _member_id(form: QueryDict) -> int | None:
    return whole_number(form.get("member"))


@_change_view
def rename(form: QueryDict, seat: Seat, field: Literal["name", "referee_name"]) -> None:
    operations.rename(access.refereed(seat), field, form.get("was", ""), form.get("text", ""))


@_change_view
def change_house_rules(form: QueryDict, seat: Seat) -> None:
    party = access.refereed(seat)
    change = action_from(ChangeHouseRules.verb(), form)
    assert isinstance(change, ChangeHouseRules)
    operations.change_rules(party, change)


@_change_view
def replace_invite(form: QueryDict, seat: Seat) -> str:
    operations.replace_invite(access.refereed(seat), form.get("replacing", ""))
    return "The old invite no longer works."


@_change_view
def disband(form: QueryDict, seat: Seat) -> str:
    operations.disband(access.refereed(seat))
    return f"{seat.party.name} is disbanded."


@_change_view
def remove(form: QueryDict, seat: Seat) -> str:
    operations.remove(access.refereed_member(seat, _member_id(form)))
    return "The hero is out of the party."


def _without_member(form: QueryDict) -> QueryDict:
    values = form.copy()
    values.pop("member", None)
    return values


@_change_view
def give(form: QueryDict, seat: Seat, verb: str) -> str | None:
    party, values = access.refereed(seat), _without_member(form)
    to_all = form.get("member") == EVERYONE
    member = None if to_all else access.refereed_member(seat, _member_id(form))
    gift = action_from(verb, values)
    if isinstance(gift, AddCondition) and "negative" not in values:
        require_sign(gift.line)
    if member is None:
        return gifts.give_everyone(party, gift, key=form.get("key"))
    entry = gifts.give(member, gift, key=form.get("key"))
    return f"{member.title}: {entry.summary}." if entry else None


@_change_view
def referee(form: QueryDict, seat: Seat, kind: type[RefereeChange]) -> str:
    party, values = access.refereed(seat), nested(form)
    if values.get("member") == EVERYONE:
        del values["member"]
    with refusing_invalid():
        change = kind.model_validate(values)
    return told(carry_out(party, change, key=form.get("key")))


@_change_view
def widen_consent(form: QueryDict, seat: Seat) -> None:
    member = access.own_member(seat, _member_id(form))
    operations.set_wide_consent(member, flat_from(operations.Consent, form).on)


@_change_view
def decline_call(form: QueryDict, seat: Seat) -> None:
    calls.drop(access.own_member(seat, _member_id(form)))


@_change_view
def withdraw_call(form: QueryDict, seat: Seat) -> None:
    calls.drop(access.refereed_member(seat, _member_id(form)))


@_change_view
def consent(form: QueryDict, seat: Seat) -> None:
    member = access.own_member(seat, _member_id(form))
    operations.set_consent(member, flat_from(operations.Consent, form).on)


@_change_view
def adopt_rules(form: QueryDict, seat: Seat) -> str:
    operations.adopt_rules(access.own_member(seat, _member_id(form)), key=form.get("key"))
    return "Your hero now uses the party’s house rules."


@_change_view
def leave(form: QueryDict, seat: Seat) -> str:
    operations.remove(access.own_member(seat, _member_id(form)))
    return f"Your hero has left {seat.party.name}."
