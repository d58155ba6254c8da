"""The read-only sheet behind a share link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from traitsheet.characters import access, rows
from traitsheet.characters.public import public_hero, shared_portrait


@require_safe
def sheet(request: HttpRequest, token: str) -> HttpResponse:
    character = access.shared(token)
    hero = public_hero(rows.load(character))
    context = {"hero": hero, "portrait": shared_portrait(character), "token": token}
    response = render(request, "shared/sheet.html", context)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
