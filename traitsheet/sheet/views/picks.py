"""What each pick would come to, fetched ahead so that a tap need not wait for it."""

from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from traitsheet.characters import access
from traitsheet.live.answers import version_headers
from traitsheet.live.panels import template
from traitsheet.sheet import tray
from traitsheet.sheet.context import SheetContext


@require_safe
@gzip_page
def next_picks(request: HttpRequest, hero_id: str) -> HttpResponse:
    """The query is the tray's form. The answer has the tray's line, as it is and after each tap."""
    sheet = SheetContext(request, access.owned(request, hero_id), QueryDict())
    form, line = request.GET.urlencode(), template("sheet/includes/tray_line.html")
    after_taps = {
        f"part={pick.part}&side={pick.side}": line.render(tray=after)
        for pick, after in tray.next_picks(sheet.hero, form, sheet.fight)
    }
    untouched = line.render(tray=tray.preview(sheet.hero, form, sheet.fight))
    headers = version_headers(sheet.version, sheet.phase)
    return JsonResponse({"line": untouched, "taps": after_taps}, headers=headers)
