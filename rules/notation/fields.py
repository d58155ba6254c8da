"""One-line fields, where the player has already said what kind of thing they are typing."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from rules.base import limits
from rules.hero import Hero
from rules.notation.heroes.adding import KINDS, Verdict, take
from rules.notation.heroes.assembly import Assembly
from rules.notation.heroes.roles import Judge, belonging, doubts_about
from rules.notation.lines.conditions import ReadCondition, condition_from
from rules.notation.lines.traits import run_together, trait_from, two_weapon_rank
from rules.notation.phrases.phrase import Phrase, take_apart
from rules.notation.phrases.prose import quoted
from rules.notation.phrases.scores import is_only_a_score
from rules.notation.text.keys import take_key
from rules.notation.text.layout import UNKNOWN, Entry, entries_of
from rules.notation.text.lists import listed
from rules.notation.text.markup import tidy
from rules.parts.traits import Kind, Trait
from rules.refusals import Refusal

_TRAITS = {"trait", "flaw", *KINDS}
_TRAIT_KEYS = {*_TRAITS, "traits", "flaws"}
_NO_TRAIT = "Type a trait, such as “wiry +2”."
_RUN_TOGETHER = (
    "That looks like more than one trait. Put a comma between them, "
    "or double quotes round the name if it is one."
)


class Typed(NamedTuple):
    """`others` tells of two weapon fighting, which is typed as a trait and kept as a rank."""

    hero: Hero
    traits: tuple[Trait, ...]
    others: tuple[str, ...]
    remarks: tuple[str, ...]


def read_trait_field(
    hero: Hero, text: str, add: Callable[[Hero, Trait], Hero], kind: Kind = "regular"
) -> Typed:
    """Traits and nothing else. The first is of the given `kind`, and `add` gives each."""
    assembly, others, remarks = Assembly(hero), [], []
    for verdict in _verdicts(text, kind):
        if verdict.role in KINDS or two_weapon_rank(verdict.words) is None:
            _check_one_trait(take_apart(verdict.words))
            taken = take(alone := Assembly(Hero()), verdict)
            assembly.parts = add(assembly.parts, alone.parts.traits[0])
        else:
            taken = take(assembly, verdict)
            others.append(taken.meaning)
        remarks += [*taken.remarks, *[f"{quoted(taken.rest)} is not used."] * bool(taken.rest)]
    after = assembly.hero()
    return Typed(after, after.traits[len(hero.traits) :], tuple(others), tuple(remarks))


def _entries(text: str, keys: Collection[str | None]) -> list[Entry]:
    """Only these `keys` say what follows them. Any other, as in `Weapons: 2`, is part of a name."""
    entries = [entry for entry in entries_of(text) if not entry.heading]
    if entries and all(
        (entry.key or entry.section.key) in {*keys, None, UNKNOWN}
        and not (entry.key and is_only_a_score(entry.rest))
        for entry in entries
    ):
        return entries
    lines = (line for line in map(tidy, text.splitlines()) if line and not line.endswith(":"))
    entries = []
    for member in (member for line in lines for member in listed(line)):
        key, rest = take_key(member.text)
        if key not in keys or is_only_a_score(rest):
            key, rest = None, member.text
        entries.append(Entry(1, member.text, key, rest, doubt=member.doubt))
    return entries


def _verdicts(text: str, kind: Kind) -> Iterator[Verdict]:
    if not (entries := _entries(text, _TRAIT_KEYS)):
        raise Refusal(_NO_TRAIT)
    if len(entries) > limits.TRAITS:
        raise Refusal(f"A hero can have at most {limits.TRAITS} traits.")
    judge = Judge(entries)
    for entry in entries:
        listed_as = (entry.key or entry.section.key) in _TRAIT_KEYS and judge.verdict(entry)
        verdict = listed_as if listed_as and listed_as.role in _TRAITS else _as_a_trait(entry)
        yield verdict._replace(role=kind) if kind != "regular" and entry is entries[0] else verdict


def _as_a_trait(entry: Entry) -> Verdict:
    key, rest = take_key(entry.text)
    text = rest if key == "class" and not is_only_a_score(rest) else entry.text
    phrase = take_apart(text)
    doubts = (f"{quoted(text)} {entry.doubt}",) * bool(entry.doubt) + doubts_about(phrase)
    if not doubts and (key not in {None, "class", "everyday"} or belonging(text, phrase)):
        doubts = (f"{quoted(text)} is read as a trait, since this field adds nothing else.",)
    return Verdict("trait", text, doubts * (two_weapon_rank(text) is None), entry.note)


def _check_one_trait(phrase: Phrase) -> None:
    if ignored := trait_from(phrase, "regular").ignored:
        raise Refusal(ignored[0])
    if run_together(phrase):
        raise Refusal(_RUN_TOGETHER)


def read_trait(line: str, *, kind: Kind = "regular") -> Trait:
    """Just one. With no value it is +1, or 2 for the first archetype.

    A regular trait that is typed as an archetype (`Archetype: …`, `(A)`) comes back as one.
    """
    if not (item := tidy(line)):
        raise Refusal(_NO_TRAIT)
    if kind == "regular" and two_weapon_rank(item) is not None:
        raise Refusal("Two weapon fighting is a rank, not a trait. Type it on its own.")
    key, rest = take_key(item)
    words = rest if key in _TRAITS else item
    if len(listed(words)) > 1:
        raise Refusal("That is a list. Type one trait, or put double quotes round its name.")
    _check_one_trait(take_apart(words))
    role = key if kind == "regular" and key and key in _TRAITS else KINDS.get(kind, "trait")
    take(alone := Assembly(Hero()), Verdict(role, words))
    return alone.parts.traits[0].replace(id=0)


def read_conditions(text: str) -> list[ReadCondition]:
    """Every condition of a line or a list."""
    lines = [
        (entry.rest if entry.key else entry.text) + (f" ({entry.note})" if entry.note else "")
        for entry in _entries(text, {"condition", "conditions"})
    ]
    if not lines:
        raise Refusal("Type a condition, such as “chilled −1”.")
    if len(lines) > limits.CONDITIONS:
        raise Refusal(f"A hero can have at most {limits.CONDITIONS} conditions.")
    return [condition_from(line) for line in lines]
