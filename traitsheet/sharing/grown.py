"""What grew with one level, in public words. It holds no reason for a purchase."""

from collections.abc import Iterator

from rules.base.values import number, signed
from rules.growth.purchases import unbuy
from rules.hero import Hero
from rules.notation.lines.traits import spell_penalties
from rules.sheet.derived import armour_class, attack_bonus
from traitsheet.sharing.outline import Outline, Row, Section
from traitsheet.sharing.public import public_hero


def grown(hero: Hero, level: int) -> Outline:
    """`level` is one of `gained_levels`. Later levels are taken off, but not story changes."""
    after = _wound_back(public_hero(hero), level)
    before = _wound_back(after, level - 1)
    rows = tuple(_raised(before, after))
    return Outline(
        title=hero.title,
        stage=f"Reached level {level}",
        vitals=tuple(_vitals(before, after)),
        sections=(Section("What grew", rows),) if rows else (),
        about="",
    )


def gained_levels(hero: Hero) -> list[int]:
    """Nothing grew at the level where play began."""
    return [level.number for level in hero.levels[1:]]


def _wound_back(hero: Hero, level: int) -> Hero:
    for purchase in reversed(hero.purchases):
        if purchase.level > level:
            hero = unbuy(hero, purchase)
    kept = tuple(one for one in hero.levels if one.number <= level)
    if archetype := hero.archetype:
        free_points = len(hero.levels) - len(kept)
        hero = hero.put(archetype.replace(positive=max(0, archetype.positive - free_points)))
    return hero.replace(levels=kept, hp=0)


def _change(old: str, new: str) -> str:
    return new if old == new else f"{old} → {new}"


def _vitals(*both: Hero) -> Iterator[Row]:
    yield Row("HP", figure=_change(*(str(hero.max_hp) for hero in both)))
    yield Row("AC", figure=_change(*(number(armour_class(hero).total) for hero in both)))
    yield Row("Attack", figure=_change(*(signed(attack_bonus(hero).value) for hero in both)))


def _raised(before: Hero, after: Hero) -> Iterator[Row]:
    scores = {trait.id: trait.score for trait in before.traits}
    for trait in after.archetypes + after.regular_traits:
        if trait.id not in scores:
            yield Row(trait.name, trait.score, detail="new")
        elif scores[trait.id] != trait.score:
            yield Row(trait.name, _change(scores[trait.id], trait.score))
    if before.two_weapon_rank != after.two_weapon_rank:
        ranks = (spell_penalties(hero.two_weapon_rank) for hero in (before, after))
        yield Row("two weapon fighting", figure=_change(*ranks))
