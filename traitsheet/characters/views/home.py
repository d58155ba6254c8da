"""The home page, and the ways that a hero comes to be on it and leaves it."""

import random
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from rules.hero import Hero
from rules.house_rules import HouseRules
from rules.ideas import random_hero
from rules.notation import read_hero
from rules.refusals import Refusal
from traitsheet.accounts import rates
from traitsheet.accounts.visitors import current_player, player_or_new_guest, remember
from traitsheet.characters import access, aside, portraits, rows, store
from traitsheet.characters.copies import copy_of
from traitsheet.characters.example import example_hero
from traitsheet.characters.forms import whole_number
from traitsheet.characters.models import Shelf
from traitsheet.errors import error_page
from traitsheet.refusals import with_status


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
    response = render(request, "home.html", context)
    return remember(request, response) if player else response


def start(
    request: HttpRequest, hero: Hero, summary: str, portrait: bytes | None = None, **aside: Any
) -> HttpResponse:
    """Give the visitor this hero, and open it. A repeat of the same form opens the same hero."""
    rates.count(request, "new heroes")
    with transaction.atomic():
        player, key = player_or_new_guest(request)
        character = store.create(player, hero, summary, key=request.POST.get("key"), **aside)
        if portrait and not character.portrait_tag:
            portraits.keep_shrunk(character, portrait)
    return remember(request, redirect("hero", character.id), key)


def start_or_explain(request: HttpRequest, hero: Hero, summary: str, **aside: Any) -> HttpResponse:
    try:
        return start(request, hero, summary, **aside)
    except Refusal as refusal:
        return with_status(error_page(request, 422, "The hero was not made", str(refusal)), refusal)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    return start_or_explain(request, Hero(), "Started a new hero")


@require_POST
def random_one(request: HttpRequest) -> HttpResponse:
    hero = random_hero(HouseRules(), random.Random())
    return start_or_explain(request, hero, "Drew a random hero")


@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    text = request.POST.get("text", "")
    if request.method != "POST":
        return render(request, "paste.html", {"text": "", "error": ""})
    try:
        reading = read_hero(text)
        report = reading.model_dump(mode="json", include={"lines", "remarks"})
        summary = "Read a pasted hero"
        return start(request, reading.hero, summary, notes=reading.notes, reading=report)
    except Refusal as refusal:
        page = render(request, "paste.html", {"text": text, "error": str(refusal)})
        return with_status(page, refusal)


@require_POST
def duplicate(request: HttpRequest, hero_id: str) -> HttpResponse:
    original = access.owned(request, hero_id)
    at = (whole_number(request.POST["at"]) or 0) if "at" in request.POST else None
    try:
        copy, summary = copy_of(original, at)
    except Refusal as refusal:
        return error_page(request, 422, "The hero was not copied", str(refusal))
    portrait = portraits.portrait_bytes(original)
    return start_or_explain(request, copy, summary, portrait=portrait, notes=original.notes)


@require_POST
def shelve(request: HttpRequest, hero_id: str, shelf: Shelf) -> HttpResponse:
    with access.changing(request, hero_id) as character:
        aside.shelve(character, shelf)
    return redirect(f"/?moved={hero_id}")


@require_POST
def erase(request: HttpRequest, hero_id: str) -> HttpResponse:
    """Delete for ever a hero that is already among the deleted."""
    with access.changing(request, hero_id) as character:
        if character.shelf != Shelf.DELETED:
            raise Http404
        character.delete()
    return redirect("home")
