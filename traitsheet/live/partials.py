"""Answers an `hx-get` with the part of the page that it asks for.

Each goes to the address of the page itself, and is one of these:

    ?dialog=NAME&...             a dialog
    ?preview=FORM&panels=A,B&... the panels that show what an unsent form would do
    ?...                         the panel that is its `hx-target`
"""

from typing import cast

from django.http import HttpResponse, QueryDict
from django.utils.html import format_html
from django_htmx.http import HttpResponseClientRefresh

from traitsheet.lib.htmx import HtmxRequest
from traitsheet.live.answers import LivePage, version_headers


def chosen_view(request: HtmxRequest) -> QueryDict:
    """What the query chooses to see. A previewed form's fields go under the form's name."""
    if request.htmx and (form := request.GET.get("preview")):
        view = QueryDict(mutable=True)
        # The same form that the next tap will send, so that its parsed value can be reused.
        fields = request.META["QUERY_STRING"].split("&")
        view[form] = "&".join(f for f in fields if not f.startswith(("preview=", "panels=")))
        return view
    return cast(QueryDict, request.GET)


def partial(request: HtmxRequest, page: LivePage) -> HttpResponse:
    query = request.GET
    if "preview" in query:
        html = page.panels.changed(query.get("panels", ""))
    elif "dialog" in query and (name := f"dialogs/{query['dialog']}") in page.panels:
        # The page sends `data-view` back, so that the dialog is drawn the same way again.
        frame = '<div id="dialog-body" data-view="{}">{}</div>'
        html = format_html(frame, query.urlencode(), page.panels(name))
    elif (name := (request.htmx.target or "").removeprefix("panel-")) in page.panels:
        html = page.panels(name)
    else:
        # The page is from before an upgrade, or from before play began.
        return HttpResponseClientRefresh()
    return HttpResponse(html, headers=version_headers(page.version, page.phase))
