"""Gzip for the large pages: Django's `gzip_page`, but at the quickest level.

Django's level cannot be set, and would add a fifth to the time of the sheet page.
"""

import gzip
import io
import secrets
from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

# A smaller answer fits in a few packets as it is.
_WORTH_PACKING = 4000


def _gzipped(content: bytes) -> bytes:
    # As in Django, a file name of random length blurs the size that BREACH measures.
    padding = "a" * (1 + secrets.randbelow(GZipMiddleware.max_random_bytes))
    packed = io.BytesIO()
    with gzip.GzipFile(padding, "wb", compresslevel=1, fileobj=packed, mtime=0) as file:
        file.write(content)
    return packed.getvalue()


def compressed(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def compressing(request: HttpRequest, **path: object) -> HttpResponse:
        response = view(request, **path)
        patch_vary_headers(response, ["Accept-Encoding"])
        is_large = response.status_code == 200 and len(response.content) >= _WORTH_PACKING
        if is_large and "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
            response.content = _gzipped(response.content)
            response["Content-Encoding"] = "gzip"
        return response

    return compressing
