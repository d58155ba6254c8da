"""The owner's pages of one hero."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from traitsheet.accounts.visitors import remember
from traitsheet.characters import access, lineage
from traitsheet.lib.htmx import HtmxRequest
from traitsheet.live.answers import panels_answer, version_headers, view_of
from traitsheet.live.panels import template
from traitsheet.live.partials import chosen_view, partial
from traitsheet.sheet.context import SheetContext


def _page(request: HtmxRequest, sheet: SheetContext, name: str) -> HttpResponse:
    context = sheet.panels.context | {"panel": sheet.panels, "page": name}
    if request.htmx and name == "sheet" and request.GET.get("pane") == "fight":
        html = template("sheet/includes/fight_pane.html").render(context)
        return HttpResponse(html, headers=version_headers(sheet.version, sheet.phase))
    if request.htmx:
        return partial(request, sheet)
    if name == "journal":
        # Not for a panel: the hero's version does not follow what becomes of the others.
        context["kin"] = lineage.kin_of(sheet.character)
    return remember(request, render(request, f"sheet/{name}.html", context))


@require_safe
@gzip_page
def hero(request: HtmxRequest, hero_id: str) -> HttpResponse:
    sheet = SheetContext(request, access.owned(request, hero_id), chosen_view(request))
    return _page(request, sheet, "sheet" if sheet.hero.in_play else "builder")


@require_safe
@gzip_page
def tab(request: HtmxRequest, hero_id: str, name: str, for_drafts: bool = False) -> HttpResponse:
    sheet = SheetContext(request, access.owned(request, hero_id), chosen_view(request))
    if not sheet.hero.in_play and not for_drafts:
        return redirect("hero", hero_id)
    return _page(request, sheet, name)


@require_safe
def gear(request: HttpRequest, hero_id: str) -> HttpResponse:
    access.owned(request, hero_id)
    return redirect(f"{reverse('hero', args=[hero_id])}#gear")


@require_safe
def panels(request: HttpRequest, hero_id: str) -> HttpResponse:
    sheet = SheetContext(request, access.owned(request, hero_id), view_of(request.GET))
    return panels_answer(sheet, request.GET)
