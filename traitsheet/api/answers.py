"""What the API says of a hero and its history. Every field here is public."""

from datetime import datetime
from typing import Any, Self

from django.http import HttpRequest
from django.urls import reverse
from pydantic import BaseModel, ConfigDict, Field

from rules.dice.throws import Roll
from rules.hero import Condition, Hero
from rules.notation.heroes.reading import ReadLine
from rules.parts.ending import Ending
from rules.sheet import derived
from rules.sheet.budget import budget, problems
from rules.sheet.effects import conditions_in_play
from rules.sheet.encumbrance import encumbrance
from traitsheet.characters import lineage, rows
from traitsheet.characters.changes import rereading
from traitsheet.characters.models import Character, Entry, ShelfName
from traitsheet.lib.links import link_to


class Answer(BaseModel):
    model_config = ConfigDict(from_attributes=True)


class Figure(Answer):
    """A number, and its arithmetic in words."""

    total: int
    working: str

    @classmethod
    def of_bonus(cls, bonus: derived.Bonus) -> Self:
        return cls(total=bonus.value, working=bonus.working)


class Numbers(Answer):
    """What the rules work out from a hero."""

    max_hp: Figure
    armour_class: Figure
    attack_bonus: Figure
    class_bonus: Figure
    encumbrance: Figure
    fray_die: int | None = Field(description="Its sides. Null with neither a class nor an own die.")
    fray_harms_any_foe: bool
    next_xp: int | None
    level_is_due: bool
    levels_due: int


class DraftBudget(Answer):
    """The points of a draft."""

    available: int
    spent: int
    left: int
    negatives: int
    negatives_allowed: int


class DraftProblem(Answer):
    """Why a draft cannot begin play, and the ids of the traits involved."""

    code: str
    message: str
    traits: list[int]


class TextReading(Answer):
    """How each line of a typed hero was read."""

    lines: list[ReadLine]
    remarks: list[str]


class Card(Answer):
    """A hero in brief."""

    id: str
    name: str
    level: int
    in_play: bool = Field(description="False for a draft.")
    shelf: ShelfName
    ending: Ending | None = Field(description="Null until the hero’s story has ended.")
    version: int = Field(description="Rises with every change.")
    updated_at: datetime
    url: str = Field(description="The owner’s page.")


class Cards(Answer):
    """Heroes in brief."""

    heroes: list[Card]


class Sheet(Card):
    """A hero in full, as only the owner may see it."""

    hero: Hero
    numbers: Numbers
    short_names: dict[str, str] = Field(description="What sums and logs call each trait, by id.")
    conditions_in_play: list[Condition] = Field(
        description="The hero’s conditions, with those that gear and load bring."
    )
    budget: DraftBudget | None = Field(description="Null once in play, or if brought in.")
    problems: list[DraftProblem]
    notes: str
    share_token: str | None
    share_url: str | None
    share_extras: list[str] = Field(description="What else the share link shows.")
    has_portrait: bool
    reading: TextReading | None
    predecessor: str | None = Field(description="The id of the hero before, unless deleted.")
    successors: list[str] = Field(description="The ids of those who took up the story.")


class HistoryLine(Answer):
    """One entry of the history, which is also the journal."""

    number: int
    at: datetime
    actor: str = Field(description="Empty for the hero’s own player.")
    standing: str = Field(description="`done`, `undone`, or else beyond the reach of Undo.")
    topic: str
    verb: str
    summary: str
    detail: str
    rolls: list[Roll]
    own_dice: bool
    offline: bool = Field(description="A browser threw the dice while the server was away.")
    text: str = Field(description="The Markdown of a journal entry.")
    deed: bool
    deed_traits: list[int]


class HistoryPage(Answer):
    """Entries, newest first."""

    entries: list[HistoryLine]
    next_before: int | None = Field(description="The `before` of the next page, if there is one.")


class Result(Answer):
    """What happened, and the hero as they now are."""

    entry: HistoryLine | None = Field(description="Null if nothing was added to the history.")
    sheet: Sheet


class Fault(Answer):
    """Why a request failed."""

    code: str
    message: str = Field(description="Words that can be shown to a player.")
    saved: str | None = Field(None, description="With `clash`: the text as it now stands.")
    count: int | None = Field(None, description="With `dice_needed`: how many dice to roll.")
    sides: int | None = Field(None, description="With `dice_needed`: the sides of each.")


class Error(Answer):
    """The body of every error."""

    error: Fault


def _in_brief(request: HttpRequest, character: Character, hero: Hero) -> dict[str, Any]:
    return {
        "id": character.id,
        "name": hero.title,
        "level": hero.level,
        "in_play": hero.in_play,
        "shelf": str(character.shelf),
        "ending": hero.ending,
        "version": character.version,
        "updated_at": character.updated_at,
        "url": link_to(request, reverse("hero", args=[character.id])).url,
    }


def cards(request: HttpRequest, characters: list[Character]) -> Cards:
    pairs = rows.with_heroes(characters)
    return Cards(heroes=[Card(**_in_brief(request, *pair)) for pair in pairs])


def _numbers(hero: Hero) -> Numbers:
    return Numbers(
        max_hp=Figure.model_validate(derived.maximum_hp(hero)),
        armour_class=Figure.model_validate(derived.armour_class(hero)),
        attack_bonus=Figure.of_bonus(derived.attack_bonus(hero)),
        class_bonus=Figure.of_bonus(derived.class_bonus(hero)),
        encumbrance=Figure.model_validate(encumbrance(hero)),
        fray_die=derived.fray_die(hero),
        fray_harms_any_foe=derived.fray_harms_any_foe(hero),
        next_xp=hero.next_xp,
        level_is_due=hero.level_is_due,
        levels_due=hero.levels_due,
    )


def sheet(request: HttpRequest, character: Character) -> Sheet:
    hero, token = rows.load(character), character.share_token
    kin = lineage.kin_of(character)
    return Sheet(
        **_in_brief(request, character, hero),
        hero=hero,
        short_names={str(trait.id): hero.short_name(trait) for trait in hero.traits},
        numbers=_numbers(hero),
        conditions_in_play=list(conditions_in_play(hero)),
        budget=None if hero.in_play or hero.arrival else DraftBudget.model_validate(budget(hero)),
        problems=[DraftProblem.model_validate(problem) for problem in problems(hero)],
        notes=character.notes,
        share_token=token,
        share_url=link_to(request, reverse("shared", args=[token])).url if token else None,
        share_extras=character.share_extras,
        has_portrait=bool(character.portrait_tag),
        reading=rereading.as_read(character),
        predecessor=kin.before[0].id if kin.before else None,
        successors=[heir.id for heir in kin.after],
    )


def result(request: HttpRequest, character: Character, entry: Entry | None) -> Result:
    line = HistoryLine.model_validate(entry) if entry else None
    return Result(entry=line, sheet=sheet(request, character))
