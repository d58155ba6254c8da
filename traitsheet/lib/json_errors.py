"""The one shape of every error under /api/."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse

from rules.dice import DiceNeeded
from rules.refusals import Clash, Refusal
from traitsheet.lib.refusals import TooMany, with_status

# By status: the code, and the words for when there are no better ones.
ERRORS = {
    400: ("unreadable", "The request could not be read: it is not JSON, or it is too large."),
    401: ("no_token", "Send a token from /tokens/ in the header Authorization: Bearer TOKEN."),
    404: ("not_found", "There is no such address, or no such hero or party among yours."),
    405: ("wrong_method", "This address does not take that method."),
    409: ("clash", "The text has changed since it was read."),
    411: ("no_length", "Send the body whole, with a Content-Length header."),
    422: ("refused", "The request breaks a rule or a limit."),
    428: ("dice_needed", "The faces given have run out."),
    429: ("too_many", "Wait for the seconds in the Retry-After header, then try again."),
    500: ("server_error", "The fault is ours. Try again with the same Idempotency-Key."),
    502: ("discord_failed", "Discord could not be reached, or did not take the post."),
    503: ("unavailable", "The database is away, busy or full. Try again with the same key."),
}

_Handler = Callable[[HttpRequest], HttpResponse]


def is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def error(status: int, message: str = "", **more: Any) -> JsonResponse:
    code, usual = ERRORS[status]
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    body = {"error": {"code": code, "message": message or usual, **more}}
    return JsonResponse(body, status=status, headers=headers)


def refused(refusal: Refusal) -> HttpResponse:
    if isinstance(refusal, TooMany):
        return with_status(error(429, str(refusal)), refusal)
    if isinstance(refusal, Clash):
        return error(409, str(refusal), saved=refusal.saved)
    if isinstance(refusal, DiceNeeded):
        return error(428, str(refusal), count=refusal.count, sides=refusal.sides)
    return error(422, str(refusal))


def errors_as_json(get_response: _Handler) -> _Handler:
    """Django answers some requests itself, with pages that are no use to a program."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not is_for_api(request):
            return get_response(request)
        # Django would read such a body as empty, and an action would run on its defaults.
        if "Transfer-Encoding" in request.headers and not request.META.get("CONTENT_LENGTH"):
            return error(411)
        response = get_response(request)
        if response.status_code in ERRORS and not isinstance(response, JsonResponse):
            response.content = error(response.status_code).content
            response["Content-Type"] = "application/json"
        return response

    return middleware
