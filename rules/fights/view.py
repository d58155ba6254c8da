"""What a player may see of a fight. The Fight pane draws from this alone."""

from typing import NamedTuple

from rules.base.values import number
from rules.fights.companions import quarry
from rules.fights.foe_attacks import Threat
from rules.fights.morale import morale_due
from rules.fights.rounds import fray_harms
from rules.hero import Hero
from rules.parts.foes import Fight, FightFoe, called, like_foes
from rules.sheet.derived import fray_die


class FoeView(NamedTuple):
    """`state` is unhurt, wounded, slain or fled. A veiled foe has no `hd` or `left`."""

    id: int
    name: str
    state: str
    hd: int | None
    left: int | None
    # The name of the companion whom it attacks.
    set_on: str = ""

    @property
    def stands(self) -> bool:
        return self.state in ("unhurt", "wounded")


class KindView(NamedTuple):
    """Like foes. Veiled ones have no `figures`, and no chance that each attack `hits`."""

    name: str
    figures: str
    hits: str
    foes: tuple[FoeView, ...]
    beyond_fray: bool = False


class MoraleView(NamedTuple):
    """A check that is due, for the kind of this `foe`."""

    foe: int
    words: str


class FightView(NamedTuple):
    """`owned` is whether the player may change the foes and roll for them."""

    id: str
    round: int
    kinds: tuple[KindView, ...]
    # The id of the first foe standing.
    first: int | None
    down: int
    size: int
    morale: tuple[MoraleView, ...]
    hero_is_down: bool
    owned: bool

    @property
    def is_won(self) -> bool:
        return self.down == self.size


def _foe(hero: Hero, foe: FightFoe) -> FoeView:
    hd, left = (None, None) if foe.veiled else (foe.kind.hd, foe.left)
    companion = quarry(hero, foe) if foe.stands else None
    return FoeView(foe.id, foe.name, foe.state, hd, left, companion.name if companion else "")


def _kind(hero: Hero, foes: list[FightFoe], owned: bool) -> KindView:
    kind, figures, hits, beyond_fray = foes[0].kind, "", "", False
    if not any(foe.veiled for foe in foes):
        figures = f"HD {kind.hd} · AC {number(kind.ac)} · {kind.to_hit} · {kind.damage}"
        hits = Threat.to(hero, kind).odds.percent
        beyond_fray = bool(fray_die(hero)) and not fray_harms(hero, foes[0])
    name = kind.called(len(foes)) if owned else called(foes)
    return KindView(name, figures, hits, tuple(_foe(hero, foe) for foe in foes), beyond_fray)


def _morale(fight: Fight) -> tuple[MoraleView, ...]:
    views = []
    for foe, fallen, _ in morale_due(fight):
        who = f"One {foe.kind.name} has" if fallen == 1 else f"{foe.kind.counted(fallen)} have"
        views.append(MoraleView(foe.id, f"{who} fallen. Morale {foe.kind.morale} may break."))
    return tuple(views)


def fight_view(hero: Hero, fight: Fight, *, owned: bool = True) -> FightView:
    groups = fight.kinds.values() if owned else like_foes(fight.foes)
    return FightView(
        id=fight.id,
        round=fight.round,
        kinds=tuple(_kind(hero, foes, owned) for foes in groups),
        first=next((foe.id for foe in fight.standing), None),
        down=len(fight.foes) - len(fight.standing),
        size=len(fight.foes),
        morale=_morale(fight) if owned else (),
        hero_is_down=hero.hp == 0,
        owned=owned,
    )
