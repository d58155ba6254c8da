"""The sheet as it stood at a level or at the end of a game session."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from traitsheet.characters import access, rows
from traitsheet.journal.growth import hero_at
from traitsheet.lib.numerals import whole_number


@require_safe
def sheet(request: HttpRequest, hero_id: str) -> HttpResponse:
    character = access.owned(request, hero_id)
    if not (found := hero_at(character, whole_number(request.GET.get("at")))):
        return redirect("growth", hero_id)
    entry, hero = found
    context = {"character": character, "entry": entry, "hero": hero, "now": rows.load(character)}
    return render(request, "sheet/past.html", context)
