"""One-line fields, where the player has already said what kind of thing they are typing."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.base import limits
from rules.hero import Hero
from rules.notation.heroes.adding import Verdict, take
from rules.notation.heroes.assembly import Assembly
from rules.notation.heroes.roles import Judge, belonging, doubts_about
from rules.notation.lines.conditions import ReadCondition, condition_from
from rules.notation.lines.facts import FACTS, read_fact
from rules.notation.lines.traits import run_together, trait_from, two_weapon_rank
from rules.notation.phrases.phrase import Phrase, take_apart
from rules.notation.phrases.prose import quoted
from rules.notation.phrases.scores import Unreadable
from rules.notation.text.keys import LISTS, take_key
from rules.notation.text.layout import UNKNOWN, Entry, entries_of
from rules.notation.text.lists import listed
from rules.notation.text.markup import tidy
from rules.parts.traits import Kind, Trait
from rules.refusals import Refusal

_KINDS: dict[str | None, Kind] = {"archetype": "archetype", "second_archetype": "second_archetype"}
_TRAITS = {"trait", "flaw", *_KINDS}
_NO_TRAIT = "Type a trait, such as “wiry +2”."
_RUN_TOGETHER = (
    "That looks like more than one trait. Put a comma between them, "
    "or double quotes round the name if it is one."
)


class Typed(NamedTuple):
    """`others` says what was taken as something else than a trait."""

    hero: Hero
    traits: tuple[Trait, ...]
    others: tuple[str, ...]
    remarks: tuple[str, ...]


def read_trait_field(
    hero: Hero, text: str, add: Callable[[Hero, Trait], Hero], kind: Kind = "regular"
) -> Typed:
    """Read as a pasted hero is, but what a paste would set aside is a trait or a refusal.

    The first trait is of the given `kind`. Each is given to the hero by `add`.
    """
    assembly, others, remarks = Assembly(hero), [], []
    for verdict in _verdicts(text, kind):
        if verdict.role in _TRAITS and two_weapon_rank(verdict.words) is None:
            _check_one_trait(take_apart(verdict.words))
            alone = Assembly(Hero())
            taken = take(alone, verdict)
            assembly.parts = add(assembly.parts, alone.parts.traits[0])
        else:
            taken = take(assembly, verdict)
            others.append(taken.meaning)
        remarks += [*taken.remarks, *[f"{quoted(taken.rest)} is not used."] * bool(taken.rest)]
    after = assembly.hero()
    remarks += [remark for _, remark in assembly.differences(after)]
    return Typed(after, after.traits[len(hero.traits) :], tuple(others), tuple(remarks))


def _verdicts(text: str, kind: Kind) -> Iterator[Verdict]:
    entries = [entry for entry in entries_of(text) if not entry.heading]
    if not entries and (words := tidy(text)):
        # Alone in the field, “history” or “skills” is a trait.
        entries = [Entry(1, words, None, words)] * (not words.endswith(":"))
    if not entries:
        raise Refusal(_NO_TRAIT)
    if len(entries) > limits.TRAITS:
        raise Refusal(f"A hero can have at most {limits.TRAITS} traits.")
    judge = Judge(entries)
    for entry in entries:
        verdict = _verdict(entry, judge)
        if kind != "regular" and entry is entries[0]:
            words = verdict.words if verdict.role in _TRAITS else entry.text
            verdict = Verdict(kind, words, note=verdict.note)
        yield verdict


def _verdict(entry: Entry, judge: Judge) -> Verdict:
    key = entry.key or entry.section.key
    if _says_what_it_is(entry):
        verdict = judge.verdict(entry)
        if verdict.role not in {"description", "nothing to add", "title"} or key == "description":
            return verdict
    if two_weapon_rank(entry.text) is not None:
        return Verdict("trait", entry.text)
    phrase = take_apart(entry.text)
    doubts = (f"{quoted(entry.text)} {entry.doubt}",) * bool(entry.doubt) + doubts_about(phrase)
    return belonging(entry.text, phrase) or Verdict("trait", entry.text, doubts, entry.note)


def _says_what_it_is(entry: Entry) -> bool:
    if entry.key in FACTS:
        try:
            read_fact(entry.key, entry.rest)
        except Unreadable:
            return False
        return True
    key = entry.key or entry.section.key
    if key == UNKNOWN:
        return take_apart(entry.text).score is not None
    return key in {*LISTS, *_KINDS, "class", "coin"} - {"notes"}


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
    alone = Assembly(Hero())
    take(
        alone,
        Verdict(kind if kind != "regular" else key if key in _TRAITS and key else "trait", words),
    )
    return alone.parts.traits[0].replace(id=0)


def read_conditions(text: str) -> list[ReadCondition]:
    """Every condition of a line or a list."""
    entries = [entry for entry in entries_of(text) if not entry.heading]
    lines = [
        f"{entry.rest if entry.key in {'condition', 'conditions'} else entry.text}"
        + (f" ({entry.note})" if entry.note else "")
        for entry in entries
    ]
    if not (lines := lines or list(filter(None, [tidy(text)]))):
        raise Refusal("Type a condition, such as “chilled −1”.")
    if len(lines) > limits.CONDITIONS:
        raise Refusal(f"A hero can have at most {limits.CONDITIONS} conditions.")
    return [condition_from(line) for line in lines]
