"""Whatever is sent, the answer is not a server error, and the hero still opens."""

from urllib.parse import quote_from_bytes

import pytest

from rules.catalogue import ACTIONS
from tests.web.parties.helpers import Company
from tests.web.visitors import pages_of, panels_of, routes
from traitsheet.accounts.visitors import COOKIE
from traitsheet.characters.changes.registry import CHANGES

# Each is the bytes on the wire, and the character set that the request claims for them.
ODD = {
    "NUL": (b"a\x00b", "utf-8"),
    "surrogate in UTF-8": (b"a\xed\xa0\x80b", "utf-8"),
    "surrogate in UTF-7": (b"a+2AA-b", "utf-7"),
    "huge number": (b"9" * 5000, "utf-8"),
    "other digits": ("²٣".encode(), "utf-8"),
}
VALID = {
    "add_ability": {"name": "flight"},
    "correct_max_hp": {"max_hp": 20},
    "edit_entry": {"entry": 1, "was": "", "text": "later"},
    "edit_notes": {"text": "a note"},
    "edit_text": {"was": "Mara Voss"},
    "level_up": {"level": 2, "points.0.new": "swims", "points.0.reason": "the weir"},
    "rename_scene": {"entry": 1, "was": "", "text": "later"},
    "spend_point": {"new": "swims", "reason": "the weir"},
    "story_change": {"change": "gain", "line": "lame -1", "reason": "a fall"},
    "take_second_archetype": {"name": "pilot"},
}
PAGE_FIELDS = ["key", "text", "was", "link", "choice", "replacing", "target", "panels", "view"]
PAGE_FIELDS += ["name", "member", "hero"]

pytestmark = pytest.mark.parametrize(("odd", "charset"), ODD.values(), ids=ODD)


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


@pytest.mark.parametrize("phase", ["draft", "sheet"])
def test_in_any_field_of_any_action(request, owner, phase, odd, charset):
    sheet = request.getfixturevalue(phase)
    for verb, action in CHANGES.items():
        if verb in ACTIONS and action.phase == ("draft" if phase == "sheet" else "play"):
            continue
        valid = VALID.get(verb, {})
        for field in dict.fromkeys([*action.model_fields, *valid, odd]):
            post(owner, f"{sheet.url}do/{verb}/", valid | {field: odd}, charset)
    assert sheet.hero and pages_of(sheet)


def test_in_any_other_form(owner, sheet, odd, charset):
    values = Company(owner).route_values(sheet)
    for route in routes():
        if "{token}" not in route and "{verb}" not in route and "disband" not in route:
            address = route.format(hero_id=sheet.id, **values)
            if owner.options(address).get("Allow") != "GET, HEAD" and "erase" not in route:
                for field in PAGE_FIELDS:
                    post(owner, address, {field: odd}, charset)
    assert sheet.hero and owner.read("/")


def test_on_any_line_of_a_pasted_hero(owner, odd, charset):
    lines = [b"%s", b"Name: %s", b"%s +2", b"Goal: %s", b"Rules: %s", b"HP: %s", b"Ability: %s"]
    for line in lines:
        response = post(owner, "/heroes/paste/", {"text": line % odd}, charset)
        if response.status_code == 302:
            owner.read(response.url)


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
