"""Mending a pasted hero in place: one line is given another role, or other words."""

from typing import Any

from pydantic import Field, ValidationError

from rules.base import limits
from rules.base.values import Count, LongLine, Value
from rules.building.review.lines import Line, Role
from rules.building.review.rewording import with_text
from rules.building.review.roles import with_role
from rules.hero import Hero
from rules.notation.heroes.assembly import without_line
from rules.refusals import Refusal, refusing_invalid
from traitsheet.characters import rows, store
from traitsheet.characters.changes.base import RecordChange
from traitsheet.characters.models import Character, Entry


class _Rereading(Value):
    """What the history keeps. The reading and the notes are outside the hero's patches."""

    line: Count
    was: Line
    now: Line
    # Lines that new words were cut into. They go last, so that no other line's place changes.
    added: tuple[Line, ...] = ()


class RereadLine(RecordChange):
    """Read a line of a pasted draft again. `line` is its place in `reading.lines`."""

    chapter = "Creation"
    line: Count
    read_as: Role | None = Field(None, description="`other` goes back to what the reader took.")
    words: LongLine | None = Field(None, description="The line's new text.")

    def carry_out(self, character: Character, key: str | None) -> Entry | None:
        before = rows.load(character)
        lines = [Line.model_validate(one) for one in (character.reading or {}).get("lines", ())]
        if before.in_play or self.line >= len(lines):
            raise Refusal("That line is not in the reading of a pasted draft.")
        with refusing_invalid():
            after, (now, *added) = self._read(before, lines)
        was = lines[self.line]
        if (after, now, added) == (before, was, []):
            return None
        kept = _Rereading(line=self.line, was=was, now=now, added=tuple(added))
        meanings = "; ".join(line.meaning for line in (now, *added))
        entry = Entry(
            key=key,
            topic="change",
            verb=self.verb(),
            action=_stored(kept),
            summary=f"Read line {now.number} again: {meanings}",
            detail=now.remark,
        )
        follow(character, entry, undone=False)
        return store.commit_undoable(character, before, after, entry)

    def _read(self, hero: Hero, lines: list[Line]) -> tuple[Hero, list[Line]]:
        if self.read_as and self.words is None:
            hero, line = with_role(hero, lines, self.line, self.read_as)
            return hero, [line]
        if self.read_as or self.words is None:
            raise Refusal("Give either what to read the line as, or its new words.")
        if self.words == lines[self.line].text:
            return hero, [lines[self.line]]
        return with_text(hero, lines, self.line, self.words)


def follow(character: Character, entry: Entry, *, undone: bool) -> None:
    """Bring the reading and the notes into step with an entry, if it read a line again."""
    if entry.verb != RereadLine.verb():
        return
    try:
        kept = _Rereading.model_validate(entry.action)
    except ValidationError:
        # An imported entry need not have it.
        return
    was, now = [kept.was], [kept.now, *kept.added]
    old, new = (now, was) if undone else (was, now)
    if [line.kept for line in old] != [line.kept for line in new]:
        for line in old:
            character.notes = without_line(character.notes, line.kept)
        character.notes = "\n".join(filter(None, (character.notes, *(line.kept for line in new))))
    if len(character.notes) > limits.NOTE_LENGTH:
        raise Refusal(f"The notes can be at most {limits.NOTE_LENGTH:,} characters long.")
    if character.reading:
        lines = list(character.reading["lines"])
        lines[kept.line] = _stored(new[0])
        lines[len(lines) - len(old[1:]) :] = map(_stored, new[1:])
        character.reading = character.reading | {"lines": lines}
    character.save(update_fields=["notes", "reading"])


def _stored(value: Value) -> dict[str, Any]:
    return value.model_dump(mode="json", exclude_defaults=True)


def as_read(character: Character) -> dict[str, Any] | None:
    """The reading, without what its lines have set aside."""
    if not character.reading:
        return None
    lines = (Line.model_validate(line).as_read() for line in character.reading["lines"])
    return {**character.reading, "lines": list(lines)}


class PutReadingAway(RecordChange):
    """Forget how the lines of a typed hero were read."""

    def carry_out(self, character: Character, key: str | None) -> None:
        character.reading = None
        store.save_new_version(character, "reading")
