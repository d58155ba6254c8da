"""Mending a pasted hero in place: one line is read again as something else."""

from pydantic import ValidationError

from rules.base import limits
from rules.base.values import Count, Value
from rules.notation.heroes.assembly import without_line
from rules.notation.heroes.mending import lines_as_they_stand, reread
from rules.notation.heroes.reading import Choice, ReadLine
from rules.refusals import Refusal, refusing_invalid
from traitsheet.characters import rows, store
from traitsheet.characters.changes.base import RecordChange
from traitsheet.characters.models import Character, Entry


class _Rereading(Value):
    """What the history keeps. The reading and the notes are outside the hero's patches."""

    line: Count
    was: ReadLine
    now: ReadLine


class RereadLine(RecordChange):
    """Read a line of a pasted draft as something else. `line` is its place in `reading.lines`."""

    chapter = "Creation"
    line: Count
    read_as: Choice

    def carry_out(self, character: Character, key: str | None) -> Entry | None:
        before = rows.load(character)
        stored = character.reading["lines"] if character.reading else []
        if before.in_play or self.line >= len(stored):
            raise Refusal("That line is not in the reading of a pasted draft.")
        (was,) = lines_as_they_stand(before, [stored[self.line]])
        if was.read_as == self.read_as and not was.remark:
            return None
        with refusing_invalid():
            after, now = reread(before, was, self.read_as)
        kept = _Rereading(line=self.line, was=stored[self.line], now=now)
        entry = Entry(
            key=key,
            topic="change",
            verb=self.verb(),
            action=kept.model_dump(mode="json", exclude_defaults=True),
            summary=f"Read line {now.number} again: {now.meaning}",
            detail=now.remark,
        )
        follow(character, entry, undone=False)
        return store.commit_undoable(character, before, after, entry)


def follow(character: Character, entry: Entry, *, undone: bool) -> None:
    """Bring the reading and the notes into step with an entry, if it read a line again."""
    if entry.verb != RereadLine.verb():
        return
    try:
        kept = _Rereading.model_validate(entry.action)
    except ValidationError:
        # An imported entry need not have it.
        return
    old, new = (kept.now, kept.was) if undone else (kept.was, kept.now)
    character.notes = "\n".join(filter(None, (without_line(character.notes, old.kept), new.kept)))
    if len(character.notes) > limits.NOTE_LENGTH:
        raise Refusal(f"The notes can be at most {limits.NOTE_LENGTH:,} characters long.")
    if character.reading:
        lines = list(character.reading["lines"])
        lines[kept.line] = new.model_dump(mode="json", exclude_defaults=True)
        character.reading = character.reading | {"lines": lines}
    character.save(update_fields=["notes", "reading"])


class PutReadingAway(RecordChange):
    """Forget how the lines of a typed hero were read."""

    def carry_out(self, character: Character, key: str | None) -> None:
        character.reading = None
        store.save_new_version(character, "reading")
