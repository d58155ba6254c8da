"""The read-only sheet behind a share link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from traitsheet.characters import access, rows
from traitsheet.lib.htmx import HtmxRequest
from traitsheet.lib.links import link_to
from traitsheet.live.answers import panels_answer, poll_answer, view_of
from traitsheet.live.partials import chosen_view, partial
from traitsheet.portraits import storage
from traitsheet.sharing import preview_card
from traitsheet.sharing.context import SharedContext
from traitsheet.sharing.public import public_hero, shared_portrait


@require_safe
@gzip_page
def sheet(request: HtmxRequest, token: str) -> HttpResponse:
    character = access.shared(token)
    shared = SharedContext(character, chosen_view(request))
    if request.htmx:
        return partial(request, shared)
    context = {
        "hero": shared.hero,
        "panel": shared.panels,
        "token": token,
        "version": character.version,
        "address": link_to(request, reverse("shared", args=[token])).url,
        "numbers": preview_card.numbers(shared.hero),
        "card_size": preview_card.SIZE,
    }
    return render(request, "sharing/sheet.html", context)


@require_safe
def panels(request: HttpRequest, token: str) -> HttpResponse:
    return panels_answer(SharedContext(access.shared(token), view_of(request.GET)), request.GET)


@require_safe
def card(request: HttpRequest, token: str) -> HttpResponse:
    character = access.shared(token)
    hero, portrait = public_hero(rows.load(character)), storage.portrait_bytes(character)
    return HttpResponse(preview_card.draw(hero, portrait), "image/jpeg")


@require_safe
def poll(request: HttpRequest, token: str) -> HttpResponse:
    return poll_answer(request, access.shared_version(token))


@require_safe
def portrait(request: HttpRequest, token: str) -> HttpResponse:
    """Never cached, so that it goes when the link does."""
    return storage.portrait_response(access.shared(token))


@require_safe
def printed(request: HttpRequest, token: str) -> HttpResponse:
    character = access.shared(token)
    context = {
        "hero": public_hero(rows.load(character)),
        "portrait": shared_portrait(character),
        "back": reverse("shared", args=[token]),
    }
    return render(request, "sharing/print/hero.html", context)
