"""The owner's pages of one hero."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from traitsheet.accounts.visitors import remember
from traitsheet.characters import access
from traitsheet.characters.desk import Desk
from traitsheet.characters.views.changes import answer
from traitsheet.compression import compressed


def _page(request: HttpRequest, desk: Desk, name: str) -> HttpResponse:
    context = desk.panels.context | {"panel": desk.panels, "page": name}
    return remember(request, render(request, f"hero/{name}.html", context))


@require_safe
@compressed
def hero(request: HttpRequest, hero_id: str) -> HttpResponse:
    desk = Desk(request, access.owned(request, hero_id), request.GET)
    return _page(request, desk, "sheet" if desk.hero.in_play else "builder")


@require_safe
@compressed
def tab(request: HttpRequest, hero_id: str, name: str, for_drafts: bool = False) -> HttpResponse:
    desk = Desk(request, access.owned(request, hero_id), request.GET)
    if not desk.hero.in_play and not for_drafts:
        return redirect("hero", hero_id)
    return _page(request, desk, name)


@require_safe
def panels(request: HttpRequest, hero_id: str) -> HttpResponse:
    desk = Desk(request, access.owned(request, hero_id), QueryDict(request.GET.get("view")))
    return answer(desk, request.GET)
