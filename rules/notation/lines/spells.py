"""How a pool works, a power and a specialty, as they are typed. They name parts above them."""

from collections.abc import Iterable

from rules.base.numbers import read_whole_number
from rules.dice.expressions import read_damage_dice
from rules.hero import Hero, Pool
from rules.notation.lines.pools import ReadPool, read_pool
from rules.notation.phrases.details import spell_details, take_details
from rules.notation.phrases.phrase import one_line, take_apart
from rules.notation.phrases.quoting import quote_unless_plain, unseal
from rules.parts.magic import Follows, Power, Specialty
from rules.parts.traits import Trait
from rules.refusals import Refusal

POOL_FLAGS = ("no rest", "may owe", "pays for spells", "apart")
POOL_FIELDS = ("follows", "traits", "trait")

_FOLLOWS: dict[str, Follows] = {"number": "number", "level": "level", "half hp": "magic"}


def _labels(parts: Iterable[Trait | Pool]) -> dict[int, str]:
    """What a line calls each part: its name, and `name again` for a second of that name."""
    labels: dict[int, str] = {}
    taken = set()
    for part in parts:
        label = part.name
        while label.casefold() in taken:
            label += " again"
        taken.add(label.casefold())
        labels[part.id] = label
    return labels


def _id_of(sealed: str, parts: Iterable[Trait | Pool], noun: str) -> int:
    name = one_line(sealed)
    for part_id, label in _labels(parts).items():
        if label.casefold() == name.casefold():
            return part_id
    raise Refusal(f"No line above it has a {noun} called “{name}”.")


def _named(ids: Iterable[int | None], parts: Iterable[Trait | Pool]) -> str:
    labels = _labels(parts)
    return ", ".join(quote_unless_plain(labels[one]) for one in ids if one in labels)


def pool_from(sealed: str, said: dict[str, str], hero: Hero) -> ReadPool:
    """`said` is what the line's bracket held."""
    pool, remark = read_pool(unseal(sealed))
    follows = _FOLLOWS.get(said.get("follows", "number").lower())
    names = filter(None, said.get("traits", said.get("trait", "")).split(","))
    traits = tuple(sorted({_id_of(name, hero.traits, "trait") for name in names}))
    if not follows or (follows == "number" and traits) or (follows == "level" and traits[1:]):
        raise Refusal("A pool follows “level” with one trait, or “half HP” with any number.")
    if follows == "level" and not traits:
        remark = f"“{pool.name}” names no trait to multiply the level by, so its maximum is 1."
    if (magic := "pays for spells" in said) and any(held.magic for held in hero.pools):
        magic, remark = False, f"Only one pool can pay for spells, so “{pool.name}” does not."
    pool = pool.replace(
        rest_refills=pool.rest_refills and "no rest" not in said,
        may_owe=pool.may_owe or "may owe" in said,
    )
    return ReadPool(pool.replace(follows=follows, traits=traits, magic=magic), remark)


def pool_details(pool: Pool, hero: Hero) -> dict[str, object]:
    return {
        "no rest": not pool.rest_refills,
        "may owe": pool.may_owe,
        "pays for spells": pool.magic,
        "follows": {"level": "level", "magic": "half HP"}.get(pool.follows),
        "traits" if pool.traits[1:] else "trait": _named(pool.traits, hero.traits),
    }


def power_from(sealed: str, hero: Hero) -> Power:
    fields = ("pool", "cost", "trait", "heals", "note")
    name, said = take_details(sealed, flags=("ac",), fields=fields)
    if "pool" not in said or ("ac" in said and "trait" not in said):
        raise Refusal(
            "Write a power as in “mend [pool: mana; cost: 2]”. "
            "It can also have “heals:”, “note:” and “trait:”, and with a trait, “ac”."
        )
    return Power(
        id=0,
        name=one_line(name),
        pool=_id_of(said["pool"], hero.pools, "pool"),
        cost=read_whole_number(one_line(said.get("cost", "1"))),
        trait=_id_of(said["trait"], hero.traits, "trait") if "trait" in said else None,
        ac="ac" in said,
        heals=str(read_damage_dice(one_line(said["heals"]))) if "heals" in said else "",
        note=one_line(said.get("note", "")),
    )


def spell_power(power: Power, hero: Hero) -> str:
    trait = _named([power.trait], hero.traits)
    details = {
        "pool": _named([power.pool], hero.pools),
        "cost": power.cost,
        "trait": trait,
        "ac": power.ac and bool(trait),
        "heals": power.heals,
        "note": power.note and quote_unless_plain(power.note),
    }
    return quote_unless_plain(power.name) + spell_details(details)


def specialty_from(sealed: str) -> Specialty:
    phrase = take_apart(sealed)
    if not phrase.score or phrase.score.numbers[1:] or phrase.note or phrase.marks:
        raise Refusal("Write a specialty as its name and its rating, such as “healing 1”.")
    return Specialty(id=0, name=phrase.checked_name("specialty"), rating=phrase.score.numbers[0])
