import pytest

from tests.web.visitors import dialogs_of, words

NAME = '<b>"影"</b>'


def road(sheet):
    return words(sheet.visitor.read(f"{sheet.url}panels/", panels="road:"))


@pytest.fixture
def travelling(sheet):
    sheet.do("add_light", source="lantern")
    sheet.do("add_hazard", name=NAME, severity=2, due="turn")
    sheet.do("find_rations", count=5)
    sheet.do("find_area", name=NAME, dc=7, attempts=2)
    return sheet


def test_a_hero_at_home_is_only_offered_the_road(sheet):
    offers = "Add a light Face a hazard Set the load Get rations Forage Next turn Next day"
    assert road(sheet) == f"On the road: light, load, weather, food {offers}"


def test_each_card_shows_its_next_dc_and_chance(travelling):
    cards = road(travelling)
    assert "Next check DC 9 · 56%" in cards
    assert "Save each turn DC 11 · 44% net 0, level +1" in cards
    assert "A pack of rations −1; 2 rations past 3 −1" in cards


def test_a_turn_is_one_step_to_undo(travelling):
    before = travelling.hero
    answer = words(travelling.do("next_turn", faces="1 2 1 2").text)
    assert f"The lantern dims to +2 (next DC 9). {NAME} worsens to −1" in answer
    travelling.do("undo")
    assert travelling.hero == before


def test_rations_beyond_the_purse_change_nothing(sheet):
    assert "would cost 7, and the purse holds 0" in sheet.refusal("buy_rations", count=3)


def test_names_stay_text_in_every_dialog(travelling):
    assert NAME not in "".join(dialogs_of(travelling))


def test_a_share_link_shows_the_road_without_controls(travelling, viewer):
    page = viewer.read(viewer.link)
    assert "On the road Day 1 Lantern +3" in words(page)
    assert "Has rations +5" in words(page)
    assert "data-do" not in page
