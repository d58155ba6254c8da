"""Downloads, and the import page."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_http_methods, require_safe

from rules.refusals import Refusal
from traitsheet.accounts import rates
from traitsheet.accounts.visitors import (
    current_player,
    player_or_new_guest,
    refuse_without_account,
    remember,
)
from traitsheet.characters import access
from traitsheet.files import format
from traitsheet.files.archives import file_stem, zips_of
from traitsheet.files.exporting import export, to_bytes
from traitsheet.files.importing import read_upload, restore
from traitsheet.files.markdown import to_markdown
from traitsheet.lib.error_pages import error_page
from traitsheet.lib.numerals import whole_number
from traitsheet.lib.refusals import with_status


def _download(content: bytes | str, content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=content_type, headers=headers)


@require_safe
def hero_json(request: HttpRequest, hero_id: str) -> HttpResponse:
    character = access.owned(request, hero_id)
    try:
        document = export(character)
    except Refusal as refusal:
        return error_page(request, 422, "The hero was not exported", str(refusal))
    remark = " (oldest history cut)" if document.get("shortened") else ""
    name = f"{file_stem(character.name)}{remark}.json"
    return _download(to_bytes(document), "application/json", name)


@require_safe
def hero_markdown(request: HttpRequest, hero_id: str) -> HttpResponse:
    character = access.owned(request, hero_id)
    name = f"{file_stem(character.name)}.md"
    return _download(to_markdown(character), "text/markdown; charset=utf-8", name)


@require_safe
def all_heroes(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if not player or not player.characters.exists():
        return redirect("home")
    try:
        zips = list(zips_of(player))
    except Refusal as refusal:
        return error_page(request, 422, "The heroes were not exported", str(refusal))
    if len(zips) == 1:
        return _download(zips[0], "application/zip", "Traitsheet heroes.zip")
    part = whole_number(request.GET.get("part")) or 0
    if not 1 <= part <= len(zips):
        return render(request, "files/parts.html", {"count": len(zips)})
    name = f"Traitsheet heroes {part} of {len(zips)}.zip"
    return _download(zips[part - 1], "application/zip", name)


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(format.schema(), json_dumps_params={"indent": 2})


@require_http_methods(["GET", "HEAD", "POST"])
def import_heroes(request: HttpRequest) -> HttpResponse:
    context = {"format": format, "error": ""}
    if request.method != "POST":
        return render(request, "files/import.html", context)
    try:
        return _import(request)
    except Refusal as refusal:
        context["error"] = f"{refusal} Nothing was imported."
        return with_status(render(request, "files/import.html", context), refusal)


def _import(request: HttpRequest) -> HttpResponse:
    refuse_without_account(request)
    rates.count(request, "imports")
    uploads = request.FILES.getlist("file")
    if len(uploads) != 1 or uploads[0].file is None:
        raise Refusal("Choose one file: a hero, or a zip of heroes.")
    found = read_upload(uploads[0].file)
    rates.count(request, "new heroes", len(found))
    with transaction.atomic():
        player, key = player_or_new_guest(request)
        first, *others = restore(player, found, request.POST.get("key"))
    onward = redirect("home") if others else redirect("hero", first.id)
    return remember(request, onward, key)
