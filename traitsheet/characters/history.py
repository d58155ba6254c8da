"""Reading a hero's history."""

from django.db.models import QuerySet

from traitsheet.characters.models import Character, Entry, Standing


def lines(character: Character) -> QuerySet[Entry]:
    """What there is to read, newest first, without the bulky data behind it."""
    entries = character.entries.exclude(standing=Standing.FOLDED)
    return entries.defer("action", "before", "after", "snapshot").order_by("-number")


def to_undo(character: Character) -> Entry | None:
    return character.entries.filter(standing=Standing.DONE).order_by("-number").first()


def to_redo(character: Character) -> Entry | None:
    return character.entries.get(number=character.redo[-1]) if character.redo else None
