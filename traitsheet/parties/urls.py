from django.urls import URLPattern, URLResolver, include, path

from traitsheet.parties.gifts import GIFTS
from traitsheet.parties.registry import REFEREE_CHANGES
from traitsheet.parties.views import change_party, joining, pages

_CHANGES = [
    path("rename/", change_party.rename, {"field": "name"}),
    path("rename_referee/", change_party.rename, {"field": "referee_name"}),
    path("change_house_rules/", change_party.change_house_rules),
    path("replace_invite/", change_party.replace_invite),
    path("disband/", change_party.disband),
    path("remove/", change_party.remove),
    *(path(f"{gift.verb()}/", change_party.give, {"verb": gift.verb()}) for gift in GIFTS),
    *(
        path(f"{verb}/", change_party.referee, {"kind": kind})
        for verb, kind in REFEREE_CHANGES.items()
    ),
    path("withdraw_call/", change_party.withdraw_call),
    path("decline_call/", change_party.decline_call),
    path("consent/", change_party.consent),
    path("widen_consent/", change_party.widen_consent),
    path("adopt_rules/", change_party.adopt_rules),
    path("leave/", change_party.leave),
]
_PARTY: list[URLPattern | URLResolver] = [
    path("", pages.party, name="party"),
    path("do/", include(_CHANGES)),
    path("panels/", pages.panels),
    path("poll/", pages.poll),
    path("read-foes/", pages.foe_reading, name="party_read_foes"),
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
