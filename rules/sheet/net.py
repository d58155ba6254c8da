"""The net of a roll: which of the picked traits and conditions count, and for how much."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.base.values import number, signed
from rules.hero import Condition, Hero
from rules.parts.picks import Pick, Purpose
from rules.parts.traits import Trait
from rules.refusals import Refusal
from rules.sheet.derived import POSITIVE_PLACES
from rules.sheet.effects import LOAD_ID, conditions_in_play, is_light

HEAVY_LOAD = -2
SLOWEST_NET = -3

LIGHT_SIGN: dict[Purpose, int] = {"other": 1, "spotting": 1, "stealth": -1, "wandering": -1}


class Modifier(NamedTuple):
    """`note` says how it was counted. If `left_out` gives a reason, it does not count."""

    label: str
    value: int
    part: int | None = None
    note: str = ""
    left_out: str = ""
    # Whether it holds one of the places for positive traits.
    placed: bool = False


class Net(NamedTuple):
    modifiers: tuple[Modifier, ...] = ()

    @property
    def counted(self) -> tuple[Modifier, ...]:
        return tuple(modifier for modifier in self.modifiers if not modifier.left_out)

    @property
    def total(self) -> int:
        return sum(modifier.value for modifier in self.counted)

    @property
    def working(self) -> str:
        return ", ".join(
            f"{m.label} {signed(m.value)}{f' ({m.note})' if m.note else ''}" for m in self.counted
        )

    @property
    def parts(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(m.part for m in self.counted if m.part))

    @property
    def is_routine(self) -> bool:
        """With a positive trait and no negative, a routine task needs no roll."""
        counted = self.counted
        return any(m.placed and m.value for m in counted) and all(m.value >= 0 for m in counted)

    def plus(self, label: str, value: int) -> "Net":
        return Net((*self.modifiers, Modifier(label, value))) if value else self


def standing_picks(hero: Hero) -> tuple[Pick, ...]:
    """The conditions that the player has set to apply to every roll."""
    return tuple(Pick(part=held.id) for held in conditions_in_play(hero) if held.always)


def with_standing(hero: Hero, picks: tuple[Pick, ...]) -> tuple[Pick, ...]:
    """The picks, and each condition for every roll that is not among them."""
    picked = {pick.part for pick in picks}
    return (*picks, *(pick for pick in standing_picks(hero) if pick.part not in picked))


def still_held(hero: Hero, picks: Iterable[Pick]) -> tuple[Pick, ...]:
    """Picks that were remembered, without those that have since left the sheet."""
    picks, held = tuple(picks), {part.id for part in (*hero.traits, *hero.conditions)}
    if any(pick.part not in held for pick in picks):
        held.update(condition.id for condition in conditions_in_play(hero))
    return tuple(pick for pick in picks if pick.part in held)


def net(
    hero: Hero,
    picks: Iterable[Pick],
    *,
    purpose: Purpose = "other",
    movement: bool = False,
    first_place: Modifier | None = None,
) -> Net:
    """A purpose brings in every light, and movement the load, picked or not.

    `first_place` takes one of the places for positive traits, whatever else is picked.
    """
    traits = {trait.id: trait for trait in hero.traits}
    conditions = {condition.id: condition for condition in conditions_in_play(hero)}
    sides: dict[tuple[int, str], Pick] = {}
    picked: dict[int, Pick] = {}
    for pick in picks:
        if pick.part in traits:
            sides[pick.part, traits[pick.part].side_for(pick.side)] = pick
        elif pick.part in conditions:
            picked[pick.part] = pick
        else:
            raise Refusal("Something picked for this roll is no longer on the sheet.")
    for held in conditions.values():
        if (purpose != "other" and is_light(held)) or (movement and held.id == LOAD_ID):
            picked.setdefault(held.id, Pick(part=held.id))
    as_picked = [_as_picked(hero, traits[pick.part], pick) for pick in sides.values()]
    from_traits = _placed(as_picked, first_place)
    from_conditions = _conditions([(conditions[id_], p) for id_, p in picked.items()], purpose)
    return Net((*from_traits, *from_conditions))


def _as_picked(hero: Hero, trait: Trait, pick: Pick) -> Modifier:
    value = trait.value(trait.side_for(pick.side)) * (-1 if pick.flip else 1)
    notes = ["flipped"] if pick.flip else []
    if value > 0 and pick.bonus:
        notes.append("bonus trait")
    elif value > 0 and pick.half:
        value //= 2
        notes.append("half")
    placed = value >= 0 and "bonus trait" not in notes
    return Modifier(hero.short_name(trait), value, trait.id, ", ".join(notes), placed=placed)


def _placed(modifiers: list[Modifier], first_place: Modifier | None) -> list[Modifier]:
    free_places = POSITIVE_PLACES - (first_place is not None)
    bonus_taken = False
    for at in sorted(range(len(modifiers)), key=lambda at: -modifiers[at].value):
        modifier = modifiers[at]
        if modifier.placed:
            if (free_places := free_places - 1) < 0:
                reason = f"only {POSITIVE_PLACES} positives count"
                modifiers[at] = modifier._replace(left_out=reason, placed=False)
        elif modifier.value > 0:
            if bonus_taken:
                modifiers[at] = modifier._replace(left_out="only one bonus trait counts")
            bonus_taken = True
    return [first_place, *modifiers] if first_place else modifiers


def _conditions(picked: list[tuple[Condition, Pick]], purpose: Purpose) -> Iterator[Modifier]:
    lit = [condition for condition, _ in picked if is_light(condition) and condition.value >= 0]
    brightest = max(lit, key=lambda light: light.value, default=None)
    for condition, pick in picked:
        value = condition.value * (LIGHT_SIGN[purpose] if is_light(condition) else 1)
        outshone = condition in lit and condition is not brightest
        yield Modifier(
            condition.name,
            -value if pick.flip else value,
            condition.id,
            "flipped" if pick.flip else "",
            "only the brightest light counts" if outshone else "",
        )


def why_immobile(hero: Hero, movement: Net) -> str:
    """Empty if a movement at this net can be tried."""
    load = next((held.value for held in conditions_in_play(hero) if held.id == LOAD_ID), 0)
    if load > HEAVY_LOAD or movement.total >= SLOWEST_NET:
        return ""
    return (
        f"This movement cannot be done: under a load of {number(load)}, it needs a net of "
        f"{number(SLOWEST_NET)} or better, and the net is {number(movement.total)}."
    )
