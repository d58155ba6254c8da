"""Giving a hero what an entry holds, once it is settled what kind of thing that is."""

from collections.abc import Callable
from typing import NamedTuple

from rules.base.numbers import read_whole_number
from rules.base.values import counted, number, signed
from rules.notation.gear.items import read_items
from rules.notation.gear.usual_gear import days_of_food
from rules.notation.heroes.assembly import Assembly
from rules.notation.heroes.reading import Choice, Gains
from rules.notation.lines.companions import companion_from
from rules.notation.lines.conditions import condition_from
from rules.notation.lines.facts import FACTS, Fact, read_fact
from rules.notation.lines.spells import (
    POOL_FIELDS,
    POOL_FLAGS,
    pool_from,
    power_from,
    specialty_from,
)
from rules.notation.lines.traits import ability_from, spell_penalties, trait_from, two_weapon_rank
from rules.notation.phrases.details import take_details
from rules.notation.phrases.phrase import Phrase, take_apart
from rules.notation.phrases.quoting import literal, unseal
from rules.notation.phrases.scores import Score, Unreadable, or_unreadable
from rules.parts.items import Item
from rules.parts.traits import STATS, Kind, Trait
from rules.sheet.derived import BASE_AC

KINDS: dict[str, Kind] = {"archetype": "archetype", "second_archetype": "second_archetype"}


class Verdict(NamedTuple):
    """What to read some sealed `words` as: a key, such as `trait` or `hp`, and why."""

    role: str
    words: str
    remarks: tuple[str, ...] = ()
    note: str = ""


class Taken(NamedTuple):
    """`rest` is what was typed and could not be used."""

    meaning: str
    remarks: tuple[str, ...] = ()
    read_as: Choice | None = None
    gains: Gains = Gains()
    rest: str = ""


def take(assembly: Assembly, verdict: Verdict) -> Taken:
    """Raises `Unreadable`, with the assembly as it was."""
    role = verdict.role
    if role in {"title", "heading", "nothing to add"}:
        taken = Taken(role)
    elif role in FACTS:
        taken = _fact(assembly, read_fact(role, verdict.words))
    elif (
        role in {"trait", "flaw", "ability"}
        and (rank := two_weapon_rank(verdict.words)) is not None
    ):
        meaning = f"two weapon fighting {spell_penalties(rank)}, rank {rank}"
        taken = _fact(assembly, Fact({"two_weapon_rank": rank}, meaning))
    else:
        taken = _TAKERS[role](assembly, verdict)
    if verdict.note and taken.read_as not in {"trait", "flaw", "archetype", "gear"}:
        taken = taken._replace(rest=f"{taken.rest} {unseal(verdict.note)}".strip())
    return taken._replace(remarks=(*verdict.remarks, *taken.remarks))


def _fact(assembly: Assembly, fact: Fact) -> Taken:
    remarks = (fact.remark,) if fact.remark else ()
    return Taken(fact.meaning, remarks, gains=assembly.state(fact), rest=fact.rest)


def _description(assembly: Assembly, verdict: Verdict) -> Taken:
    assembly.description.append(text := literal(verdict.words))
    return Taken("description", gains=Gains(description=text))


def _ability(assembly: Assembly, verdict: Verdict) -> Taken:
    ability = ability_from(verdict.words)
    return Taken(f"special ability {ability.name}", (), "ability", assembly.add(ability))


def _condition(assembly: Assembly, verdict: Verdict) -> Taken:
    condition, remarks, _ = condition_from(verdict.words)
    kind = condition.track.kind if condition.track else "condition"
    marks = ", marked AC" * condition.ac + ", on every roll" * condition.always
    meaning = f"{'condition' if kind == 'starving' else kind} {condition.name}"
    meaning += f" {signed(condition.value)}{marks}"
    return Taken(meaning, remarks, gains=assembly.add(condition))


def _pool(assembly: Assembly, verdict: Verdict) -> Taken:
    words, said = take_details(verdict.words, flags=POOL_FLAGS, fields=POOL_FIELDS)
    with or_unreadable():
        pool, remark = pool_from(words, said, assembly.parts)
    gains = assembly.add(pool)
    assembly.uncounted.update(gains.parts if "apart" in said else ())
    meaning = f"pool {pool.name}, {number(pool.left)} of {pool.maximum}"
    meaning += ", pays for spells" * pool.magic
    return Taken(meaning, (remark,) if remark else (), gains=gains)


def _power(assembly: Assembly, verdict: Verdict) -> Taken:
    with or_unreadable():
        power = power_from(verdict.words, assembly.parts)
    return Taken(f"power {power.name}, costs {power.cost}", gains=assembly.add(power))


def _specialty(assembly: Assembly, verdict: Verdict) -> Taken:
    with or_unreadable():
        held = specialty_from(verdict.words)
    return Taken(f"spell specialty {held.name} {held.rating}", gains=assembly.add(held))


def _companion(assembly: Assembly, verdict: Verdict) -> Taken:
    with or_unreadable():
        companion = companion_from(verdict.words)
    ac = companion.kind.ac
    remark = f"{companion.name}’s AC {ac} is taken as it is, but ours counts down from {BASE_AC}."
    return Taken(
        f"companion {companion.name}, {companion.figures}",
        (remark,) * (ac > BASE_AC),
        gains=assembly.add(companion),
    )


def _coin(assembly: Assembly, verdict: Verdict) -> Taken:
    with or_unreadable():
        coin = read_whole_number(literal(verdict.words).removesuffix("."))
    if coin < 0:
        raise Unreadable("Coin cannot be below 0.")
    return Taken(f"{coin:,} coin", (), "gear", assembly.stock(coin), unseal(verdict.note))


def _gear(assembly: Assembly, verdict: Verdict) -> Taken:
    with or_unreadable():
        gear = read_items(unseal(verdict.words), assembly.parts.items)
    # With quotes or marks, it is an item that happens to be called so.
    plain = unseal(verdict.words) == verdict.words and "[" not in verdict.words
    food = [item for item in gear.items if plain and days_of_food(item.name)]
    items = [item for item in gear.items if item not in food]
    if items and verdict.note:
        items[-1] = items[-1].replace(description=literal(verdict.note))
    rations = sum(item.quantity * days_of_food(item.name) for item in food)
    gains = assembly.stock(gear.coin, rations).replace(parts=assembly.add(*items).parts)
    said = [*map(_item_meaning, items), *[counted(rations, "ration")] * bool(food)]
    said += [f"{gear.coin:,} coin"] * bool(gear.coin or not said)
    rest = "" if items else unseal(verdict.note)
    return Taken("; ".join(said), gear.remarks, "gear", gains, rest)


def _item_meaning(item: Item) -> str:
    count = f" ×{item.quantity:,}" * (item.quantity != 1)
    said = (item.figures, item.effect and signed(item.effect.value), item.in_use and item.use)
    return ", ".join([f"{item.kind} {item.name}{count}", *(words for words in said if words)])


def _trait(assembly: Assembly, verdict: Verdict) -> Taken:
    held, phrase = assembly.parts, take_apart(verdict.words)
    if verdict.note:
        phrase = phrase._replace(note="; ".join(filter(None, (phrase.note, literal(verdict.note)))))
    kind, remarks = _kind(assembly, verdict.role, phrase)
    if (verdict.role == "flaw" or "flaw" in phrase.marks) and kind == "regular":
        phrase = _as_flaw(phrase, remarks)
    trait, assumed, ignored = trait_from(phrase, kind)
    if trait.attack and any(other.attack for other in held.traits):
        trait = trait.replace(attack=False)
        remarks.append(f"Only one trait can be the attack bonus, so “{trait.name}” is not.")
    return Taken(
        trait_meaning(trait), (*remarks, *assumed, *ignored), choice_of(trait), assembly.add(trait)
    )


def _kind(assembly: Assembly, role: str, phrase: Phrase) -> tuple[Kind, list[str]]:
    held = assembly.parts
    kind = KINDS.get(role, "archetype" if "archetype" in phrase.marks else "regular")
    if kind == "archetype" and held.archetype:
        if held.second_archetype:
            raise Unreadable("The hero already has an archetype.")
        return "second_archetype", [f"“{phrase.name}” is read as the second archetype."]
    if kind == "second_archetype" and held.second_archetype:
        raise Unreadable("The hero already has a second archetype.")
    return kind, []


def _as_flaw(phrase: Phrase, remarks: list[str]) -> Phrase:
    """In a list of flaws, a missing or unsigned value stands for a negative."""
    score = phrase.score
    if score and (score.signed or len(score.numbers) > 1):
        if min(score.numbers) > 0:
            remarks.append(f"“{phrase.name}” is listed as a negative, but its plus sign counts.")
        return phrase
    value = -score.numbers[0] if score else -1
    remarks.append(f"“{phrase.name}” is listed as a negative, so it is read as {signed(value)}.")
    return phrase._replace(score=Score((value,), signed=True, bare=False))


def choice_of(trait: Trait) -> Choice:
    if trait.is_archetype:
        return "archetype"
    return "flaw" if trait.negative and not trait.positive else "trait"


def trait_meaning(trait: Trait) -> str:
    marks = [
        f"{stat.upper()}{' (negative side)' if trait.is_split and side == 'negative' else ''}"
        for stat in STATS
        if (side := trait.marked_side(stat))
    ]
    marks += ["attack"] * trait.attack + ["Quick Death"] * trait.quick_death
    noun = trait.kind.replace("_", " ") if trait.is_archetype else "trait"
    marked = f", marked {', '.join(marks)}" if marks else ""
    return f"{noun} {trait.label}{marked}{', with a note' if trait.note else ''}"


_TAKERS: dict[str, Callable[[Assembly, Verdict], Taken]] = {
    **dict.fromkeys(("trait", "flaw", *KINDS), _trait),
    "description": _description,
    "ability": _ability,
    "condition": _condition,
    "pool": _pool,
    "power": _power,
    "specialty": _specialty,
    "companion": _companion,
    "coin": _coin,
    "gear": _gear,
}
