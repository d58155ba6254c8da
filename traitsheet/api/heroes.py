"""Listing, making, reading and erasing heroes."""

from typing import Annotated, Any

from django.http import HttpResponse
from ninja import Query, Router, Status
from pydantic import Field

from rules.base.values import PartId, Value
from rules.parts.house_rules import HouseRules
from rules.story.heirs import Bequest
from traitsheet.accounts import rates
from traitsheet.api import answers
from traitsheet.api.answers import Cards, HistoryLine, HistoryPage, Sheet
from traitsheet.api.core import HERO, KEY, TokenRequest
from traitsheet.api.keys import keyed
from traitsheet.characters import access, history
from traitsheet.characters.models import ShelfName
from traitsheet.lib.paging import Pager
from traitsheet.sheet import new_heroes, own_changes
from traitsheet.sheet.new_heroes import StartingHero

router = Router(tags=["Heroes"])
_CREATES_HERO: dict[str, Any] = {"response": {201: Sheet}, "openapi_extra": {"parameters": [KEY]}}


class NewHero(Value):
    rules: HouseRules = HouseRules()


class TypedHero(Value):
    text: str = Field(examples=["Name: Mara Voss\nArchetype: river smuggler +3\nwiry +2 [hp]"])


class Copy(Value):
    at: PartId | None = Field(None, description="The number of the entry at which a level began.")


class _Paging(Value):
    before: Annotated[PartId | None, Field(description="Only entries with a lower number.")] = None
    limit: Annotated[int, Field(ge=1, le=200)] = 50


_DEFAULT_NEW_HERO, _DEFAULT_COPY, _DEFAULT_BEQUEST = NewHero(), Copy(), Bequest()


def _create(request: TokenRequest, starting: StartingHero) -> Status[Sheet]:
    rates.count(request, "new heroes")
    with keyed(request) as key:
        character = starting.give_to(request.auth, key)
    return Status(201, answers.sheet(request, character))


@router.get("/heroes", response=Cards)
def list_heroes(request: TokenRequest, shelf: ShelfName = "active") -> Cards:
    """Your heroes on one shelf, the latest changed first."""
    characters = request.auth.characters.filter(shelf=shelf).order_by("-updated_at").defer("notes")
    return answers.cards(request, list(characters))


@router.post("/heroes", **_CREATES_HERO)
def create_hero(request: TokenRequest, body: NewHero = _DEFAULT_NEW_HERO) -> Status[Sheet]:
    """Start an empty draft."""
    return _create(request, new_heroes.empty(body.rules))


@router.post("/heroes/random", **_CREATES_HERO)
def create_random_hero(request: TokenRequest, body: NewHero = _DEFAULT_NEW_HERO) -> Status[Sheet]:
    """Draw a legal draft, ready for `begin_play`."""
    return _create(request, new_heroes.drawn_at_random(body.rules))


@router.post("/heroes/from-text", **_CREATES_HERO)
def create_hero_from_text(request: TokenRequest, body: TypedHero) -> Status[Sheet]:
    """Read a typed hero into a draft. The sheet's `reading` says how each line was taken."""
    return _create(request, new_heroes.from_text(body.text))


@router.get(HERO, response=Sheet)
def read_sheet(request: TokenRequest, hero_id: str) -> Sheet:
    """The hero, with each derived number and its working."""
    return answers.sheet(request, access.owned(request, hero_id))


@router.get(f"{HERO}/history", response=HistoryPage)
def read_history(request: TokenRequest, hero_id: str, paging: Query[_Paging]) -> HistoryPage:
    """Changes, rolls and journal entries, newest first."""
    lines = history.lines(access.owned(request, hero_id))
    pager = Pager(lines, None if paging.before is None else paging.before - 1, paging.limit)
    page = [HistoryLine.model_validate(entry) for entry in pager.rows]
    return HistoryPage(entries=page, next_before=page[-1].number if pager.older_start else None)


@router.post(f"{HERO}/duplicate", **_CREATES_HERO)
def duplicate_hero(
    request: TokenRequest, hero_id: str, body: Copy = _DEFAULT_COPY
) -> Status[Sheet]:
    """Copy a hero as they are, or as they were `at` a past level."""
    original = access.owned(request, hero_id)
    return _create(request, new_heroes.duplicate(original, body.at))


@router.post(f"{HERO}/successor", **_CREATES_HERO)
def begin_successor(
    request: TokenRequest, hero_id: str, body: Bequest = _DEFAULT_BEQUEST
) -> Status[Sheet]:
    """Start a draft under this hero's house rules, with their people and open threads."""
    return _create(request, new_heroes.successor(access.owned(request, hero_id), body))


@router.post("/shared/{slug:token}/copy", **_CREATES_HERO)
def copy_shared_hero(request: TokenRequest, token: str) -> Status[Sheet]:
    """Copy what a share link shows as your own hero. `token` is the last part of the link."""
    return _create(request, new_heroes.from_shared(access.shared(token)))


@router.delete(HERO, response={204: None})
def erase_hero(request: TokenRequest, hero_id: str) -> HttpResponse:
    """Erase for ever a hero that is already on the `deleted` shelf."""
    own_changes.erase(request, hero_id)
    return HttpResponse(status=204)
