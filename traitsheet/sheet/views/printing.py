"""The sheet as it is printed: the owner's, and a blank one."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from traitsheet.characters import access
from traitsheet.sheet.context import SheetContext


@require_safe
def own(request: HttpRequest, hero_id: str) -> HttpResponse:
    character = access.owned(request, hero_id)
    sheet = SheetContext(request, character, QueryDict())
    context = {
        "hero": sheet.hero,
        "version": sheet.version,
        "portrait": character.portrait_url,
        "back": reverse("hero", args=[hero_id]),
    }
    return render(request, "sharing/print/hero.html", context)


@require_safe
def blank(request: HttpRequest) -> HttpResponse:
    return render(request, "sharing/print/blank.html")
