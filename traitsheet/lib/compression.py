"""Gzip for a view."""

import gzip
from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse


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
