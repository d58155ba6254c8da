"""The server's part in keeping pages in a browser. `static/js/worker.js` does the rest."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.crypto import salted_hmac
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from traitsheet.accounts.visitors import cookie_name, visitor_key

_Handler = Callable[[HttpRequest], HttpResponse]


@require_safe
@gzip_page
def worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only the addresses below its own, so it cannot be among the static files."""
    script = Path(settings.STATICFILES_DIRS[0]) / "js/worker.js"
    return HttpResponse(script.read_bytes(), content_type="text/javascript; charset=utf-8")


@require_safe
def offline_page(request: HttpRequest) -> HttpResponse:
    """What the worker shows in place of a page that it has no copy of."""
    return render(request, "site/offline.html")


def tag_visitor(get_response: _Handler) -> _Handler:
    """Middleware. Each page has a tag of the browser's key, and a new tag removes the copies."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_html = response.get("Content-Type", "").startswith("text/html")
        if is_html and response.status_code in (200, 404) and "Hero-Version" not in response:
            # A page that needs no database must not fail for the want of a tag.
            with suppress(DatabaseError):
                cookie = response.cookies.get(cookie_name())
                key = visitor_key(request) if cookie is None else cookie.value
                tag = salted_hmac("visitor tag", key, algorithm="sha256")
                response["Visitor"] = tag.hexdigest()[:16]
        return response

    return middleware
