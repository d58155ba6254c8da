"""Headers that every page carries, and the one header of a request that is not believed."""

import gzip
from collections.abc import Callable
from functools import wraps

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


def always_utf8(get_response: _Handler) -> _Handler:
    """Some character sets can spell half a character, which no page or database can hold."""

    def middleware(request: HttpRequest) -> HttpResponse:
        request.encoding = "utf-8"
        return get_response(request)

    return middleware


def compressed(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For the large pages. The quickest level takes a third of the time of Django's `gzip_page`."""

    @wraps(view)
    def compressing(request: HttpRequest, **path: object) -> HttpResponse:
        response = view(request, **path)
        if response.status_code == 200 and "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            response.content = gzip.compress(response.content, compresslevel=1, mtime=0)
            response["Content-Encoding"] = "gzip"
        return response

    return compressing
