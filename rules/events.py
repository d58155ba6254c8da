"""What happened in an action, as data. The history keeps these beside its words.

Events are stored and exported, so a `kind` or a field is never renamed. The hero's player can read
them all: none may hold the figures of a party's veiled foe.
"""

import datetime
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, TypeVar

from pydantic import Field, TypeAdapter

from rules.base.values import MINUS, Count, Line, Name, PartId, Prose, Several, Value
from rules.parts.ending import Ending
from rules.parts.foes import FoeKind
from rules.parts.magic import SpellLevel

_Total = Annotated[int, Field(ge=-(2**31), le=2**31)]
# By counter: the words for a fall, the words for a rise, and the unit.
_COUNTER_WORDS = {
    "hp": ("Lost {n} HP", "Gained {n} HP", " HP"),
    "xp": ("Took back {n} XP", "Gained {n} XP", " XP"),
    "coin": ("Spent {n} coin", "Gained {n} coin", " coin"),
    "item": ("Used {name} ×{n}", "Gained {name} ×{n}", ""),
    "pool": ("Used {n} of {name}", "Regained {n} of {name}", ""),
}
_STORY_WORDS = {
    "gain": "Gained the trait “{}”",
    "raise": "“{}” changed for the better",
    "lower": "“{}” changed for the worse",
    "lose": "Lost the trait “{}”",
}


class Counted(Value):
    """A counter moved. An item or a pool has its id as `part`, and its `name`."""

    kind: Literal["counted"] = "counted"
    counter: Literal["hp", "xp", "coin", "item", "pool"]
    part: PartId = 0
    name: Line = ""
    before: _Total
    after: _Total

    @property
    def rose(self) -> bool:
        return self.after > self.before

    @property
    def words(self) -> str:
        pattern = _COUNTER_WORDS[self.counter][self.rose]
        return pattern.format(n=f"{abs(self.after - self.before):,}", name=self.name)

    @property
    def figures(self) -> str:
        ends = (f"{total:,}".replace("-", MINUS) for total in (self.before, self.after))
        return " → ".join(ends) + _COUNTER_WORDS[self.counter][2]


class Attempted(Value):
    """What the player said that a check, an attack or another roll was for."""

    kind: Literal["attempted"] = "attempted"
    about: Name

    @property
    def words(self) -> str:
        return self.about[0].upper() + self.about[1:]


class FoesFaced(Value):
    """Foes of one kind joined the hero's own fight."""

    kind: Literal["foes_faced"] = "foes_faced"
    count: Count
    foe: FoeKind


class FoughtWithParty(Value):
    """The hero attacked, or was attacked, in the party's `fight` of this id."""

    kind: Literal["fought_with_party"] = "fought_with_party"
    fight: Line
    foes: str

    @property
    def words(self) -> str:
        return f"Faced {self.foes} with the party"


class FightEnded(Value):
    """A fight that the hero was in ended. The foes are named as in `Gnash, 4 Bog ghouls`."""

    kind: Literal["fight_ended"] = "fight_ended"
    result: Literal["won", "lost", "undecided"]
    foes: str
    slain: str = ""
    fled: str = ""
    with_party: bool = False

    @property
    def words(self) -> str:
        verbs = {"won": "Defeated", "lost": "Fell to", "undecided": "Fought"}
        company = " with the party" if self.with_party and self.result != "lost" else ""
        return f"{verbs[self.result]} {self.foes}{company}"


class SpellCast(Value):
    """A spell was cast. It need not have a name."""

    kind: Literal["spell_cast"] = "spell_cast"
    spell: Line = ""
    level: SpellLevel

    @property
    def words(self) -> str:
        return f"Cast {self.spell or 'a spell'}"


class SavesSplit(Value):
    """One of a caster's last two saves succeeded, and the player has yet to say which."""

    kind: Literal["saves_split"] = "saves_split"


class SpellSettled(Value):
    """What became of a spell that took the last HP, and of its caster."""

    kind: Literal["spell_settled"] = "spell_settled"
    works: bool
    caster_wakes: bool

    @property
    def words(self) -> str:
        spell = "works better than meant" if self.works else "goes wild"
        caster = "wakes later" if self.caster_wakes else "is dying"
        return f"The spell {spell}, and the caster {caster}"


class StoryChanged(Value):
    """The story changed the `trait` of this name. The `reason` is as private as the journal."""

    kind: Literal["story_changed"] = "story_changed"
    change: Literal["gain", "raise", "lower", "lose"]
    trait: str
    reason: Line = ""

    @property
    def words(self) -> str:
        return _STORY_WORDS[self.change].format(self.trait)


class PersonRolled(Value):
    """A person from the game's tables. The `note` has their trade, manner and want."""

    kind: Literal["person_rolled"] = "person_rolled"
    name: Name
    note: Prose


class ReasonGiven(Value):
    """The entry's summary quotes a private reason. Others are shown `public_summary` instead."""

    kind: Literal["reason_given"] = "reason_given"
    public_summary: str


class SessionEnded(Value):
    """The player's `title` for a session. One that was logged afterwards has its `date`."""

    kind: Literal["session_ended"] = "session_ended"
    title: Line = ""
    date: datetime.date | None = None


class Recapped(Value):
    """What happened in a session. It is told again when anything that it quotes changes.

    Only the hero's player sees `met`, `opened` and `closed`, which name people and threads,
    and `private_deeds`.
    """

    kind: Literal["recapped"] = "recapped"
    scenes: Several[str] = ()
    fights: Several[FightEnded] = ()
    met: Several[str] = ()
    opened: Several[str] = ()
    closed: Several[str] = ()
    changes: Several[StoryChanged] = ()
    deeds: Several[str] = ()
    private_deeds: Several[str] = ()
    ending: Ending | None = None

    @property
    def lines(self) -> list[str]:
        return [line if line.endswith(tuple(".?!…")) else f"{line}." for line in self._told()]

    def _told(self) -> Iterator[str]:
        yield from _listed("Scene", self.scenes)
        yield from (fight.words for fight in self.fights)
        if self.met:
            yield f"Met {', '.join(self.met)}"
        yield from _listed("New thread", self.opened)
        yield from _listed("Closed thread", self.closed)
        yield from (one.words + (one.reason and f": {one.reason}") for one in self.changes)
        yield from _listed("Deed", self.deeds + self.private_deeds)
        if self.ending:
            yield self.ending.words


def _listed(noun: str, names: tuple[str, ...]) -> Iterator[str]:
    if names:
        yield f"{noun}{'s' * (len(names) > 1)}: {' · '.join(names)}"


Event = Annotated[
    Counted
    | Attempted
    | FoesFaced
    | FoughtWithParty
    | FightEnded
    | SpellCast
    | SavesSplit
    | SpellSettled
    | StoryChanged
    | PersonRolled
    | SessionEnded
    | Recapped
    | ReasonGiven,
    Field(discriminator="kind"),
]
_EVENTS: TypeAdapter[tuple[Event, ...]] = TypeAdapter(Several[Event])
_Kind = TypeVar("_Kind", bound=Value)


def as_stored(events: Iterable[Event]) -> list[dict[str, object]]:
    return [event.model_dump(mode="json") for event in events]


def read_events(stored: Iterable[object]) -> tuple[Event, ...]:
    return _EVENTS.validate_python(stored)


def of_kind(kind: type[_Kind], events: Iterable[object]) -> list[_Kind]:
    """`events` may be values, or as stored."""
    return [event for event in read_events(events) if isinstance(event, kind)]
