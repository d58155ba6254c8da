"""Changes to the journal, which Undo leaves alone.

Each takes a locked character, and comes to the same when it is repeated.
"""

from rules.base.values import Prose, Value
from rules.building.editing import edited_text
from rules.refusals import Refusal, refusing_invalid
from traitsheet.characters import history, rows, store
from traitsheet.characters.models import Character, Entry, Standing


class _Writing(Value):
    was: Prose = ""
    entry: Prose


def write(character: Character, text: str, *, key: str | None = None) -> Entry:
    with refusing_invalid():
        text = _Writing(entry=text).entry
    if not text:
        raise Refusal("Write something first.")
    entry = Entry(topic="journal", verb="write", summary="Wrote in the journal", text=text)
    return store.record(character, entry, key=key)


def edit(character: Character, number: int, was: str, text: str) -> None:
    with refusing_invalid():
        writing = _Writing(was=was, entry=text)
    entry = _own(_find(character, number))
    entry.text = edited_text(entry.text, writing.was, writing.entry)
    _save(character, entry, "text")


def remove(character: Character, number: int) -> None:
    """The emptied row stays, so that a late repeat of its request does not write it again."""
    entry = _own(character.entries.filter(number=number).first() or _find(character, number))
    entry.standing, entry.text, entry.deed, entry.deed_traits = Standing.FOLDED, "", False, []
    _save(character, entry, "standing", "text", "deed", "deed_traits")


def mark_deed(character: Character, number: int, on: bool) -> None:
    """At first, a roll speaks for the traits that counted in it."""
    entry = _find(character, number)
    if on and not entry.deed and not entry.deed_traits:
        counted = {part for roll in entry.rolls for part in roll.get("parts", ())}
        entry.deed_traits = [t.id for t in rows.load(character).traits if t.id in counted]
    entry.deed = on
    _save(character, entry, "deed", "deed_traits")


def link_deed(character: Character, number: int, trait: int, on: bool) -> None:
    """Say whether an entry speaks for a trait. One that does is a deed."""
    entry = _find(character, number)
    entry.deed_traits = [other for other in entry.deed_traits if other != trait]
    if on:
        entry.deed_traits.append(rows.load(character).trait(trait).id)
        entry.deed = True
    _save(character, entry, "deed", "deed_traits")


def _find(character: Character, number: int) -> Entry:
    if entry := history.lines(character).filter(number=number).first():
        return entry
    raise Refusal("That entry is no longer in the journal.")


def _own(entry: Entry) -> Entry:
    if entry.topic != "journal":
        raise Refusal("Only your own entries can be edited or removed. Undo takes back the rest.")
    return entry


def _save(character: Character, entry: Entry, *fields: str) -> None:
    entry.save(update_fields=fields)
    store.touch(character)
