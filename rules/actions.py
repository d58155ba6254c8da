"""The one way to change a hero: (hero, action, dice) gives an outcome, or a refusal."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal, NamedTuple, TypeVar

from pydantic.alias_generators import to_snake

from rules.base import limits
from rules.base.typed import Typed
from rules.base.values import Value
from rules.dice import Dice, RandomDice
from rules.dice.throws import Roll
from rules.events import Counted, Event
from rules.hero import Hero
from rules.refusals import Refusal, refusing_invalid
from rules.sheet.pool_sizes import follow_hero, pool_name

# A `story` action is as private as the journal, and is told even if it changes nothing.
Topic = Literal["change", "growth", "roll", "session", "story"]


class Outcome(NamedTuple):
    """The new hero, and what happened. `events` leaves out what `events_of` can work out."""

    hero: Hero
    summary: str
    detail: str = ""
    rolls: tuple[Roll, ...] = ()
    events: tuple[Event, ...] = ()
    # The player's own Markdown, which is as private as the journal.
    text: str = ""


class Named(Typed):
    """Its verb, or name on the wire, is the class name in snake case."""

    @classmethod
    def verb(cls) -> str:
        return to_snake(cls.__name__)


_Kind = TypeVar("_Kind", bound=type[Named])


def by_verb(kinds: Iterable[_Kind]) -> dict[str, _Kind]:
    """A registry. Two classes with one verb are an error."""
    registry: dict[str, _Kind] = {}
    for kind in kinds:
        if kind.verb() in registry:
            raise TypeError(f"{registry[kind.verb()]} and {kind} are both called {kind.verb()}.")
        registry[kind.verb()] = kind
    return registry


class Action(Named):
    """What the player meant."""

    phase: ClassVar[Literal["draft", "play", "any"]] = "any"
    topic: ClassVar[Topic] = "change"
    # A milestone's history entry keeps the whole hero.
    milestone: ClassVar[bool] = False

    @classmethod
    def may_roll(cls) -> bool:
        """Whether it is a roll, or takes dice in place of a number."""
        return cls.topic == "roll" or any(map(cls.takes_dice, cls.model_fields))

    @property
    def rolls_dice(self) -> bool:
        """Only then can it be made with the player's own dice."""
        typed = (name for name, value in self if isinstance(value, str))
        return self.topic == "roll" or any(map(self.takes_dice, typed))

    @property
    def field_edited(self) -> str | None:
        """Consecutive actions that edit the same field make one history entry."""
        return None

    @property
    def events(self) -> tuple[Event, ...]:
        """Those that its fields give, whatever its outcome."""
        return ()

    @abstractmethod
    def apply(self, hero: Hero, dice: Dice) -> Outcome: ...


class StoryRoll(Action):
    """A roll for the story and not for the hero, such as a question to the oracle."""

    phase = "play"
    topic = "story"

    @classmethod
    def may_roll(cls) -> bool:
        return True

    @property
    def rolls_dice(self) -> bool:
        return True


def perform(hero: Hero, action: Action, dice: Dice | None = None) -> Outcome:
    """Apply an action, and hold the result to every limit. Raises `Refusal`."""
    if action.phase == "draft" and hero.in_play:
        raise Refusal("This hero is already in play. Use a level or a story change instead.")
    if action.phase == "play" and not hero.in_play:
        raise Refusal("This hero is still a draft. Begin play first.")
    with refusing_invalid():
        outcome = action.apply(hero, dice or RandomDice())
        after, moved = follow_hero(_with_foes_turned(_with_loss_counted(outcome.hero, hero)))
        if moved:
            notes = (outcome.detail.removesuffix("."), *moved)
            outcome = outcome._replace(detail=". ".join(filter(None, notes)))
        return outcome._replace(hero=_validated(after, hero))


def events_of(before: Hero, action: Action, outcome: Outcome) -> tuple[Event, ...]:
    """All that the history keeps of an action."""
    # The entry of an edit absorbs the edits before it, so this `before` may not be its start.
    moved = () if action.field_edited else _counters_moved(before, outcome.hero)
    return (*action.events, *outcome.events, *moved)


def _counters_moved(before: Hero, after: Hero) -> Iterator[Counted]:
    """A draft has no counters, and a part that came or went has not moved."""
    if not before.in_play:
        return
    for counter in ("hp", "xp", "coin"):
        if (old := getattr(before, counter)) != (new := getattr(after, counter)):
            yield Counted(counter=counter, before=old, after=new)
    held = {item.id: item.quantity for item in before.items}
    for item in after.items:
        if (old := held.get(item.id, new := item.quantity)) != new:
            yield Counted(counter="item", part=item.id, name=item.name, before=old, after=new)
    held = {pool.id: pool.left for pool in before.pools}
    for pool in after.pools:
        if (old := held.get(pool.id, new := pool.left)) != new:
            name = pool_name(after, pool)
            yield Counted(counter="pool", part=pool.id, name=name, before=old, after=new)


def _with_loss_counted(after: Hero, before: Hero) -> Hero:
    """A fight counts all HP lost while it lasts. HP that goes with a lower maximum is no loss."""
    if not after.fight or after.hp >= before.hp or after.max_hp != before.max_hp:
        return after
    lost = min(limits.COUNT, after.fight.hp_lost + before.hp - after.hp)
    return after.replace(fight=after.fight.replace(hp_lost=lost))


def _with_foes_turned(hero: Hero) -> Hero:
    """However a companion leaves the fight, their foes turn to the hero and do not turn back."""
    if not hero.fight:
        return hero
    fighting = {companion.id for companion in hero.companions if companion.fights}
    return hero.replace(fight=hero.fight.set_only_on(fighting))


def _validated(after: Hero, before: Hero) -> Hero:
    """`replace` checks nothing, so what is new goes through validation as plain data."""
    fields = dict(vars(after))
    for name, value in fields.items():
        old = getattr(before, name)
        if value is old:
            continue
        if isinstance(value, Value):
            fields[name] = value.model_dump()
        elif isinstance(value, tuple):
            known = set(map(id, old))
            fields[name] = [part if id(part) in known else part.model_dump() for part in value]
    return Hero.model_validate(fields)
