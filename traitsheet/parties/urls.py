from django.urls import URLPattern, URLResolver, include, path

from traitsheet.parties.operations import GIFTS
from traitsheet.parties.views import changes, joining, pages

_CHANGES = [
    path("rename/", changes.rename, {"field": "name"}),
    path("rename_referee/", changes.rename, {"field": "referee_name"}),
    path("change_house_rules/", changes.change_house_rules),
    path("replace_invite/", changes.replace_invite),
    path("disband/", changes.disband),
    path("remove/", changes.remove),
    *(path(f"{gift.verb()}/", changes.give, {"verb": gift.verb()}) for gift in GIFTS),
    path("consent/", changes.consent),
    path("adopt_rules/", changes.adopt_rules),
    path("leave/", changes.leave),
]
_PARTY: list[URLPattern | URLResolver] = [
    path("", pages.party, name="party"),
    path("do/", include(_CHANGES)),
    path("panels/", pages.panels),
    path("poll/", pages.poll),
    path("members/<int:member_id>/portrait.jpg", pages.portrait, name="party_portrait"),
]
urlpatterns = [
    path("parties/", pages.listing, name="parties"),
    path("parties/new/", pages.new, name="new_party"),
    path("parties/<slug:party_id>/", include(_PARTY)),
    path("join/<slug:invite>/", joining.invitation, name="join"),
    path("join/<slug:invite>/bring/", joining.bring, name="bring_hero"),
    path("join/<slug:invite>/build/", joining.build, name="build_for_party"),
]
