"""Whatever is sent, the answer is not a server error, and the hero still opens."""

from contextlib import contextmanager
from urllib.parse import quote_from_bytes

import pytest
from django.db import transaction

from tests.web import valid_bodies
from tests.web.parties.helpers import Company
from tests.web.visitors import forget_heroes, pages_of, panels_of, routes, words
from traitsheet.accounts.visitors import COOKIE
from traitsheet.parties.gifts import GIFTS
from traitsheet.parties.registry import REFEREE_CHANGES
from traitsheet.sheet.registry import CHANGES

# Each is the bytes on the wire, and the character set that the request claims for them.
ODD = {
    "NUL": (b"a\x00b", "utf-8"),
    "surrogate in UTF-8": (b"a\xed\xa0\x80b", "utf-8"),
    "surrogate in UTF-7": (b"a+2AA-b", "utf-7"),
    "huge number": (b"9" * 5000, "utf-8"),
    "other digits": ("²٣".encode(), "utf-8"),
}
REFEREE_VERBS = {**REFEREE_CHANGES, **{gift.verb(): gift for gift in GIFTS}}
PAGE_FIELDS = ["key", "text", "was", "link", "choice", "replacing", "target", "panels", "view"]
PAGE_FIELDS += ["name", "member", "hero"]

each_oddity = pytest.mark.parametrize(("odd", "charset"), ODD.values(), ids=ODD)


def post(visitor, address, fields, charset):
    """As multipart, which is the one kind of form that may claim another character set."""
    body = b""
    for name, value in fields.items():
        name, value = (v if isinstance(v, bytes) else str(v).encode() for v in (name, value))
        body += b'--edge\r\nContent-Disposition: form-data; name="%s"\r\n\r\n' % name
        body += value + b"\r\n"
    kind = f"multipart/form-data; boundary=edge; charset={charset}"
    headers = {"x-csrftoken": visitor.token}
    response = visitor.generic("POST", address, body + b"--edge--\r\n", kind, headers=headers)
    assert response.status_code < 500
    return response


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    # The next change will be given the same version.
    forget_heroes()


def try_each_field(visitor, address, kind, valid, look):
    """Each try starts where the valid form succeeds, so only its odd field can refuse it."""
    with taken_back():
        response = post(visitor, address, valid, "utf-8")
        assert response.status_code == 200, words(response.text)
    for odd, charset in ODD.values():
        for field in dict.fromkeys([*kind.model_fields, *valid, odd]):
            with taken_back():
                response = post(visitor, address, valid | {field: odd}, charset)
                if response.status_code == 200 and field != odd:
                    look()


def phases_of(verb):
    usual = "draft" if verb in valid_bodies.DRAFT_ONLY_RECORDS else "play"
    phase = getattr(CHANGES[verb], "phase", usual)
    return ["draft", "play"] if phase == "any" else [phase]


def test_every_verb_has_a_valid_body():
    assert sorted(valid_bodies.HERO) == sorted(CHANGES)
    assert sorted(valid_bodies.REFEREE) == sorted(REFEREE_VERBS)


@pytest.mark.parametrize(("verb", "phase"), [(v, p) for v in CHANGES for p in phases_of(v)])
def test_in_any_field_of_any_action(request, owner, verb, phase):
    sheet = request.getfixturevalue("sheet" if phase == "play" else "draft")
    valid = valid_bodies.ready_hero(sheet, verb)

    def look():
        assert sheet.hero
        for page in ("", "growth/", "journal/", "export.json"):
            assert owner.get(sheet.url + page).status_code in (200, 302)

    try_each_field(owner, f"{sheet.url}do/{verb}/", CHANGES[verb], valid, look)


@pytest.mark.parametrize("verb", REFEREE_VERBS)
def test_in_any_field_of_a_referees_change(stranger, owner, sheet, verb):
    company, forms = valid_bodies.ready_party(stranger, sheet)

    def look():
        assert sheet.hero and owner.read(sheet.url)
        assert stranger.read(company.url) and owner.read(company.url)

    try_each_field(stranger, f"{company.url}do/{verb}/", REFEREE_VERBS[verb], forms[verb], look)


@each_oddity
def test_in_any_other_form(owner, sheet, odd, charset):
    values = Company(owner).route_values(sheet)
    for route in routes():
        if "{token}" not in route and "{verb}" not in route and "disband" not in route:
            address = route.format(hero_id=sheet.id, **values)
            if owner.options(address).get("Allow") != "GET, HEAD" and "erase" not in route:
                for field in PAGE_FIELDS:
                    post(owner, address, {field: odd}, charset)
    assert sheet.hero and owner.read("/")


@each_oddity
def test_on_any_line_of_a_pasted_hero(owner, odd, charset):
    lines = [b"%s", b"Name: %s", b"%s +2", b"Goal: %s", b"Rules: %s", b"HP: %s", b"Ability: %s"]
    for line in lines:
        response = post(owner, "/heroes/paste/", {"text": line % odd}, charset)
        if response.status_code == 302:
            owner.read(response.url)


@each_oddity
def test_in_any_address_query_or_cookie(owner, sheet, odd, charset):
    quoted, twice = quote_from_bytes(odd), quote_from_bytes(quote_from_bytes(odd).encode())
    kind = {"content-type": f"text/plain; charset={charset}"}
    query = "&".join(f"{name}={quoted}" for name in ("moved", "from", "level_up", "phase"))
    for address, page in pages_of(sheet).items():
        if "?" not in address:
            assert owner.get(f"{address}?{query}", headers=kind).status_code < 500
            view = f"view=from%3D{twice}%26level_up%3Dpoints.0.new%253D{twice}"
            panels = f"{sheet.url}panels/?panels={panels_of(page)},{quoted}&{view}"
            assert owner.get(panels, headers=kind).status_code < 500
    assert owner.get(f"/?{query}", headers=kind).status_code < 500
    for address in (f"/heroes/{quoted}/", f"/s/{quoted}/", f"{sheet.url}do/{quoted}/"):
        assert owner.get(address).status_code in (404, 405)
    cookie = {"cookie": f"{COOKIE}={odd.decode('latin-1')}"}
    assert owner.get(sheet.url, headers=cookie).status_code == 404
