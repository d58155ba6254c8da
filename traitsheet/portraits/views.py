"""Showing and uploading a portrait."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from rules.refusals import Refusal
from traitsheet.characters import access
from traitsheet.portraits import storage


@require_safe
def own(request: HttpRequest, hero_id: str) -> HttpResponse:
    character = access.owned(request, hero_id)
    response = storage.portrait_response(character)
    if request.GET.get("v") == character.portrait_tag:
        response["Cache-Control"] = "private, max-age=31536000, immutable"
        response["Vary"] = "Cookie"
    return response


@require_POST
def upload(request: HttpRequest, hero_id: str) -> HttpResponse:
    try:
        storage.upload_portrait(request, hero_id)
    except Refusal as refusal:
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", status=422)
    return HttpResponse(status=204)
