"""Middleware for the headers that every page carries, and for the charset of requests."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from traitsheet.lib.release import release

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
# Share links and invites.
_UNLISTED = ("/s/", "/join/")

_Handler = Callable[[HttpRequest], HttpResponse]


def policy_headers(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = _POLICY
        response["Release"] = release()
        # Pages are private, and a stale one would show old numbers and reuse one-shot keys.
        response.setdefault("Cache-Control", "no-store")
        if request.path.startswith(_UNLISTED):
            response["X-Robots-Tag"] = "noindex, nofollow"
        return response

    return middleware


def always_utf8(get_response: _Handler) -> _Handler:
    """Ignore a request's charset: some decode to lone surrogates, which cannot be stored."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # Setting it parses the query a second time, so only where there is one to ignore.
        if request.encoding and request.encoding.lower() != "utf-8":
            request.encoding = "utf-8"
        return get_response(request)

    return middleware
