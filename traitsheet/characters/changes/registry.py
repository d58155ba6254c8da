"""Every change to a hero, by its verb. Listing one here gives it to the pages and the API."""

from collections.abc import Mapping

from rules.actions import by_verb
from rules.catalogue import ACTIONS
from traitsheet.characters.changes import (
    journal,
    notes,
    people,
    rereading,
    sharing,
    tables,
    tidying,
    undoing,
)
from traitsheet.characters.changes.base import Change

_KINDS: tuple[type[Change], ...] = (
    *ACTIONS.values(),
    undoing.Undo,
    undoing.Redo,
    notes.EditNotes,
    sharing.Share,
    sharing.ShowOnLink,
    sharing.RevokeShare,
    tidying.Shelve,
    tidying.RemovePortrait,
    tidying.PutReadingAway,
    rereading.RereadLine,
    journal.WriteEntry,
    journal.EditEntry,
    journal.RenameScene,
    journal.RemoveEntry,
    journal.RestoreEntry,
    journal.EraseEntry,
    journal.MarkDeed,
    journal.LinkDeed,
    tables.SaveTable,
    tables.RemoveTable,
    tables.RollOwnTable,
    people.AddToRoster,
    people.KeepPerson,
    people.EditRosterItem,
    people.CloseRosterItem,
    people.RemoveRosterItem,
    people.PickAtRandom,
)

CHANGES: Mapping[str, type[Change]] = by_verb(_KINDS)
