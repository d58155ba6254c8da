"""The read-only sheet behind a share link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from traitsheet.characters import access, rows
from traitsheet.characters.public import public_hero


@require_safe
def sheet(request: HttpRequest, token: str) -> HttpResponse:
    hero = public_hero(rows.load(access.shared(token)))
    response = render(request, "shared/sheet.html", {"hero": hero})
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
