import pytest

from tests.web.api.programs import Program, make_token
from tests.web.parties.helpers import Company
from tests.web.visitors import Visitor, words


@pytest.fixture
def referee():
    return Program(make_token(Visitor()))


@pytest.fixture
def player(owner, sheet):
    return Program(make_token(owner))


@pytest.fixture
def started(referee):
    return referee.post("/parties", {"name": "The Lantern", "referee_name": "Ines"}, key="once")


@pytest.fixture
def party(started):
    return f"/parties/{started['id']}"


@pytest.fixture
def mara(player, sheet, started, party):
    (card,) = player.post(f"/invites/{started['invite']}/bring", {"hero_id": sheet.id})["members"]
    return f"{party}/members/{card['id']}"


def test_a_party_is_started_once_and_run_by_its_referee(referee, started, party):
    again = {"name": "The Lantern", "referee_name": "Ines"}
    assert referee.post("/parties", again, key="once") == started
    referee.post(f"{party}/do/rename", {"was": "The Lantern", "text": "The Lamp"})
    late = {"field": "referee_name", "was": "Io", "text": "Tam"}
    assert referee.error(409, "POST", f"{party}/do/rename", late)["saved"] == "Ines"
    referee.post(f"{party}/do/change_house_rules", {"cap": 4})
    (card,) = referee.get("/parties")["parties"]
    assert (card["name"], card["rules"]["cap"], card["you_referee"]) == ("The Lamp", 4, True)
    assert "name is needed" in referee.error(422, "POST", "/parties", {"name": " "})["message"]


def test_a_hero_is_built_under_the_partys_rules_or_takes_them(
    referee, player, started, party, mara
):
    invite = f"/invites/{started['invite']}"
    changed = referee.post(f"{party}/do/change_house_rules", {"cap": 4})
    assert changed["members"][0]["other_rules"]
    assert player.get(invite).keys() == {"name", "referee_name", "rules"}
    assert player.post(f"{invite}/build")["hero"]["rules"]["cap"] == 4
    cards = player.post(f"{mara}/do/adopt_rules")["members"]
    assert [card["other_rules"] for card in cards] == [False, False]


def test_the_table_sees_cards_and_rolls_and_nothing_private(referee, player, sheet, party, mara):
    sheet.do("edit_notes", text="SECRET note")
    sheet.do("write_entry", text="SECRET diary")
    sheet.do("roll_dice", dice="2d6")
    sheet.share()
    seen, own = referee.get(party), player.get(party)
    (card,), (throw,) = seen["members"], seen["log"]
    assert (card["hp"], card["max_hp"], card["armour_class"]) == (8, 8, 7)
    assert (throw["who"], len(throw["rolls"][0]["faces"])) == ("Mara Voss", 2)
    for private in ("SECRET", sheet.id, sheet.character.share_token):
        assert private not in str(seen)
    assert own["members"][0]["hero_id"] == sheet.id and seen["invite"] not in str(own)


@pytest.mark.parametrize(
    ("verb", "body"),
    [
        ("lose_hp", {"amount": 3}),
        ("change_xp", {"amount": 3}),
        ("add_condition", {"line": "ill -1"}),
    ],
)
def test_a_gift_needs_consent_happens_once_and_is_signed(referee, player, sheet, mara, verb, body):
    gift, hero = f"{mara}/do/{verb}", f"/heroes/{sheet.id}"
    assert "not agreed" in referee.error(422, "POST", gift, body)["message"]
    before = player.post(f"{mara}/do/consent")["members"]
    given = referee.post(gift, body, key="a")
    assert referee.post(gift, body, key="a") == given
    assert player.get(f"{hero}/history")["entries"][0]["actor"] == "Ines (referee)"
    changed = player.get(mara.partition("/members")[0])["members"]
    player.post(f"{hero}/do/undo")
    assert player.post(f"{mara}/do/consent")["members"] == before != changed


def test_a_key_that_gave_one_thing_does_not_pass_for_another(referee, player, mara):
    player.post(f"{mara}/do/consent")
    referee.post(f"{mara}/do/lose_hp", {"amount": 1}, key="a")
    refused = referee.error(422, "POST", f"{mara}/do/change_xp", {"amount": 1}, key="a")
    assert "already used" in refused["message"]


@pytest.mark.parametrize("how", ["leave", "remove", "disband"])
def test_access_ends_at_once(referee, player, party, mara, how):
    player.error(404, "DELETE", party)
    who, method, address = {
        "leave": (player, "POST", f"{mara}/do/leave"),
        "remove": (referee, "POST", f"{mara}/do/remove"),
        "disband": (referee, "DELETE", party),
    }[how]
    assert who.send(method, address).status_code in (200, 204)
    player.error(404, "GET", party)
    assert not player.get("/parties")["parties"] and player.get("/heroes")["heroes"]


def test_a_replaced_invite_is_dead(referee, player, started, party):
    fresh = referee.post(f"{party}/do/replace_invite", {"replacing": started["invite"]})
    player.error(404, "POST", f"/invites/{started['invite']}/build")
    assert player.get(f"/invites/{fresh['invite']}")["name"] == "The Lantern"


def test_the_pages_and_the_api_share_one_party(player, sheet, stranger):
    company = Company(stranger)
    player.post(f"/invites/{company.party.invite_token}/bring", {"hero_id": sheet.id})
    assert "Mara Voss" in words(stranger.read(company.url))
