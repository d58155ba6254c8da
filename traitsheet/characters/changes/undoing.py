"""Undo and Redo, which apply the patches that the history keeps."""

from typing import Any

from pydantic import Field, model_validator

from rules.base.values import Line, PartId
from rules.events import ReasonGiven, as_stored, of_kind
from rules.refusals import Refusal
from rules.sheet.patches import Patch, patched
from traitsheet.characters import history, rows, store
from traitsheet.characters.changes import rereading
from traitsheet.characters.changes.base import RecordChange
from traitsheet.characters.models import Character, Entry, Standing

_NO_ENTRY = 0


class _HistoryStep(RecordChange):
    chapter = "Undo and redo"
    target: PartId | None = None
    target_key: Line = Field(
        "", description="As `target`, by the key that the entry was sent with."
    )

    @model_validator(mode="before")
    @classmethod
    def _blank_target_matches_nothing(cls, given: Any) -> Any:
        """A page that showed no entry must not take back one that the player has not seen."""
        target = given.get("target") if isinstance(given, dict) else None
        is_blank = isinstance(target, str) and not target.strip()
        return given | {"target": _NO_ENTRY} if is_blank else given

    def _as_targeted(self, character: Character, entry: Entry | None) -> Entry:
        if self.target_key and not store.entry_with_key(character, self.target_key):
            raise Refusal(f"That changed nothing, so there is nothing of it to {self.verb()}.")
        if entry is None:
            raise Refusal(f"There is nothing to {self.verb()}.")
        if self.target not in (None, entry.number) or self.target_key not in ("", entry.key):
            raise Refusal(
                "Something newer has happened in another tab or on another device, so nothing was "
                f"changed. The next thing to {self.verb()} is “{entry.summary}”."
            )
        return entry

    def _apply_patch(
        self, character: Character, entry: Entry, patch: Patch, did: str, key: str | None
    ) -> Entry:
        record = Entry(
            key=key,
            standing=Standing.FIXED,
            # The record quotes the entry, so it is as private.
            topic="story" if entry.topic == "story" else "undo",
            verb=self.verb(),
            action={"target": entry.number},
            summary=f"{did}: {entry.summary}",
            events=as_stored(
                ReasonGiven(public_summary=f"{did}: {given.public_summary}")
                for given in of_kind(ReasonGiven, entry.events)
            ),
        )
        before = rows.load(character)
        # An id is never given out again, or a stale tap could land on another part.
        after = patched(before, patch | {"next_id": before.next_id})
        return store.commit(character, before, after, record)


class Undo(_HistoryStep):
    """Take back the latest entry that stands. With a `target`, only if that is its number."""

    def carry_out(self, character: Character, key: str | None) -> Entry:
        entry = self._as_targeted(character, history.to_undo(character))
        character.entries.filter(pk=entry.pk).update(standing=Standing.UNDONE)
        character.redo = [*character.redo, entry.number]
        rereading.follow(character, entry, undone=True)
        return self._apply_patch(character, entry, entry.before, "Undid", key)


class Redo(_HistoryStep):
    """Bring back the entry last undone. With a `target`, only if that is its number."""

    def carry_out(self, character: Character, key: str | None) -> Entry:
        entry = self._as_targeted(character, history.to_redo(character))
        character.entries.filter(pk=entry.pk).update(standing=Standing.DONE)
        character.redo = character.redo[:-1]
        rereading.follow(character, entry, undone=False)
        return self._apply_patch(character, entry, entry.after, "Redid", key)
