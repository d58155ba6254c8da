"""Export, import and the portrait: the operations whose body or answer is a file."""

from hashlib import sha256
from typing import Any

from django.http import HttpResponse
from ninja import Router, Status

from rules.notation import write_hero
from rules.refusals import Refusal
from traitsheet.accounts import rates
from traitsheet.api import answers
from traitsheet.api.answers import Cards, Sheet
from traitsheet.api.core import HERO, KEY, TokenRequest
from traitsheet.api.keys import keyed
from traitsheet.characters import access, rows
from traitsheet.files import uploads
from traitsheet.files.exporting import export
from traitsheet.files.importing import checked_upload, save_upload
from traitsheet.files.markdown import to_markdown
from traitsheet.files.page import one_page
from traitsheet.files.report import whole_report
from traitsheet.journal.report import Report
from traitsheet.portraits import storage

router = Router(tags=["Files"])


def _content(*kinds: str) -> dict[str, Any]:
    other = {"type": "string", "format": "binary"}
    return {k: {"schema": {"type": "object"} if k == "application/json" else other} for k in kinds}


def file_response(kind: str) -> dict[str, Any]:
    return {"responses": {200: {"content": _content(kind)}}}


def _file_body(*kinds: str) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": _content(*kinds)}}


@router.post(
    "/heroes/import",
    response={201: Cards},
    openapi_extra={
        "parameters": [KEY],
        **_file_body("application/json", "application/zip", "text/html"),
    },
)
def import_heroes(request: TokenRequest) -> Status[Cards]:
    """Make new heroes from a hero file, a page in one file, or a zip of them: all, or none."""
    rates.count(request, "imports")
    content = request.read(uploads.most_bytes() + 1)
    with (
        keyed(request, sha256(content).hexdigest()) as key,
        checked_upload(content, request) as upload,
    ):
        ids = save_upload(upload, key, lambda: request.auth)
    made = request.auth.characters.in_bulk(ids)
    return Status(201, answers.cards(request, [made[id_] for id_ in ids if id_ in made]))


@router.get(f"{HERO}/export.json", openapi_extra=file_response("application/json"))
def export_file(request: TokenRequest, hero_id: str) -> HttpResponse:
    """The hero file, with notes, portrait and history. Its schema is at `/schema/hero-1.json`."""
    access.owned(request, hero_id)
    return HttpResponse(export(hero_id), "application/json")


@router.get(f"{HERO}/export.md", openapi_extra=file_response("text/markdown"))
def export_markdown(request: TokenRequest, hero_id: str) -> HttpResponse:
    """The hero as Markdown."""
    character = access.owned(request, hero_id)
    return HttpResponse(to_markdown(character), "text/markdown; charset=utf-8")


@router.get(f"{HERO}/export.html", openapi_extra=file_response("text/html"))
def export_page(
    request: TokenRequest,
    hero_id: str,
    growth: bool | None = None,
    reports: bool | None = None,
    mechanics: bool | None = None,
) -> HttpResponse:
    """The shared sheet as a page in one file. A choice that is left out follows the share link."""
    character = access.owned(request, hero_id)
    page = one_page(character, growth=growth, reports=reports, mechanics=mechanics)
    return HttpResponse(page, "text/html; charset=utf-8")


@router.get(f"{HERO}/report.md", openapi_extra=file_response("text/markdown"))
def read_report(
    request: TokenRequest, hero_id: str, session: str = "", mechanics: bool = True
) -> HttpResponse:
    """The play report of a `session`: `3`, `after-3` for what followed it, or the latest."""
    character = access.owned(request, hero_id)
    report = Report(character, {"session": session, "mechanics": str(int(mechanics))})
    if session and session != report.chapter.key:
        raise Refusal(f"There is no report of that session. The latest is {report.chapter.key}.")
    return HttpResponse(whole_report(rows.load(character), report), "text/markdown; charset=utf-8")


@router.get(f"{HERO}/export.txt", openapi_extra=file_response("text/plain"))
def export_text(request: TokenRequest, hero_id: str) -> HttpResponse:
    """The hero in the typed notation."""
    hero = rows.load(access.owned(request, hero_id))
    return HttpResponse(write_hero(hero), "text/plain; charset=utf-8")


@router.get(f"{HERO}/portrait", openapi_extra=file_response("image/jpeg"))
def read_portrait(request: TokenRequest, hero_id: str) -> HttpResponse:
    """The portrait, if there is one."""
    return storage.portrait_response(access.owned(request, hero_id))


@router.put(
    f"{HERO}/portrait", response=Sheet, openapi_extra=_file_body("application/octet-stream")
)
def set_portrait(request: TokenRequest, hero_id: str) -> Sheet:
    """Set the portrait. The body is the picture itself."""
    return answers.sheet(request, storage.upload_portrait(request, hero_id))
