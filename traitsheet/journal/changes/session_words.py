"""Rewording a session's title and summary, which Undo leaves alone."""

from typing import Literal

from rules.base.values import PartId
from rules.building.merging import edited_text
from rules.events import SessionEnded, as_stored
from rules.refusals import Refusal, refusing_invalid
from rules.story.sessions import SUMMARY_LENGTH, Summary, session_told
from traitsheet.characters import store
from traitsheet.characters.changes.base import RecordChange
from traitsheet.characters.models import Character
from traitsheet.journal.sessions import ENDINGS


class EditSession(RecordChange):
    """Reword the title or summary of the session that `entry` ended. `was` is as in `edit_text`."""

    chapter = "Sessions"
    entry: PartId
    field: Literal["title", "summary"] = "summary"
    was: Summary = ""
    text: Summary

    def carry_out(self, character: Character, key: str | None) -> None:
        # An undone ending takes edits too: another tab may have undone it in mid-sentence.
        entry = character.entries.filter(number=self.entry, verb__in=ENDINGS).first()
        if not entry:
            raise Refusal("That entry is not the end of a session.")
        if self.field == "summary":
            entry.text = edited_text(entry.text, self.was, self.text, longest=SUMMARY_LENGTH)
        else:
            told = session_told(entry.events)
            was, typed = (" ".join(text.split()) for text in (self.was, self.text))
            with refusing_invalid():
                title = edited_text(told.title, was, typed, one_line=True)
                ended = SessionEnded(title=title, date=told.date)
            others = [event for event in entry.events if event["kind"] != ended.kind]
            entry.events = [*as_stored([ended]), *others]
        # Or an exported file would keep the words that were replaced.
        entry.action.pop(self.field, None)
        entry.save(update_fields=["text", "events", "action", "search_words"])
        store.save_new_version(character)
