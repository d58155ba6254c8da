"""Downloads, and the import page."""

from django.http import HttpRequest, HttpResponse, JsonResponse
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
from traitsheet.files.archives import Part, file_stem, parts_of, zipped
from traitsheet.files.downloads import download
from traitsheet.files.exporting import export
from traitsheet.files.importing import checked_upload, save_upload
from traitsheet.files.markdown import to_markdown
from traitsheet.files.page import one_page
from traitsheet.files.report import whole_report
from traitsheet.journal.report import Report
from traitsheet.lib.numerals import whole_number
from traitsheet.lib.refusals import with_status


@require_safe
def hero_json(request: HttpRequest, hero_id: str) -> HttpResponse:
    name = file_stem(access.owned(request, hero_id).name)
    return download(export(hero_id), "application/json", f"{name}.json")


@require_safe
def hero_markdown(request: HttpRequest, hero_id: str) -> HttpResponse:
    character = access.owned(request, hero_id)
    content = to_markdown(character).encode()
    return download(content, "text/markdown; charset=utf-8", f"{file_stem(character.name)}.md")


@require_safe
def hero_page(request: HttpRequest, hero_id: str) -> HttpResponse:
    character = access.owned(request, hero_id)
    # As in the API, only a clear yes adds anything.
    choices = {
        name: request.GET.get(name, "").lower() in ("1", "true", "on", "yes")
        for name in ("growth", "reports", "mechanics")
        if name in request.GET
    }
    name = f"{file_stem(character.name)}.html"
    return download(one_page(character, **choices), "text/html; charset=utf-8", name)


@require_safe
def play_report(request: HttpRequest, hero_id: str) -> HttpResponse:
    character = access.owned(request, hero_id)
    report = Report(character, request.GET)
    name = f"{file_stem(character.name)}, {report.chapter.label.lower()}.md"
    text = whole_report(rows.load(character), report)
    return download(text, "text/markdown; charset=utf-8", name)


@require_safe
def all_heroes(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if not player or not (player.characters.exists() or player.tables.exists()):
        return redirect("home")
    number = whole_number(request.GET.get("part")) or 0
    if count := whole_number(request.GET.get("of")):
        part = Part(request.GET.get("first", ""), request.GET.get("stop", ""))
        return _zip(player, part, f"Traitsheet heroes {number} of {count}.zip")
    parts = parts_of(player)
    if len(parts) == 1 and not parts[0].higher_limit:
        return _zip(player, parts[0], "Traitsheet heroes.zip")
    if 1 <= number <= len(parts):
        return _zip(player, parts[number - 1], f"Traitsheet heroes {number} of {len(parts)}.zip")
    return render(request, "files/parts.html", {"parts": parts})


def _zip(player: Player, part: Part, name: str) -> HttpResponse:
    return download(zipped(player, part), "application/zip", name)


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
    if len(files) != 1:
        raise Refusal("Choose one file: a hero, or a zip of heroes.")
    key = ""

    def get_player() -> Player:
        nonlocal key
        player, key = player_or_new_guest(request)
        return player

    if (size := files[0].size or 0) > uploads.most_bytes():
        raise Refusal(uploads.too_large(size))
    with checked_upload(files[0].read(), request) as upload:
        ids = save_upload(upload, request.POST.get("key"), get_player)
    onward = redirect("hero", ids[0]) if len(ids) == 1 else redirect("home")
    return remember(request, onward, key)
