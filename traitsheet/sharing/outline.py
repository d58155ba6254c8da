"""The public sheet as plain words in rows, for the picture, Discord and the forms of text."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.base.values import number, signed
from rules.hero import Hero
from rules.notation.lines.traits import spell_penalties
from rules.parts.traits import STATS, Trait
from rules.play.powers import power_cost, power_effect
from rules.sheet.derived import armour_class, attack_bonus, fray_die, maximum_hp
from rules.sheet.effects import conditions_in_play
from rules.sheet.pool_sizes import pool_name
from traitsheet.sharing.public import public_hero


class Row(NamedTuple):
    """A `score` stands before the name, as a trait's does, and a `figure` after it."""

    name: str
    score: str = ""
    figure: str = ""
    detail: str = ""

    @property
    def words(self) -> str:
        said = " ".join(filter(None, (self.name, self.score, self.figure)))
        return f"{said} ({self.detail})" if self.detail else said


class Section(NamedTuple):
    heading: str
    rows: tuple[Row, ...]


class Outline(NamedTuple):
    """None of its words is escaped, and no section is empty."""

    title: str
    stage: str
    vitals: tuple[Row, ...]
    sections: tuple[Section, ...]
    about: str


def outline(hero: Hero) -> Outline:
    hero = public_hero(hero)
    sections = (
        Section("Traits", tuple(_traits(hero))),
        Section("Conditions", tuple(_conditions(hero))),
        Section("Abilities", tuple(_abilities(hero))),
        Section("Gear", tuple(_gear(hero))),
        Section("Companions", tuple(_companions(hero))),
    )
    return Outline(
        title=hero.title,
        stage=_stage(hero),
        vitals=tuple(_vitals(hero)),
        sections=tuple(section for section in sections if section.rows),
        about="\n\n".join(filter(None, (hero.ending.how if hero.ending else "", hero.description))),
    )


def _stage(hero: Hero) -> str:
    if hero.ending:
        return f"{hero.ending.fate.capitalize()} at level {hero.level}"
    return f"Level {hero.level}" if hero.in_play else "Draft"


def _joined(*details: object) -> str:
    return "; ".join(detail for detail in details if detail and isinstance(detail, str))


def _vitals(hero: Hero) -> Iterator[Row]:
    most = maximum_hp(hero).total
    yield Row("HP", figure=f"{hero.hp}/{most}" if hero.in_play else str(most))
    yield Row("AC", figure=number(armour_class(hero).total))
    yield Row("Attack", figure=signed(attack_bonus(hero).value))
    if sides := fray_die(hero):
        yield Row("Fray", figure=f"d{sides}")
    if hero.in_play:
        yield Row("XP", figure=f"{hero.xp:,}")


def _traits(hero: Hero) -> Iterator[Row]:
    for trait in hero.archetypes + hero.regular_traits:
        yield Row(trait.name, trait.score, detail=_joined(*_marks(trait), trait.note))
    if hero.two_weapon_rank:
        yield Row("two weapon fighting", figure=spell_penalties(hero.two_weapon_rank))


def _marks(trait: Trait) -> Iterator[object]:
    yield trait.is_archetype and trait.kind.replace("_", " ")
    yield from (stat.upper() for stat in STATS if trait.marked_side(stat))
    yield trait.attack and "attack"
    yield trait.quick_death and "Quick Death"


def _conditions(hero: Hero) -> Iterator[Row]:
    for one in conditions_in_play(hero):
        reach = _joined(one.ac and "AC", one.always and "every roll", one.scene and "for the scene")
        yield Row(one.name, signed(one.value), detail=reach)


def _abilities(hero: Hero) -> Iterator[Row]:
    for ability in hero.abilities:
        barred = ability.no_heavy_armour and "no heavy armour"
        yield Row(ability.name, detail=_joined(ability.source, ability.restriction, barred))
    for pool in hero.pools:
        yield Row(pool_name(hero, pool), figure=f"{number(pool.left)}/{pool.maximum}")
    for power in hero.powers:
        yield Row(power.name, detail=_joined(power_cost(hero, power), power_effect(hero, power)))
    for specialty in hero.specialties:
        yield Row(specialty.name, figure=str(specialty.rating), detail="specialty")


def _gear(hero: Hero) -> Iterator[Row]:
    for item in hero.items:
        count = "" if item.quantity == 1 else f"× {item.quantity:,}"
        effect = item.effect and f"condition {signed(item.effect.value)}"
        detail = _joined(item.figures, effect, item.in_use and item.use)
        yield Row(item.name, figure=count, detail=detail)
    if hero.food.rations is not None:
        yield Row("Rations", figure=f"× {hero.food.rations:,}")
    if hero.coin:
        yield Row("Coin", figure=f"{hero.coin:,}")


def _companions(hero: Hero) -> Iterator[Row]:
    for one in hero.companions:
        yield Row(
            one.name,
            detail=_joined(one.figures, not one.stands and "down", one.kept_out and "kept out"),
        )
