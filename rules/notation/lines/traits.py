"""Traits and abilities from their phrases, with what was assumed on the way."""

import re
from typing import NamedTuple

from rules.base import limits
from rules.base.values import signed
from rules.hero import MAX_TWO_WEAPON_RANK, Ability
from rules.notation.phrases.details import take_details
from rules.notation.phrases.phrase import Phrase, one_line, short_enough
from rules.notation.phrases.prose import quoted
from rules.notation.phrases.scores import NUMBER, Score, Unreadable, whole
from rules.parts.traits import FREE_ARCHETYPE_POINTS, STATS, Kind, Side, Stat, Trait
from rules.parts.two_weapons import penalties

_QUICK_DEATH = re.compile(r"\bquick[ -]death\b", re.IGNORECASE)
_INNER_VALUE = re.compile(r"(?<![^ (])[-+−–]\d")
_VALUE_LAST = re.compile(r"(?<![^ (])[-+−–]\d++\)?$")
_CLAUSE = re.compile(r"(?:since|from|but|when|if|only|in|at|after|with|except|unless) ", re.I)
_TWO_WEAPONS = re.compile(
    r"(?:(?:two|2)[ -]weapons?(?: fighting)?|dual[ -]wield(?:ing)?)[ ,:(]*+"
    rf"(?:rank (\d++)|({NUMBER}) ?/ ?({NUMBER}))\)?\.?",
    re.IGNORECASE,
)


class ReadTrait(NamedTuple):
    """`assumed` is what was filled in; `ignored` is what was typed and could not be used."""

    trait: Trait
    assumed: tuple[str, ...]
    ignored: tuple[str, ...]


def names_quick_death(name: str) -> bool:
    return bool(_QUICK_DEATH.search(name))


def run_together(phrase: Phrase) -> list[str]:
    """A remark, if the words look like several items with nothing between them."""
    if phrase.quoted or not _INNER_VALUE.search(phrase.name):
        return []
    return [f"“{phrase.name}” is read as one name. Put a comma between items on one line."]


def _doubts(phrase: Phrase, score: Score) -> list[str]:
    if phrase.quoted or not phrase.note:
        return []
    may_be_a_trait = phrase.after_a_comma and not _CLAUSE.match(phrase.note)
    if score.bare or phrase.runs_on or may_be_a_trait or _VALUE_LAST.search(phrase.note):
        return [f"{quoted(phrase.note)} is read as a note on “{phrase.name}”."]
    return []


def trait_from(phrase: Phrase, kind: Kind) -> ReadTrait:
    name, marks = phrase.checked_name("trait"), phrase.marks
    assumed: list[str] = []
    ignored = []
    if phrase.score:
        positive, negative = phrase.score.sides()
        assumed += _doubts(phrase, phrase.score)
    else:
        positive, negative = FREE_ARCHETYPE_POINTS if kind == "archetype" else 1, 0
        assumed.append(f"“{name}” has no value, so it is read as {signed(positive)}.")
    two_sided = phrase.score is not None and len(phrase.score.numbers) > 1
    assumed += run_together(phrase)
    if phrase.unknown_marks:
        ignored.append(
            f"“{phrase.unknown_marks}” is not a mark: the marks are hp, ac, -hp, -ac and attack."
        )
    trait = Trait(
        id=0,
        name=name,
        kind=kind,
        positive=positive,
        negative=negative,
        split_at_zero=kind == "regular" and two_sided and positive == 0 and negative < 0,
        attack="attack" in marks,
        quick_death="quick death" in marks
        or (names_quick_death(name) and "no quick death" not in marks),
        note=short_enough(phrase.note, "trait’s note", limits.TRAIT_NOTE_LENGTH),
        own_short_name=short_enough(phrase.short_name, "short name"),
    )
    for stat in STATS:
        if trait.is_split and {stat, f"-{stat}"} <= marks:
            ignored.append(f"Only one side of a trait can be marked for {stat.upper()}.")
        elif f"-{stat}" in marks and not negative:
            ignored.append(f"“{name}” has no negative side to mark for {stat.upper()}.")
        trait = trait.replace(**{stat: _marked_side(trait, stat, marks)})
    return ReadTrait(trait, tuple(assumed), tuple(ignored))


def _marked_side(trait: Trait, stat: Stat, marks: frozenset[str]) -> Side | None:
    if stat in marks:
        return trait.sides[0]
    return "negative" if f"-{stat}" in marks and trait.negative else None


def ability_from(item: str) -> Ability:
    """`turn undead [from: cleric; restriction: no blades; no heavy armour]`."""
    item, said = take_details(
        item, flags=("no heavy armour",), fields=("from", "source", "restriction")
    )
    if not (name := short_enough(one_line(item), "name")):
        raise Unreadable("The ability needs a name.")
    return Ability(
        id=0,
        name=name,
        source=short_enough(one_line(said.get("from", said.get("source", ""))), "source"),
        restriction=short_enough(one_line(said.get("restriction", "")), "restriction"),
        no_heavy_armour="no heavy armour" in said,
    )


def two_weapon_rank(item: str) -> int | None:
    """None if the item is about something else; `Unreadable` if no rank has these penalties."""
    if not (found := _TWO_WEAPONS.fullmatch(item)):
        return None
    ranks = range(MAX_TWO_WEAPON_RANK + 1)
    if found[1]:
        typed = penalties(whole(found[1])) if whole(found[1]) in ranks else None
    else:
        both = whole(found[2]), whole(found[3])
        typed = max(both), min(both)
    for rank in ranks:
        if penalties(rank) == typed:
            return rank
    steps = ", ".join(map(spell_penalties, ranks))
    raise Unreadable(f"Two weapon fighting is one of {steps}.")


def spell_penalties(rank: int) -> str:
    return "/".join(map(signed, penalties(rank)))
