"""These walk the URL table, so a new route is covered as soon as it is added."""

import pytest

from rules.catalogue import ACTIONS
from tests.web.visitors import MARA, everything_stored, routes
from traitsheet.accounts.visitors import COOKIE

FORM = {"amount": 1, "level": 2, "line": "lame -1", "text": MARA, "choice": "merge"}


def addresses(sheet, only=""):
    """A route with a new kind of parameter fails here until it is given a value."""
    # Cookies do not open the API, so test_api.py walks its routes with tokens.
    pages = [route for route in routes() if not route.startswith("/api/")]
    values = {"hero_id": sheet.id, "token": sheet.character.share_token}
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
