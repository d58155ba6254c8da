"""What the party's page and the API may say of its fight, to the referee or to a player."""

from typing import NamedTuple

from rules.fights.morale import Wavering, morale_due
from rules.parts.foes import Fight, FightFoe, FoeKind, called, like_foes
from traitsheet.parties import fight
from traitsheet.parties.models import Party


class SeenFoe(NamedTuple):
    """Without the right to its figures, a foe has no `kind` and no `left`."""

    id: int
    name: str
    state: str
    stands: bool
    kind: FoeKind | None
    left: int | None
    revealed: bool


class SeenKind(NamedTuple):
    name: str
    foes: tuple[SeenFoe, ...]


class SeenFight(NamedTuple):
    """Only the referee has `hidden` foes, and checks of `morale` that are due."""

    id: str
    round: int
    kinds: tuple[SeenKind, ...]
    hidden: tuple[SeenKind, ...]
    morale: tuple[Wavering, ...]

    @property
    def foes(self) -> list[SeenFoe]:
        return [foe for kind in self.kinds for foe in kind.foes]


def _foe(foe: FightFoe, is_referee: bool) -> SeenFoe:
    kind, left = (foe.kind, foe.left) if is_referee or not foe.veiled else (None, None)
    return SeenFoe(foe.id, foe.name, foe.state, foe.stands, kind, left, not foe.veiled)


def _kinds(foes: Fight, is_referee: bool) -> tuple[SeenKind, ...]:
    if is_referee:
        groups = [(kind.counted(len(like)), like) for kind, like in foes.kinds.items()]
    else:
        groups = [(called(like, with_counts=True), like) for like in like_foes(foes.foes)]
    return tuple(
        SeenKind(name, tuple(_foe(foe, is_referee) for foe in like)) for name, like in groups
    )


def seen(party: Party, *, is_referee: bool) -> SeenFight:
    shown = fight.shown(party)
    if not is_referee:
        return SeenFight(shown.id, shown.round, _kinds(shown, False), (), ())
    waiting = fight.hidden(party)
    waiting = waiting.put(*(foe.replace(veiled=True) for foe in waiting.foes))
    kinds = _kinds(shown, True), _kinds(waiting, True)
    return SeenFight(shown.id, shown.round, *kinds, morale_due(shown))
