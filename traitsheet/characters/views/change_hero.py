"""What the outbox posts to. Every answer holds what happened and the panels that changed."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from rules.refusals import Refusal
from traitsheet.characters import access, aside, portraits, store, tray
from traitsheet.characters.models import Character, Entry
from traitsheet.characters.sheet_context import SheetContext
from traitsheet.lib.numerals import whole_number
from traitsheet.lib.refusals import status_of
from traitsheet.live.forms import action_from, own_faces
from traitsheet.live.panels import template


def answer(
    sheet: SheetContext, sent: QueryDict, outcome: str = "", status: int = 200
) -> HttpResponse:
    """Between draft and play the whole page differs, so it gets no panels and must reload."""
    same_page = sent.get("phase", sheet.phase) == sheet.phase
    panels = sheet.panels.changed(sent.get("panels", "")) if same_page else ""
    headers = {"Hero-Version": sheet.character.version, "Hero-Phase": sheet.phase}
    return HttpResponse(f"{outcome}{panels}", status=status, headers=headers)


def _report(entry: Entry | None, refusal: Refusal | None = None) -> str:
    return template("characters/includes/outcome.html").render(entry=entry, refusal=refusal)


def change(apply: Callable[..., Entry | None]) -> Callable[..., HttpResponse]:
    """Make a view of a function that takes the posted form and the locked character."""

    @require_POST
    @wraps(apply)
    def view(request: HttpRequest, hero_id: str, **path: str) -> HttpResponse:
        form, status = request.POST, 200
        try:
            with access.changing(request, hero_id) as character:
                entry = apply(form, character, **path)
            outcome = _report(entry)
        except Refusal as refusal:
            character = access.owned(request, hero_id)
            outcome, status = _report(None, refusal), status_of(refusal)
        return answer(
            SheetContext(request, character, QueryDict(form.get("view"))), form, outcome, status
        )

    return view


@change
def act(form: QueryDict, character: Character, verb: str) -> Entry | None:
    action = tray.action_from(form) if verb == "roll" else action_from(verb, form)
    return store.act(character, action, key=form.get("key"), faces=own_faces(form))


def _target(form: QueryDict) -> int | None:
    """A page that had nothing to name must not take back what it has not seen."""
    return (whole_number(form.get("target")) or 0) if "target" in form else None


@change
def undo(form: QueryDict, character: Character) -> Entry:
    return store.undo(character, _target(form), key=form.get("key"))


@change
def redo(form: QueryDict, character: Character) -> Entry:
    return store.redo(character, _target(form), key=form.get("key"))


@change
def edit_notes(form: QueryDict, character: Character) -> None:
    aside.edit_notes(character, form.get("was", ""), form.get("text", ""))


@change
def share(form: QueryDict, character: Character) -> None:
    aside.share(character, replacing=form.get("replacing", ""))


@change
def show_on_link(form: QueryDict, character: Character) -> None:
    aside.show_on_link(character, form.get("extra", ""), on=form.get("on") == "true")


@change
def revoke_share(form: QueryDict, character: Character) -> None:
    aside.revoke(character)


@change
def remove_portrait(form: QueryDict, character: Character) -> None:
    portraits.remove_portrait(character)


@change
def put_reading_away(form: QueryDict, character: Character) -> None:
    aside.put_reading_away(character)
