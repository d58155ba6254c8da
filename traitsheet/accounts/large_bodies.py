"""Middleware that counts large request bodies against their address's hourly allowance."""

from contextlib import suppress

from django import db
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from traitsheet.accounts import rates
from traitsheet.lib.error_pages import error_page
from traitsheet.lib.json_errors import is_for_api, refused
from traitsheet.lib.refusals import TooMany, with_status

# Smaller bodies are not counted, so ordinary play needs no query here and is never refused.
_SMALL_KILOBYTES = 10


class CountLargeBodies(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH"))
        kilobytes = int(length) // 1024 if length.isdecimal() else 0
        if kilobytes < _SMALL_KILOBYTES:
            return None
        importing = request.resolver_match and request.resolver_match.url_name == "import_heroes"
        kind: rates.Kind = "large imports" if importing else "long texts and pictures"
        try:
            # A database error is left for the view, which will also hit it and explain it.
            with suppress(db.OperationalError):
                # A body larger than the whole allowance is left for its view to refuse.
                rates.count(request, kind, min(kilobytes, rates.allowance(kind)))
        except TooMany as refusal:
            return refused(refusal) if is_for_api(request) else _page(request, refusal)
        return None


def _page(request: HttpRequest, refusal: TooMany) -> HttpResponse:
    advice = f"{refusal} Keep this page open: reloading it sends the same again."
    page = error_page(request, 429, "That cannot be taken just now", advice)
    # The page's scripts show this, and keep the change to send it again.
    page["Outage"] = str(refusal)
    return with_status(page, refusal)
