"""What the outbox posts to. Every answer holds what happened and the panels that changed."""

from functools import partial

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST
from markupsafe import Markup

from rules.refusals import Refusal
from traitsheet.characters import access
from traitsheet.characters.changes.base import Change, RecordChange
from traitsheet.characters.models import Entry
from traitsheet.live.answers import News, Outcome, panels_answer, view_of
from traitsheet.live.forms import action_from, flat_from, own_faces
from traitsheet.live.panels import template
from traitsheet.sheet import tray
from traitsheet.sheet.context import SheetContext
from traitsheet.sheet.own_changes import changed
from traitsheet.sheet.registry import CHANGES


@require_POST
def change_hero(request: HttpRequest, hero_id: str, verb: str) -> HttpResponse:
    form = request.POST
    outcome: Outcome
    try:
        how = {
            "key": form.get("key"),
            "faces": own_faces(form),
            "like_dice_together": "like_dice_together" in form,
            "roll_the_rest": "roll_the_rest" in form,
            "offline": "offline" in form,
        }
        read = partial(_change_from, verb, form)
        with changed(request, hero_id, read, tray.without_lost_picks, **how) as done:
            character, entry = done
        outcome = _news_of(entry) if entry else None
    except Refusal as refusal:
        # Read again, since the refused change may have altered the object.
        character, outcome = access.owned(request, hero_id), refusal
    return panels_answer(SheetContext(request, character, view_of(form)), form, outcome)


def _change_from(verb: str, form: QueryDict) -> Change:
    if verb == "roll":
        return tray.action_from(form)
    if (kind := CHANGES.get(verb)) and issubclass(kind, RecordChange):
        return flat_from(kind, form)
    return action_from(verb, form)


def _news_of(entry: Entry) -> News:
    text = Markup(template("sheet/includes/news.html").render(entry=entry))
    return News(text, entry.number if entry.rolls else None)
