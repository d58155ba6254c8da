"""Showing and uploading a portrait. Whoever may see the hero may see the picture."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST, require_safe

from rules.refusals import Refusal
from traitsheet.characters import access, pictures, portraits
from traitsheet.characters.models import Character


def _picture(character: Character) -> HttpResponse:
    image = portraits.portrait_bytes(character)
    if image is None:
        raise Http404
    return HttpResponse(image, "image/jpeg")


@require_safe
def own(request: HttpRequest, hero_id: str) -> HttpResponse:
    character = access.owned(request, hero_id)
    response = _picture(character)
    if request.GET.get("v") == character.portrait_tag:
        response["Cache-Control"] = "private, max-age=31536000, immutable"
        response["Vary"] = "Cookie"
    return response


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    """Never cached, so that it goes when the link does."""
    return _picture(access.shared(token))


@require_POST
def upload(request: HttpRequest, hero_id: str) -> HttpResponse:
    """The body is the file itself, so no more than the limit is ever read."""
    access.owned(request, hero_id)
    try:
        # Before the lock is taken: on SQLite, every writer would wait for the decoding.
        image = pictures.shrink(request.read(pictures.MOST_BYTES + 1))
    except Refusal as refusal:
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", status=422)
    with access.changing(request, hero_id) as character:
        portraits.keep_shrunk(character, image)
    return HttpResponse(status=204)
