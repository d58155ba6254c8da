"""Gives the visitor a new hero, and opens it. A repeat of the same form opens the same hero."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods, require_POST

from rules.parts.house_rules import PRESETS, HouseRules
from rules.refusals import Refusal
from rules.story.heirs import Bequest
from traitsheet.accounts import rates
from traitsheet.accounts.visitors import player_or_new_guest, remember
from traitsheet.characters import access, lineage, rows
from traitsheet.journal.roster import roster_of
from traitsheet.lib.error_pages import error_page
from traitsheet.lib.numerals import whole_number
from traitsheet.lib.refusals import with_status
from traitsheet.sheet import new_heroes
from traitsheet.sheet.new_heroes import StartingHero


def _start(request: HttpRequest, starting: StartingHero) -> HttpResponse:
    rates.count(request, "new heroes")
    with transaction.atomic():
        player, key = player_or_new_guest(request)
        character = starting.give_to(player, request.POST.get("key"))
    return remember(request, redirect("hero", character.id), key)


def _start_or_explain(request: HttpRequest, starting: StartingHero) -> HttpResponse:
    try:
        return _start(request, starting)
    except Refusal as refusal:
        return with_status(error_page(request, 422, "The hero was not made", str(refusal)), refusal)


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    return _start_or_explain(request, new_heroes.empty(HouseRules()))


@require_POST
def random_one(request: HttpRequest) -> HttpResponse:
    """Under a `preset`, or the house rules of one of the visitor's heroes."""
    if hero_id := request.POST.get("rules_of"):
        rules = rows.load(access.owned(request, slugify(hero_id))).rules
    elif (preset := request.POST.get("preset", "standard")) in PRESETS:
        rules = PRESETS[preset]
    else:
        advice = f"The house rules must be one of these: {', '.join(PRESETS)}."
        return error_page(request, 422, "The hero was not made", advice)
    return _start_or_explain(request, new_heroes.drawn_at_random(rules))


@require_http_methods(["GET", "HEAD", "POST"])
def paste(request: HttpRequest) -> HttpResponse:
    text = request.POST.get("text", "")
    if request.method != "POST":
        return render(request, "sheet/paste.html", {"text": "", "error": ""})
    try:
        return _start(request, new_heroes.from_text(text))
    except Refusal as refusal:
        page = render(request, "sheet/paste.html", {"text": text, "error": str(refusal)})
        return with_status(page, refusal)


@require_POST
def duplicate(request: HttpRequest, hero_id: str) -> HttpResponse:
    original = access.owned(request, hero_id)
    at = (whole_number(request.POST["at"]) or 0) if "at" in request.POST else None
    try:
        copy = new_heroes.duplicate(original, at)
    except Refusal as refusal:
        return error_page(request, 422, "The hero was not copied", str(refusal))
    return _start_or_explain(request, copy)


@require_http_methods(["GET", "HEAD", "POST"])
def successor(request: HttpRequest, hero_id: str) -> HttpResponse:
    """Asks what is to pass on, and begins the hero who comes next."""
    character = access.owned(request, hero_id)
    if request.method == "POST":
        bequest = Bequest(**{name: name in request.POST for name in Bequest.model_fields})
        return _start_or_explain(request, new_heroes.successor(character, bequest))
    context = {
        "character": character,
        "hero": rows.load(character),
        "kin": lineage.kin_of(character),
        "roster": roster_of(character.id, character.roster_tag),
    }
    return render(request, "sheet/successor.html", context)


@require_POST
def copy_shared(request: HttpRequest, token: str) -> HttpResponse:
    return _start_or_explain(request, new_heroes.from_shared(access.shared(token)))
