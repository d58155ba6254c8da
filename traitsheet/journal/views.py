"""How a table that is being typed would be read. It is posted, being too long for an address."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from rules.tables.reading import read_table
from traitsheet.characters import access
from traitsheet.live.answers import version_headers
from traitsheet.live.panels import template


@require_POST
def table_reading(request: HttpRequest, hero_id: str) -> HttpResponse:
    character = access.owned(request, hero_id)
    text = request.POST.get("text", "").encode(errors="replace").decode()
    html = template("journal/includes/table_reading.html").render(reading=read_table(text))
    return HttpResponse(html, headers=version_headers(character.version, ""))
