"""What differs between two moments of one hero, as a table or in sentences."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from rules.base.values import Value
from rules.hero import Hero
from rules.sheet.facts import Fact, bookkeeping, facts

# What to call a field of a part that has changed out of sight.
_DETAILS = {"description": "notes", "track": "checks", "name": "wording", "note": "note"}
_DETAILS |= dict.fromkeys(("hp", "ac", "attack", "quick_death"), "marks")


class Difference(NamedTuple):
    """An empty side means that the hero did not have it."""

    name: str
    then: str
    now: str


class _Change(NamedTuple):
    """`fact` is the later of the two, or the only one."""

    fact: Fact
    old: Fact | None
    new: Fact | None

    @property
    def how(self) -> str:
        return "gained" if not self.old else "lost" if not self.new else "changed"

    @property
    def out_of_sight(self) -> str:
        """What has changed, if the name and the value shown have not."""
        old, new = self.old, self.new
        if not old or not new or (old.name, old.shown) != (new.name, new.shown):
            return ""
        if not isinstance(old.source, Value) or not isinstance(new.source, Value):
            return "changed"
        fields = (field for field, value in new.source if value != getattr(old.source, field))
        details = dict.fromkeys(_DETAILS.get(field, "details") for field in fields)
        return f"{' and '.join(details)} changed"


def differences(then: Hero, now: Hero) -> list[Difference]:
    return [_row(change) for change in _changes(then, now)]


def in_sentences(then: Hero, now: Hero) -> Iterator[str]:
    """One for each number, and one for what each list gained, changed and lost."""
    for group, run in groupby(_changes(then, now), lambda change: change.fact.group):
        changes = list(run)
        if not group:
            yield from map(_sentence, changes)
            continue
        for how in ("gained", "changed", "lost"):
            if phrases := [_phrase(change) for change in changes if change.how == how]:
                yield f"{group} {how}: {'; '.join(phrases)}."


def _changes(then: Hero, now: Hero) -> list[_Change]:
    return _compared(facts(then), facts(now)) or _compared(bookkeeping(then), bookkeeping(now))


def _compared(earlier: Iterable[Fact], later: Iterable[Fact]) -> list[_Change]:
    # A part goes by its id, so that a new wording is not taken for a loss and a gain.
    old, new = ({(f.group, f.part or f.name): f for f in side} for side in (earlier, later))
    found = [_Change(fact, old.get(key), new.get(key)) for key, fact in (old | new).items()]
    found = [change for change in found if change.old != change.new]
    groups = list(dict.fromkeys(change.fact.group for change in found))
    return sorted(found, key=lambda change: groups.index(change.fact.group))


def _row(change: _Change) -> Difference:
    fact, old, new = change
    if change.out_of_sight:
        return Difference(fact.name, fact.shown or "as it was", change.out_of_sight)
    then, now = (
        (side.shown or ("held" if side.part else "")) if side else "" for side in (old, new)
    )
    return Difference(fact.name, _label(old) if old and old.name != fact.name else then, now)


def _sentence(change: _Change) -> str:
    name, then, now = _row(change)
    said = change.out_of_sight or f"{then or 'none'} → {now or 'none'}"
    return f"{name[0].upper()}{name[1:]} {said}."


def _phrase(change: _Change) -> str:
    fact, old, new = change
    if change.out_of_sight:
        return f"{fact.name} ({change.out_of_sight.removesuffix(' changed')})"
    if not old or not new:
        return _label(fact)
    return f"{_label(old)} → {new.shown if new.name == old.name else _label(new)}"


def _label(fact: Fact) -> str:
    return f"{fact.name} {fact.shown}".strip()
