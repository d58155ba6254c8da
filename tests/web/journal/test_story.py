"""The story on the play screen."""

import html
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.web.visitors import forget_heroes, panels_of, words
from traitsheet.characters.models import Character, Entry


def passages(page):
    found = re.findall(r'<li id="entry-\d+"[^>]*>(.*?)(?:<button|</li>)', page, re.S)
    return [words(one) for one in found]


def story(sheet):
    return passages(sheet.story)


def since(page):
    return re.search(r'data-view="(since=\d+)"', page)[1]


def earlier(page):
    found = re.search(r'hx-get="(story/[^"]*)"', page)
    return found and html.unescape(found[1])


def add_lines(sheet, count):
    first = sheet.character.version + 1
    Entry.objects.bulk_create(
        Entry(character_id=sheet.id, number=n, topic="journal", verb="write", text=f"Line {n}")
        for n in range(first, first + count)
    )
    Character.objects.filter(id=sheet.id).update(version=first + count - 1)
    return [f"Line {n}" for n in range(first, first + count)]


def test_it_reads_from_the_top_down_and_begins_with_play(sheet):
    sheet.do("new_scene", title="The <b>mill</b>")
    sheet.do("write_entry", text="The wheel is *still*. " * 20)
    sheet.do("ask_oracle", question="Is he here?", likelihood="−1", faces="5 3")
    sheet.do("roll_check", faces="6 5")
    sheet.do("undo")
    assert story(sheet) == [
        "Began play 8 HP, 7 points kept",
        "The <b>mill</b>",
        " ".join(["The wheel is still ."] * 20),
        "Is he here? · unlikely 5 3 No, but",
        "Average check undone 6 5 = 11 against 11 Success",
    ]


def test_small_changes_in_a_row_fold_into_one_line_and_add_up(sheet):
    sheet.do("add_item", line="arrows x20")
    sheet.do("write_entry", text="An ambush.")
    for amount in (1, 2, 1):
        sheet.do("step_item", item=sheet.hero.items[0].id, by=-1)
        sheet.do("lose_hp", amount=amount)
    assert story(sheet)[-2:] == ["An ambush.", "Used arrows ×3 (20 → 17) · Lost 4 HP (8 → 4 HP)"]
    sheet.do("undo")
    assert story(sheet)[-1].endswith(
        "Lost 3 HP (8 → 5 HP) · Used arrows ×3 (20 → 17) · Lost 1 HP (5 → 4 HP) undone"
    )


def test_steps_that_do_not_follow_on_are_not_added_up(sheet):
    for verb, amount in (("lose_hp", 3), ("gain_hp", 1), ("lose_hp", 1)):
        sheet.do(verb, amount=amount)
    expected = "Lost 3 HP (8 → 5 HP) · Gained 1 HP (5 → 6 HP) · Lost 1 HP (6 → 5 HP)"
    assert story(sheet)[-1] == expected


def test_earlier_pages_give_every_line_once(sheet):
    written = add_lines(sheet, 200)
    page = sheet.visitor.read(sheet.url)
    read = passages(page)
    while address := earlier(page):
        page = sheet.visitor.partial(sheet.url + address)
        read = passages(page) + read
    assert read[0].startswith("Began play") and read[1:] == written


def test_a_tap_sends_only_the_tail_of_a_long_story_and_does_not_read_it(sheet):
    written = add_lines(sheet, 2000)
    page = sheet.visitor.read(sheet.url)
    with CaptureQueriesContext(connection) as captured:
        answer = sheet.do("lose_hp", amount=1, panels=panels_of(page), view=since(page)).text
    assert passages(answer) == [*written[-4:], "Lost 1 HP (8 → 7 HP)"]
    assert not any("LIMIT 30" in query["sql"] for query in captured)
    forget_heroes()
    assert passages(sheet.visitor.read(f"{sheet.url}panels/", panels="log:", view=since(page))) == (
        passages(answer)
    )


def test_a_tail_stays_short_through_any_number_of_small_changes(sheet):
    page = sheet.story
    for _ in range(45):
        view = since(page)
        page = sheet.do("change_xp", amount=1, panels="log:", view=view).text
        assert f'data-start="{view.removeprefix("since=")}"' in page and len(passages(page)) <= 3


def test_the_recap_counts_questions_apart_from_rolls(sheet):
    sheet.do("start_session")
    for verb in ("ask_oracle", "ask_oracle", "roll_check", "end_session"):
        sheet.do(verb)
    assert story(sheet)[-1] == "Ended session 1 In all, 1 roll and 2 questions."


def test_a_scenes_heading_can_be_corrected(sheet):
    sheet.do("new_scene", title="The drowned mil")
    scene = sheet.character.version
    sheet.do("rename_scene", entry=scene, was="The drowned mil", text="The drowned weir")
    assert story(sheet)[-1] == "The drowned weir"
    assert "The drowned weir" in sheet.visitor.read(f"{sheet.url}journal/", q="weir")
    clash = sheet.attempt("rename_scene", entry=scene, was="The drowned mil", text="The old mill")
    assert clash.status_code == 409
    sheet.do("undo")
    assert sheet.history[-1] == "Undid: The drowned weir"


def test_a_heading_can_be_given_later_or_taken_off(sheet):
    sheet.do("new_scene")
    scene = sheet.character.version
    for was, text, heading in (("", "Dawn", "Dawn"), ("Dawn", "", "A new scene")):
        assert f'value="{was}"' in sheet.visitor.partial(f"{sheet.url}?dialog=entry&entry={scene}")
        sheet.do("rename_scene", entry=scene, was=was, text=text)
        assert story(sheet)[-1] == heading


def test_only_a_scene_can_be_renamed(sheet):
    sheet.do("roll_check")
    roll = sheet.character.version
    assert "not a scene" in sheet.refusal("rename_scene", entry=roll, was="", text="Heroic check")


def test_how_a_line_of_gear_was_read_is_left_to_the_journal(sheet):
    sheet.do("add_item", line="longsword, 15 gp")
    assert story(sheet)[-1] == "Gained longsword; 15 coin"
    assert "Took longsword for a weapon" in sheet.visitor.read(f"{sheet.url}journal/")
