"""The read-only sheet behind a share link."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from traitsheet.characters import access, portraits, preview_card, rows
from traitsheet.characters.public import public_hero
from traitsheet.characters.sharing import Showcase
from traitsheet.characters.views.home import start_or_explain
from traitsheet.headers import compressed
from traitsheet.links import link_to

_UNLISTED = {"X-Robots-Tag": "noindex, nofollow"}


@require_safe
@compressed
def sheet(request: HttpRequest, token: str) -> HttpResponse:
    character = access.shared(token)
    showcase = Showcase(character, request.GET)
    context = {
        "hero": showcase.hero,
        "panel": showcase.panels,
        "token": token,
        "version": character.version,
        "address": link_to(request, reverse("shared", args=[token])).url,
        "numbers": preview_card.numbers(showcase.hero),
        "card_size": preview_card.SIZE,
    }
    response = render(request, "shared/sheet.html", context)
    response["X-Robots-Tag"] = _UNLISTED["X-Robots-Tag"]
    return response


@require_safe
def panels(request: HttpRequest, token: str) -> HttpResponse:
    character = access.shared(token)
    showcase = Showcase(character, QueryDict(request.GET.get("view")))
    headers = _UNLISTED | {"Hero-Version": str(character.version), "Hero-Phase": "shared"}
    return HttpResponse(showcase.panels.changed(request.GET.get("panels", "")), headers=headers)


@require_safe
def card(request: HttpRequest, token: str) -> HttpResponse:
    character = access.shared(token)
    hero, portrait = public_hero(rows.load(character)), portraits.portrait_bytes(character)
    return HttpResponse(preview_card.draw(hero, portrait), "image/jpeg", headers=_UNLISTED)


@require_POST
def copy(request: HttpRequest, token: str) -> HttpResponse:
    character = access.shared(token)
    hero, portrait = public_hero(rows.load(character)), portraits.portrait_bytes(character)
    return start_or_explain(request, hero, "Copied from a shared sheet", portrait=portrait)
