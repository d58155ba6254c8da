"""Starting, joining, reading and running parties."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from ninja import Router, Status
from pydantic import Field

from rules.actions import Action
from rules.base.values import Line, Value
from rules.building.editing import ChangeHouseRules
from rules.growth.advancement import ChangeXp
from rules.play.conditions import AddCondition, ClearCondition
from rules.play.gear import AddItem, GainCoin
from rules.play.health import GainHp, LoseHp
from traitsheet.accounts import rates
from traitsheet.api import answers, party_answers
from traitsheet.api.answers import Sheet
from traitsheet.api.core import KEY, TokenRequest
from traitsheet.api.files import file_response
from traitsheet.api.keys import keyed
from traitsheet.api.party_answers import Invitation, PartyCards, PartyTable
from traitsheet.characters.access import owned
from traitsheet.parties import access, calls, gifts, operations
from traitsheet.parties.models import Member, Party
from traitsheet.parties.refereeing import RefereeChange, carry_out, told
from traitsheet.parties.registry import REFEREE_CHANGES
from traitsheet.portraits import storage

router = Router(tags=["Parties"])
_PARTY, _INVITE = "/parties/{slug:party_id}", "/invites/{slug:invite}"
_MEMBER = f"{_PARTY}/members/{{int:member_id}}"
_KEYED: dict[str, Any] = {"openapi_extra": {"parameters": [KEY]}}


class Renaming(Value):
    field: Literal["name", "referee_name"] = "name"
    was: Line
    text: Line


class OldInvite(Value):
    replacing: Line


class Joining(Value):
    hero_id: Annotated[str, Field(pattern="^[A-Za-z0-9_-]+$", max_length=64)]


_DEFAULT_CONSENT = operations.Consent()


def _party_answer(request: TokenRequest, party_id: str, outcome: str = "") -> PartyTable:
    return party_answers.party_table(request, access.seated(request, party_id), outcome)


def _refereed_party(request: TokenRequest, party_id: str) -> Party:
    return access.refereed(access.seated(request, party_id))


def _own_member(request: TokenRequest, party_id: str, member_id: int) -> Member:
    return access.own_member(access.seated(request, party_id), member_id)


def _refereed_member(request: TokenRequest, party_id: str, member_id: int) -> Member:
    return access.refereed_member(access.seated(request, party_id), member_id)


@router.get("/parties", response=PartyCards)
def list_parties(request: TokenRequest) -> PartyCards:
    """The parties that you referee or have a hero in, newest first."""
    parties = access.parties_of(request.auth).order_by("-created_at")
    return party_answers.cards(request, list(parties), request.auth.pk)


@router.post("/parties", response={201: PartyTable}, **_KEYED)
def start_party(request: TokenRequest, body: operations.Founding) -> Status[PartyTable]:
    """Start a party, as its referee."""
    with keyed(request) as key:
        party = operations.start(request.auth, **dict(body), key=key or "")
    return Status(201, _party_answer(request, party.id))


@router.get(_PARTY, response=PartyTable)
def read_party(request: TokenRequest, party_id: str) -> PartyTable:
    """Each hero's card, and the log of rolls."""
    return _party_answer(request, party_id)


@router.get(_INVITE, response=Invitation)
def read_invite(request: TokenRequest, invite: str) -> Party:
    """The party behind an invite, which is the last part of its link."""
    return access.invited(invite)


@router.post(f"{_INVITE}/bring", response=PartyTable)
def join_party(request: TokenRequest, invite: str, body: Joining) -> PartyTable:
    """Join with one of your heroes, who leaves any other party."""
    party = access.invited(invite)
    operations.join(party, owned(request, body.hero_id))
    return _party_answer(request, party.id)


@router.post(f"{_INVITE}/build", response={201: Sheet}, **_KEYED)
def build_for_party(request: TokenRequest, invite: str) -> Status[Sheet]:
    """Join with an empty draft under the party's rules."""
    party = access.invited(invite)
    rates.count(request, "new heroes")
    with keyed(request) as key:
        character = operations.build(party, request.auth, key=key)
    return Status(201, answers.sheet(request, owned(request, character.id)))


@router.post(f"{_PARTY}/do/rename", response=PartyTable)
def rename_party(request: TokenRequest, party_id: str, body: Renaming) -> PartyTable:
    """As referee, change the party's name or yours. `was` is the text that the edit began from."""
    operations.rename(_refereed_party(request, party_id), body.field, body.was, body.text)
    return _party_answer(request, party_id)


@router.post(f"{_PARTY}/do/change_house_rules", response=PartyTable)
def change_party_rules(request: TokenRequest, party_id: str, body: ChangeHouseRules) -> PartyTable:
    """As referee, take a preset or change single settings. The heroes keep their own rules."""
    operations.change_rules(_refereed_party(request, party_id), body)
    return _party_answer(request, party_id)


@router.post(f"{_PARTY}/do/replace_invite", response=PartyTable)
def replace_invite(request: TokenRequest, party_id: str, body: OldInvite) -> PartyTable:
    """As referee, make a new invite, if `replacing` is the present `invite`. Members stay."""
    operations.replace_invite(_refereed_party(request, party_id), body.replacing)
    return _party_answer(request, party_id)


@router.delete(_PARTY, response={204: None})
def disband_party(request: TokenRequest, party_id: str) -> HttpResponse:
    """As referee, end the party. The heroes stay with their players."""
    operations.disband(_refereed_party(request, party_id))
    return HttpResponse(status=204)


@router.post(f"{_MEMBER}/do/remove", response=PartyTable)
def remove_member(request: TokenRequest, party_id: str, member_id: int) -> PartyTable:
    """As referee, take a hero out of the party."""
    operations.remove(_refereed_member(request, party_id, member_id))
    return _party_answer(request, party_id)


@router.post(f"{_MEMBER}/do/consent", response=PartyTable)
def set_consent(
    request: TokenRequest,
    party_id: str,
    member_id: int,
    body: operations.Consent = _DEFAULT_CONSENT,
) -> PartyTable:
    """Say whether the referee may give your hero XP, damage and conditions."""
    operations.set_consent(_own_member(request, party_id, member_id), body.on)
    return _party_answer(request, party_id)


@router.post(f"{_MEMBER}/do/widen_consent", response=PartyTable)
def set_wide_consent(
    request: TokenRequest,
    party_id: str,
    member_id: int,
    body: operations.Consent = _DEFAULT_CONSENT,
) -> PartyTable:
    """Also let the referee read traits, heal, clear conditions, give gear and call for saves."""
    operations.set_wide_consent(_own_member(request, party_id, member_id), body.on)
    return _party_answer(request, party_id)


@router.post(f"{_MEMBER}/do/decline_call", response=PartyTable)
def decline_call(request: TokenRequest, party_id: str, member_id: int) -> PartyTable:
    """Turn down the save that the referee has asked of your hero."""
    calls.drop(_own_member(request, party_id, member_id))
    return _party_answer(request, party_id)


@router.post(f"{_MEMBER}/do/withdraw_call", response=PartyTable)
def withdraw_call(request: TokenRequest, party_id: str, member_id: int) -> PartyTable:
    """As referee, stop waiting for a hero's save."""
    calls.drop(_refereed_member(request, party_id, member_id))
    return _party_answer(request, party_id)


@router.post(f"{_MEMBER}/do/adopt_rules", response=PartyTable, **_KEYED)
def adopt_party_rules(request: TokenRequest, party_id: str, member_id: int) -> PartyTable:
    """Put your hero under the party's house rules."""
    with keyed(request) as key:
        operations.adopt_rules(_own_member(request, party_id, member_id), key=key)
    return _party_answer(request, party_id)


@router.post(f"{_MEMBER}/do/leave", response={204: None})
def leave_party(request: TokenRequest, party_id: str, member_id: int) -> HttpResponse:
    """Take your hero out of the party."""
    operations.remove(_own_member(request, party_id, member_id))
    return HttpResponse(status=204)


@router.get(f"{_MEMBER}/portrait", openapi_extra=file_response("image/jpeg"))
def read_member_portrait(request: TokenRequest, party_id: str, member_id: int) -> HttpResponse:
    """The portrait on a hero's card, if there is one."""
    member = access.seated(request, party_id).find(member_id)
    return storage.portrait_response(member.character if member else None)


# For each gift, the end of its operation's name, and what it does.
_GIFT_WORDS: dict[type[Action], tuple[str, str]] = {
    ChangeXp: ("xp", "give XP"),
    LoseHp: ("damage", "deal damage"),
    AddCondition: ("condition", "add a condition"),
    GainHp: ("healing", "heal, with the wider consent"),
    ClearCondition: ("relief", "clear a condition, with the wider consent"),
    AddItem: ("item", "give items, with the wider consent"),
    GainCoin: ("coin", "give coin, with the wider consent"),
}


def _add(path: str, view: Callable[..., PartyTable], body: type, name: str, about: str) -> None:
    # Ninja reads the body's shape from the annotation.
    view.__annotations__["body"] = body
    view.__name__, view.__doc__ = name, about
    router.post(path, response=PartyTable, **_KEYED)(view)


def _add_gift(kind: type[Action]) -> None:
    def to_one(request: TokenRequest, party_id: str, member_id: int, body: Action) -> PartyTable:
        with keyed(request) as key:
            gifts.give(_refereed_member(request, party_id, member_id), body, key=key)
        return _party_answer(request, party_id)

    def to_all(request: TokenRequest, party_id: str, body: Action) -> PartyTable:
        with keyed(request) as key:
            given = gifts.give_everyone(_refereed_party(request, party_id), body, key=key)
        return _party_answer(request, party_id, given)

    name, does = _GIFT_WORDS[kind]
    about = f"As referee, for a hero whose player consents: {does}."
    _add(f"{_MEMBER}/do/{kind.verb()}", to_one, kind, f"give_{name}", about)
    if kind in gifts.GIFTS_FOR_EVERYONE:
        about = f"As referee, for each hero whose player consents: {does}."
        _add(f"{_PARTY}/everyone/do/{kind.verb()}", to_all, kind, f"give_everyone_{name}", about)


def _add_referee_change(kind: type[RefereeChange]) -> None:
    def view(request: TokenRequest, party_id: str, body: RefereeChange) -> PartyTable:
        with keyed(request) as key:
            entry = carry_out(_refereed_party(request, party_id), body, key=key)
        return _party_answer(request, party_id, told(entry))

    _add(f"{_PARTY}/do/{kind.verb()}", view, kind, f"party_{kind.verb()}", kind.__doc__ or "")


for _gift in gifts.GIFTS:
    _add_gift(_gift)
for _change in REFEREE_CHANGES.values():
    _add_referee_change(_change)
