"""Export, import and the portrait: the operations whose body or answer is a file."""

from tempfile import TemporaryFile
from typing import Any

from django.http import Http404, HttpResponse
from ninja import Router, Status

from rules.notation import write_hero
from traitsheet.accounts import rates
from traitsheet.api import answers
from traitsheet.api.answers import Cards, Sheet
from traitsheet.api.core import HERO, KEY, Call, key_of
from traitsheet.characters import access, pictures, portraits, rows
from traitsheet.files.exporting import export, to_bytes
from traitsheet.files.format import MEGABYTE, ZIP_BYTES
from traitsheet.files.importing import read_upload, restore
from traitsheet.files.markdown import to_markdown

router = Router(tags=["Files"])


def _content(*kinds: str) -> dict[str, Any]:
    other = {"type": "string", "format": "binary"}
    return {k: {"schema": {"type": "object"} if k == "application/json" else other} for k in kinds}


def gives(kind: str) -> dict[str, Any]:
    return {"responses": {200: {"content": _content(kind)}}}


def _takes(*kinds: str) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": _content(*kinds)}}


@router.post(
    "/heroes/import",
    response={201: Cards},
    openapi_extra={"parameters": [KEY], **_takes("application/json", "application/zip")},
)
def import_heroes(request: Call) -> Status[Cards]:
    """Make new heroes from a hero file, or a zip of them: all, or none."""
    rates.count(request, "imports")
    with TemporaryFile() as upload:
        while upload.tell() <= ZIP_BYTES and (chunk := request.read(MEGABYTE)):
            upload.write(chunk)
        found = read_upload(upload)
    rates.count(request, "new heroes", len(found))
    return Status(201, answers.cards(request, restore(request.auth, found, key_of(request))))


@router.get(f"{HERO}/export.json", openapi_extra=gives("application/json"))
def export_file(request: Call, hero_id: str) -> HttpResponse:
    """The hero file, with notes, portrait and history. Its schema is at `/schema/hero-1.json`."""
    document = export(access.owned_by(request.auth, hero_id))
    return HttpResponse(to_bytes(document), "application/json")


@router.get(f"{HERO}/export.md", openapi_extra=gives("text/markdown"))
def export_markdown(request: Call, hero_id: str) -> HttpResponse:
    """The hero as Markdown."""
    character = access.owned_by(request.auth, hero_id)
    return HttpResponse(to_markdown(character), "text/markdown; charset=utf-8")


@router.get(f"{HERO}/export.txt", openapi_extra=gives("text/plain"))
def export_text(request: Call, hero_id: str) -> HttpResponse:
    """The hero in the typed notation."""
    hero = rows.load(access.owned_by(request.auth, hero_id))
    return HttpResponse(write_hero(hero), "text/plain; charset=utf-8")


@router.get(f"{HERO}/portrait", openapi_extra=gives("image/jpeg"))
def read_portrait(request: Call, hero_id: str) -> HttpResponse:
    """The portrait, if there is one."""
    if image := portraits.portrait_bytes(access.owned_by(request.auth, hero_id)):
        return HttpResponse(image, "image/jpeg")
    raise Http404


@router.put(f"{HERO}/portrait", response=Sheet, openapi_extra=_takes("application/octet-stream"))
def set_portrait(request: Call, hero_id: str) -> Sheet:
    """Set the portrait. The body is the picture itself."""
    access.owned_by(request.auth, hero_id)
    # Before the lock is taken: on SQLite, every writer would wait for the decoding.
    image = pictures.shrink(request.read(pictures.MOST_BYTES + 1))
    with access.changing_by(request.auth, hero_id) as character:
        portraits.keep_shrunk(character, image)
    return answers.sheet(request, character)
