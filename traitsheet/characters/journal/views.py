"""What the outbox posts to for the journal."""

from django.http import QueryDict

from traitsheet.characters.journal import editing
from traitsheet.characters.models import Character, Entry
from traitsheet.characters.views.change_hero import change
from traitsheet.lib.numerals import whole_number


def _number(form: QueryDict, name: str = "entry") -> int:
    return whole_number(form.get(name)) or 0


def _is_on(form: QueryDict) -> bool:
    return form.get("on") == "true"


@change
def write_entry(form: QueryDict, character: Character) -> Entry:
    return editing.write(character, form.get("text", ""), key=form.get("key"))


@change
def edit_entry(form: QueryDict, character: Character) -> None:
    editing.edit(character, _number(form), form.get("was", ""), form.get("text", ""))


@change
def remove_entry(form: QueryDict, character: Character) -> None:
    editing.remove(character, _number(form))


@change
def mark_deed(form: QueryDict, character: Character) -> None:
    editing.mark_deed(character, _number(form), _is_on(form))


@change
def link_deed(form: QueryDict, character: Character) -> None:
    editing.link_deed(character, _number(form), _number(form, "trait"), _is_on(form))
