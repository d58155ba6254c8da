"""The pages of the story that come before its live tail."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from traitsheet.characters import access
from traitsheet.journal import story
from traitsheet.live.answers import version_headers
from traitsheet.live.panels import template
from traitsheet.sheet.context import SheetContext


@require_safe
@gzip_page
def page(request: HttpRequest, hero_id: str) -> HttpResponse:
    sheet = SheetContext(request, access.owned(request, hero_id), request.GET)
    start = sheet.number("start")
    before = sheet.number("before") or sheet.character.version + 1
    found = story.page(sheet.character, start, before)
    drawn = template("journal/includes/story_page.html")
    html = drawn.render(sheet.panels.context, story=found, wanted=start)
    return HttpResponse(html, headers=version_headers(sheet.version, sheet.phase))
