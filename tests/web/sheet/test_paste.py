import html

import pytest

from rules.hero import Hero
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


def test_a_line_is_read_again_with_one_tap_and_undo_takes_the_notes_back_too(owner):
    draft = owner.paste("Name: Cole\nGoal: get rich\nlame 2 (old wound)\nrope")
    draft.do("reread_line", line=2, read_as="flaw")
    draft.do("reread_line", line=3, read_as="gear")
    draft.do("reread_line", line=1, read_as="ability")
    hero = draft.hero
    assert [(trait.label, trait.note) for trait in hero.traits] == [("lame −2", "old wound")]
    assert [part.name for part in (*hero.items, *hero.abilities)] == ["rope", "Goal: get rich"]
    assert draft.character.notes == ""
    draft.do("undo")
    assert (draft.character.notes, draft.hero.abilities) == ("Goal: get rich", ())
    assert "Note?" in words(owner.read(draft.url))
    draft.do("redo")
    assert (draft.character.notes, len(draft.hero.abilities)) == ("", 1)


@pytest.mark.parametrize("line", ["Cole", "Coin: 12", "Gear: rope, 3 rations", "Level: 3"])
def test_a_line_that_is_made_a_note_takes_back_all_that_it_gave(owner, line):
    draft = owner.paste(line)
    draft.do("reread_line", line=0, read_as="note")
    assert (draft.hero.replace(next_id=1), draft.character.notes) == (Hero(), line)


def test_a_line_is_reworded_and_undo_takes_back_the_lines_that_it_was_cut_into(owner):
    draft = owner.paste("Name: Cole\nGoal: get rich")
    reading = draft.character.reading
    draft.do("reread_line", line=1, words="greedy -1, sly +2, Age: 19")
    assert [trait.label for trait in draft.hero.traits] == ["greedy −1", "sly +2"]
    assert (draft.character.notes, len(draft.character.reading["lines"])) == ("Age: 19", 4)
    draft.do("undo")
    assert (draft.character.notes, draft.character.reading) == ("Goal: get rich", reading)
    draft.do("redo")
    draft.do("reread_line", line=2, read_as="gear")
    assert [trait.label for trait in draft.hero.traits] == ["greedy −1"]


def test_guesses_come_first_and_what_was_passed_over_is_counted(owner):
    draft = owner.paste("Name: Cole\n# Traits\nwiry +2\n\nGoal: get rich")
    page = words(owner.read(draft.url))
    assert page.index("Goal: get rich") < page.index("3 other lines, 1 passed over")
    assert "1 line to check" in page
    draft.do("reread_line", line=3, read_as="note")
    assert "Nothing is left to check" in words(owner.read(draft.url))


def test_a_missing_archetype_and_a_point_too_many_are_one_tap_each(owner):
    draft = owner.paste("Name: Cole\nghost 5\nsly 4\nwiry 3\nlame -1")
    page = words(owner.read(draft.url))
    assert "Make “ghost” the archetype" in page and "Legal under Flat" in page
    draft.do("reshape_trait", trait=1, how="archetype")
    draft.do("change_house_rules", preset="flat")
    page = words(owner.read(draft.url))
    assert "Archetype ghost +5" in page and "Legal under" not in page
    draft.do("begin_play")
    assert draft.hero.in_play


def test_a_list_in_the_trait_field_is_one_step_to_undo(owner):
    draft = owner.paste("Name: Cole")
    draft.do("add_trait", line="tall 2, sly 1, lame -1")
    assert len(draft.hero.traits) == 3
    draft.do("undo")
    assert draft.hero.traits == ()
