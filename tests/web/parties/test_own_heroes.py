"""A referee's own heroes need no consent."""

import pytest

from tests.web.parties.helpers import recruit, refusal, show


@pytest.fixture
def own(company, referee):
    sheet = referee.paste()
    sheet.do("begin_play")
    sheet.member = company.admit(sheet)
    return sheet


def test_their_card_has_no_boxes_and_a_players_still_does(company, referee, own):
    player = recruit(company, "Tam")
    page = referee.read(company.url)
    assert "consent-" not in page and f'id="give-{own.member}"' in page
    assert f'id="give-{player.member}"' not in page
    assert f'id="consent-{player.member}"' in player.visitor.read(company.url)


def test_gifts_calls_and_foes_reach_them_and_nobody_else(company, referee, own, highest_dice):
    player = recruit(company, "Tam")
    company.do(referee, "gain_coin", member=own.member, amount=5)
    company.do(referee, "call_for_save", dc=9)
    assert "calls for a" in referee.read(own.url)
    show(company, "rat HD 1, AC 9")
    company.do(referee, "foes_attack")
    assert (own.hero.coin, own.hero.hp, player.hero.hp) == (5, 6, 8)
    assert "not agreed" in refusal(company, referee, "lose_hp", member=player.member, amount=1)


@pytest.mark.parametrize("verb", ["consent", "widen_consent"])
def test_withdrawing_is_refused_since_it_would_do_nothing(company, referee, own, verb):
    assert "your own hero" in refusal(company, referee, verb, member=own.member, on="false")
