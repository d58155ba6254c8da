"""Reading a line again from new words, keeping what the player has changed in the builder."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from operator import attrgetter

from rules.base.values import Part
from rules.building.review.lines import TRAIT_ROLES, Line, fact_of, parts_of, role_of, words_of
from rules.building.review.roles import leave
from rules.building.review.setting_aside import assembly_of
from rules.building.review.standing import row_of
from rules.hero import PART_LISTS, Hero
from rules.notation.heroes.adding import take
from rules.notation.heroes.assembly import Assembly
from rules.notation.heroes.reader import as_a_note, as_taken
from rules.notation.heroes.reading import ReadLine
from rules.notation.heroes.roles import Judge
from rules.notation.phrases.quoting import seal, unseal
from rules.notation.phrases.scores import Unreadable
from rules.notation.text.layout import Entry, entries_of
from rules.parts.traits import STATS, Trait
from rules.refusals import Refusal

# These change together, or an edit of `+2` to `-1` could leave half of the old value.
_VALUES = {"positive", "negative", "split_at_zero"}
_NEVER_CUT = {"name", "archetype", "ability", "description"}
_KEYS_THAT_ARE_WORDS = {"everyday", "gold", "coin", "rations"}


def with_text(hero: Hero, lines: Sequence[Line], place: int, text: str) -> tuple[Hero, list[Line]]:
    """The line, followed by any others that the words are cut into. Raises `Refusal`."""
    if not entries_of(text):
        raise Refusal("A line needs some words. To leave it out of the hero, make it a note.")
    line = row_of(hero, place, lines[place]).line
    held = parts_of(hero, line)
    key = _key_of(line, held)
    # The player may have overruled a key, as by making `Contacts: +2` a trait.
    overruled = {entry.key for entry in entries_of(line.text) if role_of(line) != "other"}
    bare, _ = leave(hero, lines, place)

    def read(words: str) -> tuple[Hero, list[ReadLine]]:
        assembly = assembly_of(bare, [*lines[:place], *lines[place + 1 :]])
        found = list(_read(assembly, words, key, overruled))
        return assembly.hero(), found

    unedited: list[Part] = []
    with suppress(Refusal):
        before, old = read(line.text)
        unedited = [part for one in old for part in parts_of(before, one)]
        if role_of(line) == "note" and any(role_of(one) != "note" for one in old):
            # Its heading or the player made it a note, and notes are private.
            key = "note"
    after, found = read(text)
    new_lines = []
    for one in found:
        ids = []
        for part in parts_of(after, one):
            if earlier := _counterpart(part, held):
                held.remove(earlier)
                after = _in_place_of(after, part, _merged(earlier, unedited, part), hero)
            ids.append(earlier.id if earlier else part.id)
        displaces = role_of(one) == "name" and bare.name != after.name
        new_lines.append(
            Line(**dict(one)).replace(
                number=line.number,
                gains=one.gains.replace(parts=tuple(ids)),
                doubted=line.doubted,
                replaced_name=bare.name if displaces else "",
            )
        )
    if (values := _trait_values(hero, line)) and values == _trait_values(after, new_lines[0]):
        # It is the same trait, so the values that it had in other roles still belong to it.
        earlier_shapes = (old for old in line.set_aside if role_of(old.line) in TRAIT_ROLES)
        new_lines[0] = new_lines[0].replace(set_aside=tuple(earlier_shapes))
    return Hero.model_validate(after.model_dump()), new_lines


def _read(
    assembly: Assembly, text: str, key: str | None, overruled: set[str | None]
) -> Iterator[ReadLine]:
    # Below a name, so that the words are not taken for one.
    top, *entries = entries_of(f"Name: Someone\n{text}")
    judge = Judge([top, *entries])
    judge.verdict(top)
    if key in _NEVER_CUT and not any(entry.key for entry in entries[:1]):
        entries = [Entry(0, seal(text), None, seal(text))]
    for entry in entries:
        words, note = unseal(entry.text), unseal(entry.note)
        line = ReadLine(
            number=0,
            text=f"{words} – {note}" if note else words,
            meaning="",
            words=words if entry.key in _KEYS_THAT_ARE_WORDS else unseal(entry.rest),
            note=note,
        )
        try:
            kind = key if not entry.key or entry.key in overruled else None
            if kind == "note":
                yield as_a_note(line)
                continue
            if kind in {"trait", "flaw"}:
                entry = entry._replace(key=f"{kind}s", rest=seal(words_of(line)))
            elif kind:
                entry = entry._replace(key=kind, rest=seal(words_of(line)))
            yield as_taken(line, take(assembly, judge.verdict(entry)))
        except Unreadable as why:
            yield as_a_note(line, str(why))


def _key_of(line: Line, held: Sequence[Part]) -> str | None:
    """What words with no key of their own are read as: the kind of thing that the line was."""
    role = role_of(line)
    if role != "other":
        return None if role == "note" else role
    if held:
        return type(held[0]).__name__.lower()
    return "description" if line.gains.description else fact_of(line)[0]


def _trait_values(hero: Hero, line: Line) -> list[tuple[int, str]]:
    return [(part.id, part.score) for part in parts_of(hero, line) if isinstance(part, Trait)]


_name_of = attrgetter("name")


def _counterpart(part: Part, among: Sequence[Part]) -> Part | None:
    """The one of its kind and name, else the only one of its kind."""
    alike = [other for other in among if type(other) is type(part)]
    named = [other for other in alike if _name_of(other) == _name_of(part)]
    return named[0] if named else alike[0] if len(alike) == 1 else None


def _merged(held: Part, unedited: Sequence[Part], new: Part) -> Part:
    """The held part, with what the new words say differently from the old."""
    old = dict(_counterpart(held, unedited) or held)
    changed = {field for field, value in new if value != old[field]} - {"id"}
    if isinstance(new, Trait) and changed & _VALUES:
        changed |= _VALUES
    merged = held.replace(**{field: getattr(new, field) for field in changed})
    if isinstance(merged, Trait):
        marked = (stat for stat in STATS if getattr(merged, stat))
        return merged.replace(**{stat: merged.side_for(getattr(merged, stat)) for stat in marked})
    return merged


def _in_place_of(after: Hero, new: Part, merged: Part, before: Hero) -> Hero:
    """The merged part stands where it stood, and what was linked to it is linked again."""
    field = next(field for field in PART_LISTS if new in getattr(after, field))
    parts = [part for part in getattr(after, field) if part.id != new.id]
    parts.insert([part.id for part in getattr(before, field)].index(merged.id), merged)
    after = after.replace(**{field: tuple(parts)})
    counters = {pool.id for pool in before.pools if pool.ability == merged.id}
    linked = (pool for pool in after.pools if pool.id in counters or pool.ability == new.id)
    for pool in linked:
        after = after.put(pool.replace(ability=merged.id))
    paid = {power.id for power in after.powers} | {
        p.id for p in before.powers if p.pool == merged.id
    }
    if field == "pools":
        after = after.replace(powers=tuple(p for p in before.powers if p.id in paid))
    return after
