"""What the server says to an open page: after a change, when asked for panels, and to a poll."""

from typing import NamedTuple, Protocol

from django.http import HttpRequest, HttpResponse, QueryDict

from rules.refusals import Refusal
from traitsheet.lib.refusals import status_of
from traitsheet.live.panels import Panels, template


class LivePage(Protocol):
    """A page whose `version` changes when its panels may have, and `phase` when all of it has."""

    @property
    def panels(self) -> Panels: ...

    @property
    def version(self) -> int | str: ...

    @property
    def phase(self) -> str: ...


class News(NamedTuple):
    """What a change did. `roll` is the number of its history entry, if it was a roll."""

    text: str
    roll: int | None = None


Outcome = News | Refusal | None


def view_of(sent: QueryDict) -> QueryDict:
    """What the player has chosen on the page that is not stored, such as a form to preview."""
    return QueryDict(sent.get("view"))


def panels_answer(page: LivePage, sent: QueryDict, outcome: Outcome = None) -> HttpResponse:
    """The outcome, and those of the panels listed in `sent` that have changed."""
    # A page of another phase reloads, so it needs no panels.
    same_phase = sent.get("phase", page.phase) == page.phase
    panels = page.panels.changed(sent.get("panels", "")) if same_phase else ""
    return _answer(outcome, panels, page.version, page.phase)


def closing_answer(phase: str, outcome: Outcome) -> HttpResponse:
    """The outcome alone, after a change that has ended the visitor's access to the page."""
    return _answer(outcome, "", "", phase)


def poll_answer(request: HttpRequest, version: object | None) -> HttpResponse:
    """204 if the page's version is still the latest, 205 if not, and 404 if there is none."""
    if version is None:
        return HttpResponse(status=404)
    unchanged = request.META.get("QUERY_STRING") == f"v={version}"
    return HttpResponse(status=204 if unchanged else 205)


def version_headers(version: int | str, phase: str) -> dict[str, int | str]:
    """The page's scripts show no answer that lacks these."""
    return {"Hero-Version": version, "Hero-Phase": phase}


def _answer(outcome: Outcome, panels: str, version: int | str, phase: str) -> HttpResponse:
    refusal = outcome if isinstance(outcome, Refusal) else None
    head = template("live/outcome.html").render(refusal=refusal, news=outcome) if outcome else ""
    return HttpResponse(
        head + panels,
        status=status_of(refusal) if refusal else 200,
        headers=version_headers(version, phase),
    )
