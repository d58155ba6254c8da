"""What an open page asks every two seconds: 204 if its version stands, 205 if not, else 404."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from traitsheet.characters import access


def poll_answer(request: HttpRequest, version: object | None) -> HttpResponse:
    if version is None:
        return HttpResponse(status=404)
    unchanged = request.META.get("QUERY_STRING") == f"v={version}"
    return HttpResponse(status=204 if unchanged else 205)


@require_safe
def own(request: HttpRequest, hero_id: str) -> HttpResponse:
    return poll_answer(request, access.own_version(request, hero_id))


@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    return poll_answer(request, access.shared_version(token))
