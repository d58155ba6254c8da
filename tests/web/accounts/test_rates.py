from datetime import timedelta

import pytest
from django.utils import timezone

from tests.web.api.programs import Program, make_token
from tests.web.filled import upload
from tests.web.visitors import MARA, Visitor, everything_stored, words
from traitsheet.accounts import rates
from traitsheet.accounts.client_address import client_address
from traitsheet.accounts.models import Tally
from traitsheet.characters.models import Character
from traitsheet.parties.models import Party

PASSWORD = "seven odd herons"


@pytest.fixture
def allow(settings, monkeypatch):
    """From now on, this many more of a kind."""

    def allow(kind, amount):
        settings.RATE_FACTOR = 1
        monkeypatch.setitem(rates.HOURLY, kind, amount)
        Tally.objects.all().delete()

    return allow


def too_many(visitor, path, **fields):
    before = everything_stored()
    response = visitor.send(path, **fields)
    assert response.status_code == 429 and 0 < int(response["Retry-After"]) <= 3600
    assert "from your network for now. Wait 60 minutes" in words(response.text)
    assert everything_stored() == before
    return response.text


def invite_of(referee):
    referee.send("/parties/new/", name="The Ferry")
    return Party.objects.get().invite_token


def test_every_way_to_make_a_hero_shares_one_count(owner, sheet, allow):
    link, invite, program = sheet.share(), invite_of(owner), Program(make_token(owner))
    allow("new heroes", 2)
    owner.start()
    program.post("/heroes")
    for path in ("/heroes/new/", "/heroes/random/", f"{sheet.url}duplicate/", f"{link}copy/"):
        too_many(owner, path)
    too_many(owner, f"/join/{invite}/build/")
    assert MARA in too_many(owner, "/heroes/paste/", text=MARA)
    for path in ("/heroes", "/heroes/random", f"{sheet.url}duplicate", f"/invites/{invite}/build"):
        assert program.error(429, "POST", path)["code"] == "too_many"
    program.error(429, "POST", "/heroes/import", owner.get(f"{sheet.url}export.json").content)
    assert program.send("POST", "/heroes/from-text", {"text": MARA})["Retry-After"]
    sheet.do("lose_hp", amount=1)


def test_a_count_is_for_one_address_and_one_hour(owner, allow):
    allow("new heroes", 1)
    owner.start()
    too_many(owner, "/heroes/new/")
    elsewhere = Visitor()
    elsewhere.defaults["REMOTE_ADDR"] = "127.0.0.2"
    elsewhere.start()
    assert "127.0.0" not in str(list(Tally.objects.values()))
    Tally.objects.update(ends_at=timezone.now() - timedelta(seconds=1))
    owner.start()
    assert Tally.objects.count() == 1


def test_new_guests_are_counted_and_known_ones_are_not(owner, newcomer, allow):
    allow("new guests", 1)
    owner.start()
    owner.start()
    too_many(newcomer, "/heroes/new/")
    assert "The Ferry" in too_many(newcomer, "/parties/new/", name="The Ferry")
    assert "Dice bot" in too_many(newcomer, "/tokens/", name="Dice bot")


def test_an_import_counts_even_if_it_fails(owner, allow):
    program = Program(make_token(owner))
    allow("imports", 1)
    program.error(422, "POST", "/heroes/import", b"{}")
    program.error(429, "POST", "/heroes/import", b"{}")
    too_many(owner, "/heroes/import/")


def test_long_texts_of_pages_and_the_api_share_one_allowance(owner, sheet, allow):
    program, notes = Program(make_token(owner)), f"/heroes/{owner.paste().id}/do/edit_notes"
    assert rates.HOURLY["long texts and pictures"] == 200 * 1024
    allow("long texts and pictures", 100)
    sheet.do("edit_notes", text="a" * 50_000)
    assert Tally.objects.get().count == 48
    program.post(notes, {"text": "b" * 50_000})
    assert program.error(429, "POST", notes, {"text": "c" * 50_000})["code"] == "too_many"
    for path in (f"{sheet.url}do/edit_notes/", f"{sheet.url}portrait/", "/heroes/paste/"):
        assert "long texts and pictures" in too_many(owner, path, text="c" * 50_000)
    # With these headers, the page's queue keeps the change and says why it waits.
    refused = sheet.attempt("edit_notes", text="c" * 50_000)
    assert "Wait 60 minutes" in refused["Outage"] and "Hero-Version" not in refused
    sheet.do("lose_hp", amount=1)
    Tally.objects.update(ends_at=timezone.now())
    sheet.do("edit_notes", text="c" * 50_000, was="a" * 50_000)


def test_the_largest_import_fits_and_leaves_room_to_write(owner, sheet, allow, settings):
    program, settings.IMPORT_MEGABYTES = Program(make_token(owner)), 1
    file = owner.get(f"{sheet.url}export.json").content.ljust(2**20)
    allow("long texts and pictures", 100)
    allow("large imports", 100)
    assert upload(owner, file).status_code == 302 and Character.objects.count() == 2
    sheet.do("edit_notes", text="a" * 50_000)
    program.error(429, "POST", "/heroes/import", file)
    Tally.objects.all().delete()
    assert "too large" in program.error(422, "POST", "/heroes/import", file * 2)["message"]


def test_sign_ups(owner, newcomer, allow):
    allow("sign-ups", 1)
    assert owner.send("/account/sign-up/", name="Ada", new_password=PASSWORD).status_code == 200
    page = too_many(newcomer, "/account/sign-up/", name="Tam", new_password=PASSWORD)
    assert 'value="Tam"' in page


@pytest.mark.parametrize(
    ("kind", "form", "usual"),
    [("tries", "sign-in", 422), ("tries", "recover", 422), ("mails", "forgot", 200)],
)
def test_one_address_cannot_try_many_names(newcomer, allow, settings, kind, form, usual):
    settings.EMAIL_HOST = "mail.test"
    allow(kind, 3)
    path, guess = f"/account/{form}/", {"password": "x", "code": "x", "new_password": PASSWORD}
    assert [newcomer.send(path, name=name, **guess).status_code for name in "abc"] == [usual] * 3
    too_many(newcomer, path, name="d", **guess)


@pytest.mark.parametrize(
    ("public", "peer", "forwarded", "counted"),
    [
        (False, "127.0.0.1", "203.0.113.9", "127.0.0.1"),
        (True, "127.0.0.1", "203.0.113.9", "203.0.113.9"),
        (True, "172.17.0.1", "198.51.100.1, 203.0.113.9", "203.0.113.9"),
        (True, "1.2.3.4", "203.0.113.9", "1.2.3.4"),
        (True, "127.0.0.1", "203.0.113.9, unknown", "127.0.0.1"),
        (True, "127.0.0.1", "", "127.0.0.1"),
        (True, "::1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        (True, "::ffff:127.0.0.1", "::ffff:203.0.113.9", "203.0.113.9"),
    ],
)
def test_only_our_proxy_is_believed(rf, settings, public, peer, forwarded, counted):
    settings.PUBLIC_URL = "https://traits.test" if public else ""
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    assert client_address(request) == counted
