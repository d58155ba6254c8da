"""Every change to a hero, by its verb. Listing one here gives it to the pages and the API."""

from collections.abc import Mapping

from rules.actions import by_verb
from rules.catalogue import ACTIONS
from traitsheet.characters.changes import notes, rereading, shelving, undoing
from traitsheet.characters.changes.base import Change
from traitsheet.journal.changes import entries, people, session_words, table_changes
from traitsheet.portraits.changes import RemovePortrait
from traitsheet.sharing import changes as sharing

_KINDS: tuple[type[Change], ...] = (
    *ACTIONS.values(),
    undoing.Undo,
    undoing.Redo,
    notes.EditNotes,
    sharing.Share,
    sharing.ShowOnLink,
    sharing.RevokeShare,
    shelving.Shelve,
    RemovePortrait,
    rereading.PutReadingAway,
    rereading.RereadLine,
    entries.WriteEntry,
    entries.EditEntry,
    entries.RenameScene,
    entries.RemoveEntry,
    entries.RestoreEntry,
    entries.EraseEntry,
    entries.MarkDeed,
    entries.LinkDeed,
    session_words.EditSession,
    table_changes.SaveTable,
    table_changes.RemoveTable,
    table_changes.RollOwnTable,
    people.AddToRoster,
    people.KeepPerson,
    people.EditRosterItem,
    people.CloseRosterItem,
    people.RemoveRosterItem,
    people.PickAtRandom,
)

CHANGES: Mapping[str, type[Change]] = by_verb(_KINDS)
