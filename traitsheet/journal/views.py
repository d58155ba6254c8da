"""How a table that is being typed would be read. It is posted, being too long for an address."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from rules.refusals import Refusal, refusing_invalid
from rules.tables.account import Choices, Reading
from traitsheet.characters import access
from traitsheet.journal.own_tables import TableChoices
from traitsheet.live.answers import version_headers
from traitsheet.live.panels import template


@require_POST
def table_reading(request: HttpRequest, hero_id: str) -> HttpResponse:
    character = access.owned(request, hero_id)
    text = request.POST.get("text", "").encode(errors="replace").decode()
    chosen = {name: request.POST.get(name) or None for name in Choices._fields}
    try:
        with refusing_invalid():
            reading = TableChoices.model_validate(chosen).read(text)
    except Refusal as why:
        reading = Reading.refused(str(why))
    html = template("journal/includes/table_reading.html").render(reading=reading)
    return HttpResponse(html, headers=version_headers(character.version, ""))
