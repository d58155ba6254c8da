"""What the outbox posts to. Every answer holds what happened and the panels that changed."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.html import format_html
from django.utils.text import capfirst
from django.views.decorators.http import require_POST

from rules.refusals import Clash, Refusal
from traitsheet.characters import access, aside, store
from traitsheet.characters.desk import Desk
from traitsheet.characters.forms import action_from, whole_number
from traitsheet.characters.models import Character, Entry


def answer(desk: Desk, sent: QueryDict, outcome: str = "", status: int = 200) -> HttpResponse:
    """Between draft and play the whole page differs, so it gets no panels and must reload."""
    same_page = sent.get("phase", desk.phase) == desk.phase
    panels = desk.panels.changed(sent.get("panels", "")) if same_page else ""
    headers = {"Hero-Version": desk.character.version, "Hero-Phase": desk.phase}
    return HttpResponse(f"{outcome}{panels}", status=status, headers=headers)


def _report(entry: Entry) -> str:
    return format_html("<p>{}.\n{}</p>", entry.summary.rstrip("."), capfirst(entry.detail))


def change(apply: Callable[..., Entry | None]) -> Callable[..., HttpResponse]:
    """Make a view of a function that takes the posted form and the locked character."""

    @require_POST
    @wraps(apply)
    def view(request: HttpRequest, hero_id: str, **path: str) -> HttpResponse:
        form, status = request.POST, 200
        try:
            with access.changing(request, hero_id) as character:
                entry = apply(form, character, **path)
            outcome = _report(entry) if entry else ""
        except Refusal as refusal:
            character = access.owned(request, hero_id)
            saved, status = (refusal.saved, 409) if isinstance(refusal, Clash) else ("", 422)
            outcome = format_html('<p data-saved="{}">{}</p>', saved, refusal)
        return answer(Desk(request, character, QueryDict(form.get("view"))), form, outcome, status)

    return view


@change
def act(form: QueryDict, character: Character, verb: str) -> Entry | None:
    return store.act(character, action_from(verb, form), key=form.get("key"))


@change
def undo(form: QueryDict, character: Character) -> Entry:
    return store.undo(character, whole_number(form.get("target")), key=form.get("key"))


@change
def redo(form: QueryDict, character: Character) -> Entry:
    return store.redo(character, whole_number(form.get("target")), key=form.get("key"))


@change
def edit_notes(form: QueryDict, character: Character) -> None:
    aside.edit_notes(character, form.get("was", ""), form.get("text", ""))


@change
def share(form: QueryDict, character: Character) -> None:
    aside.share(character, replacing=form.get("replacing", ""))


@change
def revoke_share(form: QueryDict, character: Character) -> None:
    aside.revoke(character)


@change
def put_reading_away(form: QueryDict, character: Character) -> None:
    aside.put_reading_away(character)
