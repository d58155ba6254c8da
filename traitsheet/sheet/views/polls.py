"""What an open page asks every two seconds: whether its version is still the latest."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from traitsheet.characters import access
from traitsheet.live.answers import poll_answer


@require_safe
def own(request: HttpRequest, hero_id: str) -> HttpResponse:
    return poll_answer(request, access.own_version(request, hero_id))
