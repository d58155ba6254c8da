"""A read whose query is too long for an address comes as the body of a POST."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict

_Handler = Callable[[HttpRequest], HttpResponse]


def as_gets(get_response: _Handler) -> _Handler:
    """Views see a GET, so it can change nothing and needs no CSRF token."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and request.headers.get("X-HTTP-Method-Override") == "GET":
            parts = (request.META.get("QUERY_STRING"), request.body.decode(errors="replace"))
            request.method = "GET"
            request.META["QUERY_STRING"] = "&".join(filter(None, parts))
            request.GET = QueryDict(request.META["QUERY_STRING"])
        return get_response(request)

    return middleware
