"""Every address. People bookmark and script these, so they stay as they are."""

from django.urls import include, path

from traitsheet.lib import error_pages
from traitsheet.site.health import healthz
from traitsheet.site.not_found import not_found
from traitsheet.site.offline import offline_page, worker
from traitsheet.site.rulebook import rules_page

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("traitsheet.files.urls")),
    path("", include("traitsheet.sharing.urls")),
    path("", include("traitsheet.sheet.urls")),
    path("", include("traitsheet.journal.urls")),
    path("", include("traitsheet.portraits.urls")),
    path("", include("traitsheet.accounts.urls")),
    path("", include("traitsheet.parties.urls")),
    path("", include("traitsheet.discord.urls")),
    path("", include("traitsheet.api.urls")),
    path("rules/", rules_page, name="rules"),
    path("offline/", offline_page, name="offline"),
    path("worker.js", worker, name="worker"),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = not_found
handler500 = error_pages.server_error
