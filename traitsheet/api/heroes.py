"""Listing, making, reading and erasing heroes."""

from typing import Annotated, Any

from django.http import HttpResponse
from ninja import Query, Router, Status
from pydantic import Field

from rules.base.values import PartId, Value
from rules.parts.house_rules import HouseRules
from traitsheet.accounts import rates
from traitsheet.api import answers
from traitsheet.api.answers import Cards, HistoryLine, HistoryPage, Sheet
from traitsheet.api.core import HERO, KEY, Call, key_of
from traitsheet.characters import access, history, new_heroes, store
from traitsheet.characters.models import ShelfName
from traitsheet.characters.new_heroes import StartingHero

router = Router(tags=["Heroes"])
_MAKES: dict[str, Any] = {"response": {201: Sheet}, "openapi_extra": {"parameters": [KEY]}}


class NewHero(Value):
    rules: HouseRules = HouseRules()


class TypedHero(Value):
    text: str = Field(examples=["Name: Mara Voss\nArchetype: river smuggler +3\nwiry +2 [hp]"])


class Copy(Value):
    at: PartId | None = Field(None, description="The number of the entry at which a level began.")


class _Paging(Value):
    before: Annotated[PartId | None, Field(description="Only entries with a lower number.")] = None
    limit: Annotated[int, Field(ge=1, le=200)] = 50


_USUAL_RULES, _AS_NOW = NewHero(), Copy()


def _made(request: Call, starting: StartingHero) -> Status[Sheet]:
    rates.count(request, "new heroes")
    return Status(201, answers.sheet(request, starting.give_to(request.auth, key_of(request))))


@router.get("/heroes", response=Cards)
def list_heroes(request: Call, shelf: ShelfName = "active") -> Cards:
    """Your heroes on one shelf, the latest changed first."""
    characters = request.auth.characters.filter(shelf=shelf).order_by("-updated_at").defer("notes")
    return answers.cards(request, list(characters))


@router.post("/heroes", **_MAKES)
def create_hero(request: Call, body: NewHero = _USUAL_RULES) -> Status[Sheet]:
    """Start an empty draft."""
    return _made(request, new_heroes.empty(body.rules))


@router.post("/heroes/random", **_MAKES)
def create_random_hero(request: Call, body: NewHero = _USUAL_RULES) -> Status[Sheet]:
    """Draw a legal draft, ready for `begin_play`."""
    return _made(request, new_heroes.drawn(body.rules))


@router.post("/heroes/from-text", **_MAKES)
def create_hero_from_text(request: Call, body: TypedHero) -> Status[Sheet]:
    """Read a typed hero into a draft. The sheet's `reading` says how each line was taken."""
    return _made(request, new_heroes.typed(body.text))


@router.get(HERO, response=Sheet)
def read_sheet(request: Call, hero_id: str) -> Sheet:
    """The hero, with each derived number and its working."""
    return answers.sheet(request, access.owned_by(request.auth, hero_id))


@router.get(f"{HERO}/history", response=HistoryPage)
def read_history(request: Call, hero_id: str, paging: Query[_Paging]) -> HistoryPage:
    """Changes, rolls and journal entries, newest first."""
    lines = history.lines(access.owned_by(request.auth, hero_id))
    if paging.before is not None:
        lines = lines.filter(number__lt=paging.before)
    found = list(lines[: paging.limit + 1])
    page = [HistoryLine.model_validate(entry) for entry in found[: paging.limit]]
    return HistoryPage(entries=page, next_before=page[-1].number if found[len(page) :] else None)


@router.post(f"{HERO}/duplicate", **_MAKES)
def duplicate_hero(request: Call, hero_id: str, body: Copy = _AS_NOW) -> Status[Sheet]:
    """Copy a hero as they are, or as they were `at` a past level."""
    original = access.owned_by(request.auth, hero_id)
    return _made(request, new_heroes.duplicate(original, body.at))


@router.post("/shared/{slug:token}/copy", **_MAKES)
def copy_shared_hero(request: Call, token: str) -> Status[Sheet]:
    """Copy what a share link shows as your own hero. `token` is the last part of the link."""
    return _made(request, new_heroes.from_shared(access.shared(token)))


@router.delete(HERO, response={204: None})
def erase_hero(request: Call, hero_id: str) -> HttpResponse:
    """Erase for ever a hero that is already on the `deleted` shelf."""
    with access.changing_by(request.auth, hero_id) as character:
        store.erase(character)
    return HttpResponse(status=204)
