"""The home page, and moving heroes between its shelves."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.refusals import Refusal
from traitsheet.accounts.visitors import current_player, remember
from traitsheet.characters import access, rows
from traitsheet.characters.changes.pipeline import apply_change
from traitsheet.characters.changes.shelving import Shelve
from traitsheet.characters.models import ShelfName
from traitsheet.sheet import own_changes
from traitsheet.sheet.example import example_hero


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    characters = list(player.characters.order_by("-updated_at").defer("notes")) if player else []
    context = {
        "player": player,
        "cards": rows.with_heroes(characters),
        "moved": next((c for c in characters if c.id == request.GET.get("moved")), None),
        "example": example_hero(),
    }
    response = render(request, "sheet/home.html", context)
    return remember(request, response) if player else response


@require_POST
def shelve(request: HttpRequest, hero_id: str, shelf: ShelfName) -> HttpResponse:
    with access.changing(request, hero_id) as character:
        apply_change(character, Shelve(shelf=shelf))
    return redirect(f"/?moved={hero_id}")


@require_POST
def erase(request: HttpRequest, hero_id: str) -> HttpResponse:
    """Delete for ever a hero that is already among the deleted."""
    try:
        own_changes.erase(request, hero_id)
    except Refusal:
        raise Http404 from None
    return redirect("home")
