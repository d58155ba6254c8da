"""Every address. People bookmark and script these, so they stay as they are."""

from django.urls import include, path

from traitsheet import errors
from traitsheet.health import healthz
from traitsheet.rules_page import rules_page

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("", include("traitsheet.files.urls")),
    path("", include("traitsheet.characters.urls")),
    path("", include("traitsheet.accounts.urls")),
    path("", include("traitsheet.parties.urls")),
    path("", include("traitsheet.api.urls")),
    path("rules/", rules_page, name="rules"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
