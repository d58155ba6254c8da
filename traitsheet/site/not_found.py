"""The 404 page, to which an open page also turns when it loses what it shows.

It goes by the address and the visitor alone, so it never tells whether the thing exists.
"""

import re

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from traitsheet.accounts.visitors import current_player

_ADDRESS = re.compile(r"/(heroes|parties|s|join)/[\w-]+/", re.ASCII)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    found = _ADDRESS.match(request.path)
    about = found[1] if found else ""
    signed_out = about in ("heroes", "parties") and current_player(request) is None
    context = {"about": about, "signed_out": signed_out, "back": found[0] if found else ""}
    return render(request, "site/not_found.html", context, status=404)
