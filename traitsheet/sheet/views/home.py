"""The home page, and moving heroes between its shelves."""

from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.refusals import Refusal
from traitsheet.accounts.visitors import current_player, remember
from traitsheet.characters import access, rows
from traitsheet.characters.changes.pipeline import apply_change
from traitsheet.characters.changes.shelving import Shelve
from traitsheet.characters.models import Character, Shelf, ShelfName
from traitsheet.sheet import own_changes
from traitsheet.sheet.example import example_hero

CARDS_PER_PAGE = 24


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    characters = player.characters.defer("notes", "reading") if player else Character.objects.none()
    counts = dict(characters.values_list("shelf").annotate(Count("id")))
    shelf = request.GET.get("shelf", "")
    if shelf not in counts:
        shelf = Shelf.ACTIVE.value
    on_shelf = characters.filter(shelf=shelf).order_by("-updated_at", "id")
    page = Paginator(on_shelf, CARDS_PER_PAGE).get_page(request.GET.get("page"))
    moved = request.GET.get("moved", "")
    context = {
        "player": player,
        "counts": counts,
        "shelf": shelf,
        "page": page,
        "place": _place(request),
        "cards": rows.with_heroes(list(page)),
        "moved": rows.with_heroes(list(characters.filter(id=moved))) if moved.isalnum() else [],
        "example": example_hero(),
    }
    response = render(request, "sheet/home.html", context)
    return remember(request, response) if player else response


@require_POST
def shelve(request: HttpRequest, hero_id: str, shelf: ShelfName) -> HttpResponse:
    with access.changing(request, hero_id) as character:
        apply_change(character, Shelve(shelf=shelf))
    return redirect("/" + _place(request, moved=hero_id))


@require_POST
def erase(request: HttpRequest, hero_id: str) -> HttpResponse:
    """Delete for ever a hero that is already among the deleted."""
    try:
        own_changes.erase(request, hero_id)
    except Refusal:
        raise Http404 from None
    return redirect("/" + _place(request))


def _place(request: HttpRequest, **more: str) -> str:
    """The query that keeps the visitor on the same shelf and page."""
    kept = {name: request.GET[name] for name in ("shelf", "page") if name in request.GET}
    return f"?{urlencode(kept | more)}" if kept or more else ""
