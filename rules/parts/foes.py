"""A fight and its foes. It may be one hero's own, or shared by a party."""

import re
from collections.abc import Container, Iterable, Sequence
from itertools import groupby
from math import prod
from typing import Annotated, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from rules.base import limits
from rules.base.plurals import plural
from rules.base.values import (
    Count,
    Line,
    Name,
    Part,
    PartId,
    Points,
    Score,
    Several,
    Value,
    number,
    signed,
)
from rules.dice.expressions import read_foe_damage
from rules.refusals import Refusal

USUAL_ATTACK = "d6"
MORALE_DICE = (2, 6)

HitDice = Annotated[int, Field(ge=1, le=limits.VALUE)]
Morale = Annotated[int, Field(ge=2, le=12)]


def _as_dice(text: str) -> str:
    try:
        return str(read_foe_damage(text))
    except Refusal as refusal:
        raise ValueError(str(refusal).removesuffix(".")) from refusal


class FoeKind(Value):
    """What a stat line says of one foe. Each of its `attacks` is dice or flat damage."""

    name: Name
    hd: HitDice
    ac: Score
    bonus: Score
    attacks: Annotated[
        tuple[Annotated[Line, AfterValidator(_as_dice)], ...],
        Field(min_length=1, max_length=limits.FOE_ATTACKS, fail_fast=True),
    ] = (USUAL_ATTACK,)
    morale: Morale | None = None

    def called(self, count: int) -> str:
        return self.name if count == 1 else plural(self.name)

    def counted(self, count: int) -> str:
        return self.name if count == 1 else f"{count} {plural(self.name)}"

    @property
    def may_flee(self) -> bool:
        """Whether a check of morale can fail."""
        return self.morale is not None and self.morale < prod(MORALE_DICE)

    @property
    def to_hit(self) -> str:
        return signed(self.bonus) if self.bonus else "+0"

    @property
    def damage(self) -> str:
        """`2 × d6, d10`."""
        runs = ((dice, len(list(run))) for dice, run in groupby(self.attacks))
        return ", ".join(dice if times == 1 else f"{times} × {dice}" for dice, times in runs)

    @property
    def figures(self) -> str:
        """A stat line without the name."""
        morale = f", ML {self.morale}" if self.morale else ""
        return f"HD {self.hd}, AC {number(self.ac)}, {self.to_hit}, {self.damage}{morale}"


class Band(NamedTuple):
    """Some foes of one kind, before they join a fight."""

    size: int
    kind: FoeKind

    def __str__(self) -> str:
        return f"{self.kind.counted(self.size)}: {self.kind.figures}"


def as_read(bands: Sequence[Band]) -> tuple[str, str]:
    """Their names, and their figures. Only several kinds need their names again among those."""
    names = ", ".join(kind.counted(size) for size, kind in bands)
    return names, "\n".join(map(str, bands)) if bands[1:] else bands[0].kind.figures


class FightFoe(Part):
    """One foe, with an id that is local to its fight. `left` is the HD that it still has."""

    name: Name
    kind: FoeKind
    left: Points
    fled: bool = False
    # How many of its kind had fallen when their morale last held.
    held_at: Count = 0
    # Its figures are the referee's secret, so nothing told of it gives them.
    veiled: bool = False
    # The id of the companion that it attacks in place of the hero.
    set_on: PartId | None = None

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.left > self.kind.hd:
            raise ValueError("A foe cannot have more HD left than it began with.")
        return self

    @property
    def own_name(self) -> str:
        """Empty while it goes by the name of its kind, with or without a number."""
        stem, _, numeral = self.name.rpartition(" ")
        # A long name is cut to make room for its number.
        is_cut = len(self.name) >= limits.NAME_LENGTH - 2 and self.kind.name.startswith(stem)
        is_numbered = numeral.isdigit() and (stem == self.kind.name or is_cut)
        return "" if is_numbered or self.name == self.kind.name else self.name

    @property
    def stands(self) -> bool:
        return self.left > 0 and not self.fled

    @property
    def state(self) -> str:
        if not self.stands:
            return "fled" if self.left else "slain"
        return "wounded" if self.left < self.kind.hd else "unhurt"


def like_foes(foes: Iterable[FightFoe]) -> list[list[FightFoe]]:
    """By kind, but a renamed foe stands apart, so that nothing tells players what it is."""
    groups: dict[tuple[FoeKind, int], list[FightFoe]] = {}
    for foe in foes:
        groups.setdefault((foe.kind, foe.id if foe.own_name else 0), []).append(foe)
    # They come first, or they would seem to stand under another kind's heading.
    return sorted(groups.values(), key=lambda like: not like[0].own_name)


def called(foes: Iterable[FightFoe], *, with_counts: bool = False) -> str:
    """`Gnash, Bog ghouls`, or `Gnash, 4 Bog ghouls`."""
    name_of = FoeKind.counted if with_counts else FoeKind.called
    groups = like_foes(foes)
    return ", ".join(like[0].own_name or name_of(like[0].kind, len(like)) for like in groups)


class Blow(NamedTuple):
    """The HD that one foe lost."""

    foe: int
    damage: int


class Fight(Value):
    """`rounds` have been fought, and `hp_lost` is all that its one hero has lost meanwhile."""

    # Tells it from every other fight that its heroes have been in.
    id: Line = ""
    foes: Annotated[tuple[FightFoe, ...], Field(max_length=limits.FOES, fail_fast=True)] = ()
    rounds: Count = 0
    hp_lost: Count = 0
    # The ids of the companions who have attacked, or been attacked.
    companions: Several[PartId] = ()
    next_id: PartId = 1

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        ids = [foe.id for foe in self.foes]
        if len(set(ids)) < len(ids) or any(not 0 < id_ < self.next_id for id_ in ids):
            raise ValueError("Each foe needs an id of its own, from 1 to below next_id.")
        return self

    @property
    def round(self) -> int:
        """The one that comes next."""
        return self.rounds + 1

    @property
    def standing(self) -> tuple[FightFoe, ...]:
        return tuple(foe for foe in self.foes if foe.stands)

    @property
    def kinds(self) -> dict[FoeKind, list[FightFoe]]:
        kinds: dict[FoeKind, list[FightFoe]] = {}
        for foe in self.foes:
            kinds.setdefault(foe.kind, []).append(foe)
        return kinds

    @property
    def roll_call(self) -> str:
        """`4 Bog ghouls, Cave troll`."""
        return called(self.foes, with_counts=True)

    def foe(self, foe_id: int) -> FightFoe:
        for foe in self.foes:
            if foe.id == foe_id:
                return foe
        raise Refusal("That foe is not in the fight.")

    def target(self, chosen: int | None = None) -> FightFoe | None:
        """The chosen foe while it stands, else the first that does."""
        if chosen is not None and (foe := self.foe(chosen)).stands:
            return foe
        return next((foe for foe in self.foes if foe.stands), None)

    def put(self, *changed: FightFoe) -> "Fight":
        by_id = {foe.id: foe for foe in changed}
        return self.replace(foes=tuple(by_id.get(foe.id, foe) for foe in self.foes))

    def struck(self, blows: Iterable[Blow]) -> "Fight":
        """Negative damage heals. A blow to a foe that has been removed is passed over."""
        foes = {foe.id: foe for foe in self.foes}
        for foe_id, damage in blows:
            if foe := foes.get(foe_id):
                foes[foe_id] = foe.replace(left=max(0, min(foe.kind.hd, foe.left - damage)))
        return self.replace(foes=tuple(foes.values()))

    def fought_by(self, companions: Iterable[int]) -> "Fight":
        return self.replace(companions=tuple(dict.fromkeys((*self.companions, *companions))))

    def set_only_on(self, companions: Container[int]) -> "Fight":
        """A foe that is set on any other turns to the hero."""
        turning = [foe for foe in self.foes if foe.set_on and foe.set_on not in companions]
        return self.put(*(foe.replace(set_on=None) for foe in turning)) if turning else self

    def joined_by(self, band: Band) -> "Fight":
        """They stand with any others of their kind. Several of one name are numbered."""
        size, kind = band
        if len(self.foes) + size > limits.FOES:
            raise Refusal(f"A fight can have at most {limits.FOES} foes.")
        namesakes = self._namesakes(kind)
        last = max(namesakes.values(), default=0)
        first = [self.foe(id_) for id_ in namesakes if self.foe(id_).name == kind.name]
        stem = kind.name[: limits.NAME_LENGTH - len(f" {last + size + len(first)}")]
        renamed = [foe.replace(name=f"{stem} {last + n}") for n, foe in enumerate(first, 1)]
        new = tuple(
            FightFoe(
                id=self.next_id + at,
                name=f"{stem} {last + len(first) + at + 1}" if namesakes or size > 1 else kind.name,
                kind=kind,
                left=kind.hd,
            )
            for at in range(size)
        )
        old = self.put(*renamed).foes
        at = max((at for at, foe in enumerate(old, 1) if foe.kind == kind), default=len(old))
        return self.replace(foes=old[:at] + new + old[at:], next_id=self.next_id + size)

    def without(self, *gone: FightFoe) -> "Fight":
        """The last of a name loses its number."""
        ids = {foe.id for foe in gone}
        fight = self.replace(foes=tuple(foe for foe in self.foes if foe.id not in ids))
        for kind in {foe.kind for foe in gone}:
            if len(namesakes := fight._namesakes(kind)) == 1:
                fight = fight.put(fight.foe(*namesakes).replace(name=kind.name))
        return fight

    def _namesakes(self, kind: FoeKind) -> dict[int, int]:
        """The ids of the foes that go by this kind's name, each with its number or 0."""
        named = re.compile(rf"{re.escape(kind.name)}(?: ([0-9]+))?")
        found = ((foe.id, named.fullmatch(foe.name)) for foe in self.foes)
        return {id_: int(match[1] or 0) for id_, match in found if match}
