"""An Idempotency-Key stands for one request."""

import pytest
from django.utils import timezone

from tests.web.api.programs import Program, make_token
from tests.web.parties.helpers import Company
from tests.web.visitors import MARA, everything_stored
from traitsheet.api.keys import KEPT_FOR
from traitsheet.api.models import UsedKey

ONE, FIVE = {"amount": 1}, {"amount": 5}


@pytest.fixture
def bot(owner, sheet):
    return Program(make_token(owner))


@pytest.mark.parametrize(
    ("path", "first", "other"),
    [
        ("{hero}do/lose_hp", ONE, FIVE),
        ("{hero}do/write_entry", {"text": "Swam"}, {"text": "Sank"}),
        ("{hero}do/edit_notes", {"text": "Owes"}, {"was": "Owes", "text": "Paid"}),
        ("/heroes", {}, {"rules": {"cap": 4}}),
        ("/heroes/random", {}, {"rules": {"cap": 4}}),
        ("/heroes/from-text", {"text": MARA}, {"text": "Name: Tam"}),
        ("/tables", {"text": "a\nb"}, {"text": "c\nd"}),
        ("/parties", {"name": "The Lantern"}, {"name": "The Lamp"}),
        ("{party}do/roll_dice", {"dice": "d6"}, {"dice": "d8"}),
        ("{party}everyone/do/lose_hp", ONE, FIVE),
        ("{party}members/{member}/do/lose_hp", ONE, FIVE),
    ],
)
def test_a_repeat_does_nothing_and_another_body_is_refused(bot, owner, sheet, path, first, other):
    company = Company(owner)
    member = company.admit(sheet)
    company.do(owner, "consent", member=member, on="true")
    path = path.format(hero=sheet.url, party=company.url, member=member)
    bot.post(path, first, key="once")
    assert "already used" in bot.error(422, "POST", path, other, key="once")["message"]
    before = everything_stored()
    bot.post(path, first, key="once")
    assert everything_stored() == before


def test_another_file_or_address_is_refused(bot, sheet):
    file = bot.send("GET", f"{sheet.url}export.json").content
    made = bot.post("/heroes/import", file, key="once")
    assert bot.post("/heroes/import", file, key="once") == made
    bot.error(422, "POST", "/heroes/import", file.replace(b"Mara", b"Tara"), key="once")
    bot.post("/heroes", key="new")
    bot.error(422, "POST", f"{sheet.url}duplicate", key="new")


def test_the_layout_of_the_json_is_no_part_of_the_body(bot, sheet):
    bot.post(f"{sheet.url}do/lose_hp", b'{"amount":1,"table":false}', key="once")
    bot.post(f"{sheet.url}do/lose_hp", b'{ "table": false, "amount": 1 }', key="once")
    assert sheet.hero.hp == 7


def test_a_refusal_leaves_the_key_free(bot, sheet):
    bot.error(422, "POST", f"{sheet.url}do/gain_hp", ONE, key="once")
    bot.error(428, "POST", f"{sheet.url}do/roll_dice?faces=", {"dice": "d8"}, key="once")
    made = bot.post(f"{sheet.url}do/roll_dice?faces=00", {"dice": "d100"}, key="once")
    assert made["entry"]["summary"] == "Rolled 100 on d100"


def test_each_player_has_keys_of_their_own(bot, stranger):
    bot.post("/parties", {"name": "The Lantern"}, key="once")
    other = Program(make_token(stranger))
    assert other.post("/parties", {"name": "The Lamp"}, key="once")["name"] == "The Lamp"


def test_a_key_whose_request_is_not_on_record_still_acts_once(bot, sheet):
    first = bot.post(f"{sheet.url}do/lose_hp", ONE, key="old")["entry"]
    UsedKey.objects.update(at=timezone.now() - KEPT_FOR)
    bot.post(f"{sheet.url}do/lose_hp", FIVE, key="new")
    assert UsedKey.objects.count() == 1
    assert bot.post(f"{sheet.url}do/lose_hp", ONE, key="old")["entry"] == first
    assert sheet.hero.hp == 2
