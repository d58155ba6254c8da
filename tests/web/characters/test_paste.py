import html

import pytest

from rules.notation import read_hero
from tests.web.visitors import MARA, everything_stored, words


@pytest.mark.parametrize(
    "text", [MARA, MARA.replace("\n", "\r\n"), MARA.replace("\n", "\r"), "\ufeff" + MARA]
)
def test_a_pasted_hero_is_a_draft_as_the_reader_has_it(owner, text):
    assert owner.paste(text).hero == read_hero(MARA).hero


def test_the_builder_shows_how_each_line_was_read_until_it_is_put_away(owner):
    draft = owner.paste(MARA + "Goal: get rich")
    assert "Goal: get rich" in draft.character.notes
    assert "wiry +2 [hp, ac]" in words(owner.read(draft.url))
    draft.do("put_reading_away")
    assert "wiry +2 [hp, ac]" not in words(owner.read(draft.url))


def test_a_hero_from_another_table_comes_in_at_their_level_and_hp(owner):
    sheet = owner.paste(MARA + "Level: 4\nHP: 9/21\ngiant-killer +9")
    sheet.do("begin_play")
    assert (sheet.hero.level, sheet.hero.hp, sheet.hero.max_hp) == (4, 9, 21)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("\n  \n", "no text to read"), ("<wiry> +2\n" * 10_001, "100")],
    ids=["blank", "too long"],
)
def test_a_refused_text_is_kept_and_nothing_is_stored(newcomer, text, cause):
    response = newcomer.send("/heroes/paste/", text=text)
    assert response.status_code == 422
    assert cause in words(response.text)
    assert f">\n{html.escape(text)}</textarea>" in response.text
    assert not any(everything_stored().values())


def test_a_paste_that_would_overfill_the_notes_is_refused_whole(owner):
    text = "".join(f"Goal: {number} {'x' * 900}\n" for number in range(100))
    response = owner.send("/heroes/paste/", text=MARA + text)
    assert response.status_code == 422
    assert "50,000" in response.text and text in response.text
