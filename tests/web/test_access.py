"""These walk the URL table, so a new route is covered as soon as it is added."""

import json
from copy import deepcopy
from fnmatch import fnmatchcase
from io import BytesIO

import pytest
from django.db import transaction
from PIL import Image

from rules.catalogue import ACTIONS
from tests.web.api.programs import body_for
from tests.web.parties.helpers import Company
from tests.web.visitors import MARA, Visitor, everything_stored, routes
from traitsheet.accounts.keys import player_with
from traitsheet.accounts.visitors import COOKIE
from traitsheet.api import tokens

FORM = {"amount": 1, "level": 2, "line": "lame -1", "text": MARA, "choice": "merge"}

# The owner's hero is in the referee's party, beside the member's. The viewer holds its share link.
ROLES = ("owner", "referee", "member", "viewer", "stranger")
OWNER, REFEREE, TABLE, ANYONE = {"owner"}, {"referee"}, {"owner", "referee", "member"}, set(ROLES)
OF_THE_PLAYER = ("consent", "widen_consent", "decline_call", "adopt_rules", "leave")
# Who gets in by each route. The first match counts, and a route with none fails the test.
WHO_MAY = {
    "/heroes/{hero_id}/*": OWNER,
    "/api/v1/heroes/{hero_id}*": OWNER,
    "/api/v1/tables/{table_id}": OWNER,
    "/api/v1/tables": ANYONE,
    "/parties/{party_id}/": TABLE,
    "/parties/{party_id}/panels/": TABLE,
    "/parties/{party_id}/poll/": TABLE,
    "/parties/{party_id}/members/{member_id}/portrait.jpg": TABLE,
    **{f"/parties/*/do/{verb}/": OWNER for verb in OF_THE_PLAYER},
    "/parties/{party_id}/do/*": REFEREE,
    "/parties/{party_id}/read-foes/": REFEREE,
    "/parties/{party_id}/discord/*": REFEREE,
    "/api/v1/parties/{party_id}": TABLE,
    "/api/v1/parties/*/portrait": TABLE,
    **{f"/api/v1/parties/*/do/{verb}": OWNER for verb in OF_THE_PLAYER},
    "/api/v1/parties/{party_id}/*": REFEREE,
    # A link is its own permission. Bringing a hero also takes owning them.
    "/api/v1/invites/{invite}/bring": OWNER,
    **dict.fromkeys(["/api/v1/invites/*", "/api/v1/shared/*", "/api/v1/parties"], ANYONE),
    "/join/{invite}/bring/": OWNER,
    "/join/{invite}/*": ANYONE,
    "/s/{token}/*": ANYONE,
    # These name nobody's hero or party, and deal only in the visitor's own.
    **dict.fromkeys(["/", "/healthz", "/rules/", "/print/blank/", "/schema/*"], ANYONE),
    **dict.fromkeys(["/offline/", "/worker.js"], ANYONE),
    **dict.fromkeys(["/key/*", "/account/*", "/tokens/*", "/parties/", "/parties/new/"], ANYONE),
    **{f"/heroes/{way}": ANYONE for way in ("new/", "random/", "paste/", "import/", "export.zip")},
    **{f"/api/v1/heroes{way}": ANYONE for way in ("", "/random", "/from-text", "/import")},
    **dict.fromkeys(["/api/v1/", "/api/v1/openapi.json", "/api/v1/docs", "/api/v1/"], ANYONE),
}


@pytest.fixture
def sheet(owner, sheet):
    """In a party that her own player referees, so that the owner can open every route."""
    sheet.party_values = Company(owner).route_values(sheet)
    return sheet


@pytest.fixture
def table(owner, sheet, viewer, stranger):
    """Each role's browser, and a value for each parameter of a route."""
    referee, member = Visitor(), Visitor()
    company = Company(referee)
    company.build(member)
    values = company.route_values(sheet)
    values |= {"hero_id": sheet.id, "token": sheet.character.share_token}
    company.do(owner, "consent", member=values["member_id"], on="true")
    sheet.do("edit_notes", text="A private note")
    Image.new("RGB", (8, 8)).save(picture := BytesIO(), "PNG")
    csrf = {"x-csrftoken": owner.token}
    owner.post(f"{sheet.url}portrait/", picture.getvalue(), "image/png", headers=csrf)
    viewer.start()
    return dict(zip(ROLES, (owner, referee, member, viewer, stranger), strict=True)), values


def knock(visitor, address, values, headers):
    """The answer to each method that the address takes."""
    if address.startswith("/api/"):
        # The table may read a party and only the referee disband it: see test_api_parties.py.
        of_party = address.endswith(f"/parties/{values['party_id']}")
        methods = ("GET",) if of_party else ("GET", "POST", "PUT", "DELETE")
        body = json.dumps(body_for(address, values["hero_id"]))
        answers = [
            visitor.generic(m, address, body, "application/json", headers=headers) for m in methods
        ]
    else:
        named = {"member": values["member_id"], "hero": values["hero_id"]}
        answers = [visitor.get(address), visitor.send(address, **FORM, **named)]
    return [answer for answer in answers if answer.status_code != 405]


@pytest.mark.parametrize("role", ROLES)
def test_every_route_lets_in_those_in_the_table_and_nobody_else(table, sheet, role):
    visitors, values = table
    visitor, cookies = visitors[role], deepcopy(visitors[role].cookies)
    secret = tokens.issue(player_with(visitor.key), "walk")
    tokens.holder_of(secret)  # A day's first use is recorded, which would count as a change.
    headers = {"authorization": f"Bearer {secret}", "x-csrftoken": visitor.token}
    private = [other.key for other in visitors.values() if other is not visitor]
    private += [] if role == "owner" else ["A private note"]
    before = everything_stored()

    for route in routes():
        allowed = next((who for like, who in WHO_MAY.items() if fnmatchcase(route, like)), None)
        assert allowed is not None, f"Add {route} to WHO_MAY."
        address = route.format(verb="lose_hp", **values)
        with transaction.atomic():
            if route.endswith("/erase/") and role == "owner":
                sheet.move("delete")
            answers = knock(visitor, address, values, headers)
            statuses = {answer.status_code for answer in answers}
            if role in allowed:
                assert statuses and 404 not in statuses and max(statuses) < 500, (route, statuses)
            else:
                assert statuses == {404}, (route, statuses)
                assert everything_stored() == before, route
            shown = b"".join(answer.getvalue() for answer in answers)
            assert not [text for text in private if text.encode() in shown], route
            transaction.set_rollback(True)
        visitor.cookies = deepcopy(cookies)


def addresses(sheet, only=""):
    """A route with a new kind of parameter fails here until it is given a value."""
    # Cookies do not open the API, so its routes are walked with tokens, above and in test_api.py.
    pages = [route for route in routes() if not route.startswith("/api/")]
    values = {"hero_id": sheet.id, "token": sheet.character.share_token, **sheet.party_values}
    found = {
        route.format(verb=verb, **values) for route in pages if only in route for verb in ACTIONS
    }
    assert f"{sheet.url}do/lose_hp/" in found and f"{sheet.url}erase/" in found
    return sorted(found)


@pytest.fixture(params=["stranger", "viewer", "newcomer", "token as key"])
def outsider(request, sheet):
    sheet.share()
    if request.param != "token as key":
        return request.getfixturevalue(request.param)
    visitor = request.getfixturevalue("newcomer")
    visitor.cookies[COOKIE] = sheet.character.share_token
    return visitor


@pytest.mark.parametrize("shelf", ["restore", "delete"])
def test_to_anyone_else_there_is_no_such_hero(sheet, outsider, shelf):
    sheet.move(shelf)
    before = everything_stored()
    for address in addresses(sheet, only="{hero_id}"):
        answers = outsider.send(address, **FORM), outsider.get(address)
        assert {answer.status_code for answer in answers} in ({404}, {404, 405}), address
        assert not any("Mara" in answer.text for answer in answers), address
    assert everything_stored() == before


def test_no_other_write_of_theirs_touches_the_hero_or_its_key(owner, sheet, outsider):
    link = sheet.share()
    before = sheet.character.version, sheet.character.player_id
    for address in addresses(sheet):
        if sheet.id not in address:
            outsider.send(address, link=link, **FORM)
    assert (sheet.character.version, sheet.character.player_id) == before
    assert sheet.id in owner.read("/") and sheet.id not in outsider.read("/")


@pytest.mark.parametrize("fault", ["no token", "wrong token", "other site"])
def test_every_write_needs_the_csrf_token(owner, sheet, fault):
    sheet.share()
    headers = {
        "no token": {},
        "wrong token": {"x-csrftoken": "a" * 32},
        "other site": {"x-csrftoken": owner.token, "origin": "http://elsewhere.test"},
    }[fault]
    before = everything_stored()
    for address in addresses(sheet):
        assert owner.post(address, FORM, headers=headers).status_code == 403, address
    assert everything_stored() == before


def test_no_address_changes_anything_by_being_opened(owner, sheet):
    sheet.share()
    before = everything_stored()
    for address in addresses(sheet):
        allowed = (404,) if address.endswith("portrait.jpg") else (200, 205, 302, 405)
        assert owner.get(address, FORM).status_code in allowed, address
    assert everything_stored() == before
