"""Downloads, and the import page."""

import io
from tempfile import TemporaryFile

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from rules.refusals import Refusal
from traitsheet.accounts import rates
from traitsheet.accounts.models import Player
from traitsheet.accounts.visitors import (
    current_player,
    player_or_new_guest,
    refuse_without_account,
    remember,
)
from traitsheet.characters import access, rows
from traitsheet.files import format, uploads
from traitsheet.files.archives import Part, file_stem, parts_of, write_zip
from traitsheet.files.downloads import download
from traitsheet.files.exporting import export
from traitsheet.files.importing import checked_upload, restore
from traitsheet.files.markdown import to_markdown
from traitsheet.files.report_file import report_file
from traitsheet.journal.report import Report
from traitsheet.lib.numerals import whole_number
from traitsheet.lib.refusals import with_status


@require_safe
def hero_json(request: HttpRequest, hero_id: str) -> HttpResponseBase:
    name = file_stem(access.owned(request, hero_id).name)
    return download(export(hero_id), "application/json", f"{name}.json")


@require_safe
def hero_markdown(request: HttpRequest, hero_id: str) -> HttpResponseBase:
    character = access.owned(request, hero_id)
    file = io.BytesIO(to_markdown(character).encode())
    return download(file, "text/markdown; charset=utf-8", f"{file_stem(character.name)}.md")


@require_safe
def play_report(request: HttpRequest, hero_id: str) -> HttpResponseBase:
    character = access.owned(request, hero_id)
    report = Report(character, request.GET)
    file = report_file(rows.load(character), report)
    name = f"{file_stem(character.name)}, {report.chapter.title.lower()}.md"
    return download(file, "text/markdown; charset=utf-8", name)


@require_safe
def all_heroes(request: HttpRequest) -> HttpResponseBase:
    player = current_player(request)
    if not player or not (player.characters.exists() or player.tables.exists()):
        return redirect("home")
    number = whole_number(request.GET.get("part")) or 0
    if count := whole_number(request.GET.get("of")):
        part = Part(request.GET.get("first", ""), request.GET.get("stop", ""))
        return _zip(player, part, f"Traitsheet heroes {number} of {count}.zip")
    parts = parts_of(player)
    if len(parts) == 1:
        return _zip(player, parts[0], "Traitsheet heroes.zip")
    if 1 <= number <= len(parts):
        return _zip(player, parts[number - 1], f"Traitsheet heroes {number} of {len(parts)}.zip")
    context = {"parts": parts, "megabytes": uploads.most_bytes() // format.MEGABYTE}
    return render(request, "files/parts.html", context)


def _zip(player: Player, part: Part, name: str) -> HttpResponseBase:
    file = TemporaryFile()  # noqa: SIM115 (the download closes it)
    write_zip(player, part, file)
    return download(file, "application/zip", name)


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(format.schema(), json_dumps_params={"indent": 2})


@require_http_methods(["GET", "HEAD", "POST"])
def import_heroes(request: HttpRequest) -> HttpResponse:
    context = {"most_bytes": uploads.most_bytes(), "too_large": uploads.too_large(), "error": ""}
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
    files = request.FILES.getlist("file")
    if len(files) != 1 or files[0].file is None:
        raise Refusal("Choose one file: a hero, or a zip of heroes.")
    key = ""

    def hold() -> Player:
        nonlocal key
        player, key = player_or_new_guest(request)
        return player

    with checked_upload(files[0].file, request) as upload:
        ids = restore(upload, request.POST.get("key"), current_player(request), hold)
    onward = redirect("hero", ids[0]) if len(ids) == 1 else redirect("home")
    return remember(request, onward, key)
