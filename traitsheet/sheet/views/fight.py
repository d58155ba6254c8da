"""The parts of the Fight pane that are fetched by themselves, so that no tap waits for them.

The forecast is no panel: `fight.js` asks for it while it is in sight.
"""

from dataclasses import replace
from zlib import crc32

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from rules.fights.forecast import forecast as chance_of_winning
from rules.fights.keeping_companions import UNNAMED
from rules.fights.shared import NO_FORECAST
from rules.fights.stat_lines import read_stat_blocks
from rules.fights.stat_reading import Figure, FoeReading
from rules.refusals import Refusal
from traitsheet.characters import access
from traitsheet.live.answers import version_headers
from traitsheet.live.panels import template
from traitsheet.sheet import tray
from traitsheet.sheet.context import SheetContext


def _sheet(request: HttpRequest, hero_id: str) -> SheetContext:
    return SheetContext(request, access.owned(request, hero_id), QueryDict())


def _part(sheet: SheetContext, name: str, **context: object) -> HttpResponse:
    html = template(f"sheet/fight/{name}.html").render(sheet=sheet, **context)
    return HttpResponse(html, headers=version_headers(sheet.version, sheet.phase))


@require_safe
def forecast(request: HttpRequest, hero_id: str) -> HttpResponse:
    """The query is the tray's form. With no fight, the same place offers foes."""
    sheet = _sheet(request, hero_id)
    if not sheet.fight:
        return _part(sheet, "offers", place="pane")
    if not sheet.hero.fight:
        return _part(sheet, "forecast", problem=NO_FORECAST)
    try:
        plan = tray.round_from(request.GET)
        win = chance_of_winning(sheet.hero, sheet.fight, plan, plan.target)
    except Refusal as refusal:
        return _part(sheet, "forecast", problem=str(refusal))
    return _part(sheet, "forecast", problem="", win=win)


def _as_a_companion(reading: FoeReading) -> FoeReading:
    name = reading.name
    return (
        replace(reading, name=Figure(UNNAMED, name.how, name.why))
        if name.text == "Foe"
        else reading
    )


def filled_forms(query: QueryDict) -> str:
    """The small form for each foe of the query's `line`, for the field at its `place`."""
    line = query.get("line", "")
    try:
        readings, problem = read_stat_blocks(line) if line.strip() else (), ""
    except Refusal as refusal:
        readings, problem = (), str(refusal)
    place = query.get("place", "pane")
    # A person who becomes a companion has a name already.
    is_named = place.startswith("person-")
    if is_companion := is_named or place == "companion":
        readings = tuple(map(_as_a_companion, readings))
    return template("sheet/fight/reading.html").render(
        place=place,
        is_named=is_named,
        unnamed=UNNAMED if is_companion else "Foe",
        line=line,
        readings=readings,
        problem=problem,
        checksum=lambda text: crc32(text.encode()),
    )


@require_safe
def reading(request: HttpRequest, hero_id: str) -> HttpResponse:
    sheet = _sheet(request, hero_id)
    headers = version_headers(sheet.version, sheet.phase)
    return HttpResponse(filled_forms(request.GET), headers=headers)
