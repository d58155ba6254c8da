"""Taking what a line gave out of a draft, and putting it back as it was."""

from collections.abc import Sequence

from rules.building.review.lines import HeldPart, Line, SetAside, fact_of
from rules.hero import PART_LISTS, Hero
from rules.notation.heroes.assembly import Assembly, without
from rules.notation.heroes.reading import ReadLine
from rules.refusals import Refusal


def take_out(hero: Hero, line: ReadLine) -> tuple[Hero, SetAside]:
    """A fact that the player has since changed is theirs, and stays."""
    gains, stated = line.gains, dict(fact_of(line)[1])
    if "food.rations" in stated:
        gains = gains.replace(facts=(), rations=stated.pop("food.rations"))
    held = {path: _value(hero, path, stated.get(path)) for path in gains.facts}
    unchanged = tuple(path for path, value in held.items() if stated.get(path, value) == value)
    bare = without(hero, gains.replace(facts=unchanged))
    left = {part.id for field in PART_LISTS for part in getattr(bare, field)}
    description = hero.description.splitlines()
    described = gains.description and gains.description in description
    gains = gains.replace(
        coin=hero.coin - bare.coin,
        rations=(hero.food.rations or 0) - (bare.food.rations or 0),
        description=gains.description if described else "",
    )
    return bare, SetAside(
        line=line.replace(gains=gains),
        parts=tuple(
            HeldPart(field=field, place=place, part=part.model_dump(mode="json"))
            for field in PART_LISTS
            for place, part in enumerate(getattr(hero, field))
            if part.id not in left
        ),
        facts=held,
        counters=tuple(
            (pool.id, pool.ability)
            for pool in hero.pools
            if pool.ability and {pool.id, pool.ability} - left
        ),
        description_place=description.index(gains.description) if described else 0,
    )


def _value(hero: Hero, path: str, stated: object) -> object:
    """The hero's, or the text's where the hero has no such field, as with AC."""
    field, _, inner = path.partition(".")
    owner = getattr(hero, field) if inner else hero
    is_held = owner is not None and (inner or field) in type(owner).model_fields
    return getattr(owner, inner or field) if is_held else stated


def put_back(hero: Hero, aside: SetAside, others: Sequence[Line]) -> Hero:
    data, gains = hero.model_dump(mode="json"), aside.line.gains
    for held in aside.parts:
        if all(part["id"] != held.part["id"] for part in data[held.field]):
            data[held.field].insert(held.place, dict(held.part))
    abilities = {ability["id"] for ability in data["abilities"]}
    pairs = (*aside.counters, *(p for o in others for old in o.set_aside for p in old.counters))
    counters = dict(pair for pair in pairs if set(pair) & set(gains.parts))
    for pool in data["pools"]:
        counted = counters.get(pool["id"], pool["ability"])
        pool["ability"] = counted if counted in abilities else None
    pools = {pool["id"] for pool in data["pools"]}
    if any(power["pool"] not in pools for power in data["powers"]):
        raise Refusal("The pool that pays for this power is gone. Bring that back first.")
    assembly = assembly_of(Hero.model_validate(data), others)
    assembly.stated.update(aside.facts)
    assembly.stock(gains.coin, gains.rations)
    if gains.description:
        lines = hero.description.splitlines()
        lines.insert(aside.description_place, gains.description)
        assembly.description = lines
    return assembly.hero()


def assembly_of(hero: Hero, others: Sequence[Line]) -> Assembly:
    """With what the other lines state and a draft may not hold, as with HP at level 1."""
    assembly = Assembly(hero)
    for line in others:
        for path, value in fact_of(line)[1].items():
            if path in {"ac", "in_play"} or path.startswith("arrival."):
                assembly.stated[path] = value
    assembly.uncounted.update(pool.id for pool in hero.pools)
    return assembly
