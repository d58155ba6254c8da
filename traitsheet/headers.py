"""Headers that every page carries."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

_Handler = Callable[[HttpRequest], HttpResponse]


def policy_headers(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = _POLICY
        # Pages are private, and a stale one would show old numbers and reuse one-shot keys.
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware
