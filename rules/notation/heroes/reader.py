"""A whole typed hero, read entry by entry with nothing dropped or guessed in silence."""

import re

from rules.base import limits
from rules.base.tags import is_html, without_html
from rules.hero import Ability, Hero
from rules.notation.heroes.adding import Taken, take
from rules.notation.heroes.assembly import Assembly
from rules.notation.heroes.name_line import with_name_line
from rules.notation.heroes.reading import Reading, ReadLine
from rules.notation.heroes.roles import Judge
from rules.notation.phrases.prose import quoted
from rules.notation.phrases.quoting import seal, unseal
from rules.notation.phrases.scores import Unreadable
from rules.notation.text.layout import Entry, entries_of
from rules.parts.traits import Trait
from rules.refusals import Refusal
from rules.sheet.twins import had_twice, wording

_OUR_MARKDOWN = (
    re.compile(r"^\W{0,3}Class bonus \\?[+−]?\d", re.MULTILINE),
    re.compile(r"^\W{0,3}House rules: \w++\s*?$", re.MULTILINE),
    re.compile(r"^\W{0,3}Attack \\?[+−]?\d++ \(", re.MULTILINE),
)


def read_hero(text: str) -> Reading:
    """Read a hero as typed. An empty text is refused, as is one past a limit, or an export."""
    if len(text.encode(errors="replace")) > limits.PASTED_BYTES:
        raise too_long()
    if all(line.search(text) for line in _OUR_MARKDOWN):
        raise Refusal(
            "This is Traitsheet’s Markdown export, which is for reading and leaves things out. "
            "To move the hero, export them as JSON and use Import, or paste from Copy as text."
        )
    if any(is_html(seal(line)) for line in text.splitlines()):
        text = without_html(text, in_a_cell="; ")
    if not (entries := entries_of(text)):
        raise Refusal("There is no text to read. Type a name, an archetype and some traits.")
    entries = with_name_line(entries)
    assembly, judge = Assembly(Hero()), Judge(entries)
    read = [_read(entry, judge, assembly) for entry in entries]
    lines, remarks = [line for line, _ in read], [some for _, some in read]
    hero = assembly.hero()

    def tell(place: int, remark: str) -> None:
        lines[place] = lines[place].replace(remark=f"{lines[place].remark} {remark}".strip())
        remarks.append((remark,))

    for path, remark in assembly.differences(hero):
        place = next(at for at, line in enumerate(lines) if path in line.gains.facts)
        tell(place, remark)
    for name in had_twice(hero):
        parts: list[Trait | Ability] = [*hero.traits, *hero.abilities]
        last = max(part.id for part in parts if wording(part.name) == name)
        place = next(at for at, line in enumerate(lines) if last in line.gains.parts)
        tell(place, f"“{name}” is there more than once. Remove or reword the others.")
    notes = "\n".join(line.kept for line in lines if line.kept)
    if len(notes) > limits.NOTE_LENGTH:
        raise Refusal(
            "The lines that were not understood do not fit in the notes, "
            f"which can be at most {limits.NOTE_LENGTH:,} characters long."
        )
    told = dict.fromkeys(remark for some in remarks for remark in some)
    return Reading(hero=hero, lines=tuple(lines), remarks=tuple(told), notes=notes)


def too_long() -> Refusal:
    return Refusal(f"A typed hero can be at most {limits.PASTED_BYTES // 1000} KB.")


def _read(entry: Entry, judge: Judge, assembly: Assembly) -> tuple[ReadLine, tuple[str, ...]]:
    """The line, and its remarks as they are told away from it."""
    note = unseal(entry.note)
    # An everyday key is part of what the line says.
    words = entry.text if entry.key in {"everyday", "gold", "coin", "rations"} else entry.rest
    line = ReadLine(
        number=entry.number,
        text=f"{unseal(entry.text)} – {note}" if note else unseal(entry.text),
        meaning="",
        words=unseal(words),
        note=note,
    )
    try:
        taken = take(assembly, judge.verdict(entry))
    except Unreadable as why:
        return as_a_note(line, str(why)), (f"{quoted(entry.text)} is kept in the notes. {why}",)
    except Refusal as why:
        raise Refusal(f"Line {entry.number}, {quoted(entry.text)}: {why}") from why
    if taken.rest:
        remark = f"{quoted(taken.rest)} is not understood, so the line is kept in the notes too."
        taken = taken._replace(remarks=(*taken.remarks, remark))
    return as_taken(line, taken), taken.remarks


def as_taken(line: ReadLine, taken: Taken) -> ReadLine:
    return line.replace(
        meaning=taken.meaning,
        remark=" ".join(taken.remarks),
        understood=True,
        read_as=taken.read_as,
        kept=line.text if taken.rest else "",
        gains=taken.gains,
    )


def as_a_note(line: ReadLine, why: str = "") -> ReadLine:
    taken = Taken("kept in the notes", (why,), "note", rest=line.text)
    return as_taken(line, taken).replace(understood=False)
