import re
from pathlib import Path

import pytest
from django.conf import settings
from django.contrib.auth import get_user_model

from rules.parts.house_rules import PRESETS
from rules.play.gear import SpendCoin
from rules.refusals import Refusal
from tests.web.parties.helpers import Company, poll_of, refusal
from tests.web.visitors import Visitor, everything_stored, panels_of, words
from traitsheet.accounts import lifecycle
from traitsheet.accounts.keys import player_with
from traitsheet.accounts.merging import merge
from traitsheet.accounts.models import Player
from traitsheet.parties import gifts, operations
from traitsheet.parties.models import Member, Party

DIALOGS = Path(settings.TEMPLATES[0]["DIRS"][0], "parties/panels/dialogs")
GIFTS = {
    "change_xp": {"amount": 50},
    "lose_hp": {"amount": 3},
    "add_condition": {"line": "lame -1"},
}


def version_of(company, visitor):
    return re.search(r'data-version="(\w+)"', visitor.read(company.url))[1]


def all_that_is_shown(company, visitor, member):
    page = visitor.read(company.url)
    names = ",".join([panels_of(page), *(f"dialogs/{file.stem}:" for file in DIALOGS.iterdir())])
    panels = visitor.read(f"{company.url}panels/", panels=names, view=f"member={member}")
    assert panels.count('id="dialog-title"') == len(list(DIALOGS.iterdir()))
    return page + panels + visitor.read("/parties/")


def test_a_form_sent_twice_starts_one_party(newcomer):
    first, second = (Company(newcomer, key="once", preset="flat") for _ in range(2))
    assert first.id == second.id and Party.objects.get().rules == PRESETS["flat"]
    assert "The Lantern Company you referee Flat house rules" in words(newcomer.read("/parties/"))


def test_a_refused_party_keeps_what_was_typed_and_stores_nothing(newcomer):
    before = everything_stored()
    response = newcomer.send("/parties/new/", name=" ", referee_name="Ines")
    assert response.status_code == 422
    assert "The name is needed." in response.text and 'value="Ines"' in response.text
    assert everything_stored() == before


def test_the_invitation_shows_the_rules_and_no_hero(company, member, newcomer):
    response = newcomer.get(company.invite)
    assert "noindex" in response["X-Robots-Tag"] and len(company.party.invite_token) == 32
    assert "Starting points 5" in words(response.text)
    assert "Mara" not in response.text and company.id not in response.text


def test_nobody_brings_a_hero_that_is_not_theirs(company, sheet, stranger):
    assert stranger.send(f"{company.invite}bring/", hero=sheet.id).status_code == 404
    assert not Member.objects.exists()


def test_a_hero_is_built_under_the_partys_rules(company, referee, newcomer):
    company.do(referee, "change_house_rules", preset="generous")
    company.do(referee, "change_house_rules", cap=4)
    draft, again = (company.build(newcomer, key="once") for _ in range(2))
    assert draft.id == again.id and draft.hero.rules == PRESETS["generous"].replace(cap=4)
    assert f'href="{company.url}"' in newcomer.read(draft.url)
    page = newcomer.read(company.url)
    assert "Still being built" in page and "other house rules" not in page


def test_other_rules_are_marked_until_the_player_takes_the_partys(company, referee, sheet, member):
    company.do(referee, "change_house_rules", cap=4)
    assert "Cap per trait 3 (party: 4)" in words(all_that_is_shown(company, referee, member))
    assert "Under other house rules" in referee.read(company.url)
    company.do(sheet.visitor, "adopt_rules", member=member)
    assert sheet.hero.rules.cap == 4 and "other house rules" not in referee.read(company.url)
    sheet.do("undo")
    assert sheet.hero.rules.cap == 3


def test_a_card_shows_the_heros_state(company, referee, sheet, member):
    sheet.do("lose_hp", amount=3)
    sheet.do("add_condition", line="behind cover +2 [ac]")
    sheet.do("add_light", source="torch")
    sheet.do("find_rations", count=4)
    card = "HP 5 /8 AC 5 behind cover +2 torch +1 encumbered −1 4 rations"
    assert card in words(referee.read(company.url))


def test_one_log_holds_the_rolls_made_since_joining(company, referee, sheet, stranger):
    sheet.do("roll_dice", dice="1d7")
    company.admit(sheet)
    other = stranger.paste("Name: Odo\nFray: thief\nArchetype: drover")
    other.do("begin_play")
    company.admit(other)
    sheet.do("roll_dice", dice="1d9")
    other.do("roll_dice", dice="1d11")
    other.do("undo")
    log = words(referee.read(company.url).partition('id="party-log"')[2])
    assert re.search("Odo .*d11 undone .*Mara Voss .*d9", log) and "d7" not in log


def test_nothing_private_reaches_the_party(company, referee, sheet, willing, stranger):
    company.build(stranger)
    sheet.share()
    sheet.do("edit_notes", text="SECRET note")
    sheet.do("write_entry", text="SECRET journal")
    sheet.do("add_item", line="locket")
    sheet.do("edit_text", part=sheet.hero.items[0].id, field="description", text="SECRET hair")
    sheet.do("roll_dice", dice="1d9")
    sheet.character.entries.update(text="SECRET deed")
    secrets = ["SECRET", sheet.id, sheet.character.share_token, sheet.visitor.key, referee.key]
    for visitor, more in ((referee, []), (stranger, [company.party.invite_token])):
        shown = all_that_is_shown(company, visitor, willing)
        assert "Mara Voss" in shown and "d9" in shown
        assert not [secret for secret in secrets + more if secret in shown]


@pytest.mark.parametrize("verb", GIFTS)
def test_a_gift_needs_consent_is_signed_and_can_be_undone(company, referee, sheet, member, verb):
    gift, before = GIFTS[verb] | {"member": member}, sheet.hero
    assert "has not agreed" in refusal(company, referee, verb, **gift)
    company.do(sheet.visitor, "consent", member=member, on="true")
    for _ in range(2):
        company.do(referee, verb, key="once", **gift)
    assert sheet.hero != before
    assert sheet.visitor.read(f"{sheet.url}journal/").count("by Ines (referee)") == 1
    sheet.do("undo")
    assert sheet.hero.replace(next_id=0) == before.replace(next_id=0)
    company.do(sheet.visitor, "consent", member=member, on="false")
    assert "has not agreed" in refusal(company, referee, verb, **gift)


@pytest.mark.parametrize(("line", "size"), [("blinded", 1), ("cursed 2", 2), ("C++ (3)", 3)])
@pytest.mark.parametrize(("negative", "sign"), [("true", -1), ("false", 1)])
def test_a_referee_is_asked_for_a_missing_sign(
    company, referee, sheet, willing, line, size, negative, sign
):
    asked = refusal(company, referee, "add_condition", member=willing, line=line)
    assert f"a penalty of −{size} or a bonus of +{size}?" in asked
    company.do(referee, "add_condition", member=willing, line=line, negative=negative)
    assert [condition.value for condition in sheet.hero.conditions] == [sign * size]


def test_the_party_sees_rolled_damage_but_not_rolled_coin(company, referee, sheet, willing):
    company.do(referee, "lose_hp", member=willing, amount="d4+1")
    sheet.do("gain_coin", amount="3d6", reason="a bribe")
    page = referee.read(company.url)
    assert "Damage (d4+1)" in page and "a bribe" not in page


def test_a_referee_gives_nothing_else(company, referee, willing):
    assert company.attempt(referee, "spend_coin", member=willing, amount=1).status_code == 404
    assert "1 XP or more" in refusal(company, referee, "change_xp", member=willing, amount=-5)
    assert "whole number" in refusal(company, referee, "lose_hp", member=willing, amount="x")
    with pytest.raises(Refusal, match="can give only XP"):
        gifts.give(Member.objects.get(), SpendCoin(amount=1))


def test_a_gift_under_the_players_key_is_still_a_gift(company, referee, sheet, willing):
    sheet.do("change_xp", amount=7, key="same")
    assert "Lost 3 HP" in company.do(referee, "lose_hp", member=willing, amount=3, key="same").text


def test_another_partys_referee_cannot_reach_the_hero(willing, stranger):
    other = Company(stranger)
    for verb in ("lose_hp", "remove"):
        assert "no longer in" in refusal(other, stranger, verb, member=willing, amount=1)


def test_joining_another_party_leaves_the_first_and_its_consent(company, sheet, willing, stranger):
    other = Company(stranger, "The Salt Road")
    assert "takes them out of The Lantern Company" in sheet.visitor.read(other.invite)
    other.admit(sheet)
    assert list(Member.objects.values_list("party", "consents")) == [(other.id, False)]


@pytest.mark.parametrize("how", ["leave", "remove", "disband", "delete"])
def test_access_ends_at_once_for_open_pages_too(company, referee, owner, sheet, willing, how):
    sheet.do("roll_dice", dice="1d9")
    seen = version_of(company, referee)
    if how == "delete":
        sheet.move("delete")
    else:
        answer = company.do(
            owner if how == "leave" else referee, how, member=willing, panels="cards:,log:"
        )
        assert "Mara" not in answer.text
    for address in ("", "poll/", "panels/?panels=cards:"):
        assert owner.get(company.url + address).status_code == 404
    assert company.id not in owner.read("/parties/") + owner.read(sheet.url)
    polled = referee.get(f"{company.url}poll/", {"v": seen})
    assert polled.status_code == (404 if how == "disband" else 205)
    assert "Mara" not in referee.get(company.url).text
    assert company.attempt(referee, "lose_hp", member=willing, amount=1).status_code in (404, 422)
    assert sheet.hero.hp == 8


def test_a_replaced_invite_is_dead_and_members_stay(company, referee, owner, member, newcomer):
    old, token = company.invite, company.party.invite_token
    company.do(referee, "replace_invite", replacing=token)
    new = company.invite
    company.do(referee, "replace_invite", replacing=token)
    assert old != new == company.invite
    assert newcomer.get(old).status_code == newcomer.send(f"{old}build/").status_code == 404
    assert newcomer.read(new) and owner.read(company.url)


def test_a_poll_notices_each_change(company, referee, sheet, member, django_assert_num_queries):
    changes = [
        lambda: sheet.do("lose_hp", amount=1),
        lambda: company.do(sheet.visitor, "consent", member=member, on="true"),
        lambda: company.do(referee, "rename", was="The Lantern Company", text="The Wick"),
        lambda: company.build(Visitor()),
        lambda: sheet.move("retire"),
    ]
    for change in changes:
        seen = {"v": version_of(company, referee)}
        with django_assert_num_queries(2):
            assert referee.get(f"{company.url}poll/", seen).status_code == 204
        change()
        assert referee.get(f"{company.url}poll/", seen).status_code == 205


def test_an_open_sheet_hears_of_the_partys_new_name(company, referee, owner, sheet, member):
    poll = poll_of(sheet)
    company.do(referee, "rename", was="The Lantern Company", text="The Lamp")
    assert owner.get(poll).status_code == 205 and "The Lamp" in owner.read(sheet.url)


def test_an_open_sheet_hears_that_the_referees_account_is_gone(company, owner, sheet, member):
    player = company.party.referee
    player.user = get_user_model().objects.create(username="ines")
    player.save()
    poll = poll_of(sheet)
    lifecycle.delete(player.user)
    assert owner.get(poll).status_code == 205 and "Lantern" not in owner.read(sheet.url)


def test_an_account_is_not_sent_to_a_key_link(company, referee, newcomer):
    assert "key link" in referee.read("/parties/") and "Sign in" in newcomer.read(company.invite)
    Player.objects.update(user=get_user_model().objects.create(username="ines"))
    assert "key link" not in referee.read("/parties/")


def test_only_the_referee_is_shown_the_invites_qr_code(company, referee, owner, member):
    address, asked = f"{company.url}panels/", {"panels": "dialogs/invite:"}
    assert "QR code" in referee.read(address, **asked)
    assert "QR code" not in owner.read(address, **asked)


def test_names_stay_text_and_a_clash_is_noticed(company, referee, member):
    company.do(referee, "rename", was="The Lantern Company", text="<i>Wick</i>")
    company.do(referee, "rename_referee", was="Ines", text="<i>Jo</i>")
    shown = all_that_is_shown(company, referee, member) + referee.read(company.invite)
    assert "&lt;i&gt;Wick" in shown and "&lt;i&gt;Jo" in shown and "<i>" not in shown
    assert company.attempt(referee, "rename", was="The Lantern", text="Ash").status_code == 409


def test_the_limits_name_themselves(company, referee, member, newcomer, monkeypatch):
    monkeypatch.setattr(operations, "HEROES_PER_PARTY", 1)
    monkeypatch.setattr(operations, "PARTIES_PER_REFEREE", 1)
    before = everything_stored()
    assert "This party is full" in newcomer.send(f"{company.invite}build/").text
    assert "Disband one" in referee.send("/parties/new/", name="Another").text
    assert everything_stored() == before


def test_parties_come_along_when_players_are_merged(company, referee, owner, member):
    merge(player_with(referee.key), player_with(owner.key))
    assert company.party.referee == player_with(owner.key)
    assert 'id="invite"' in owner.read(company.url)
