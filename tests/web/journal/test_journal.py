import html
import re
from itertools import pairwise

import pytest
from django.db import connection
from django.template import engines
from django.test.utils import CaptureQueriesContext

from rules.dice.throws import Roll
from tests.web.visitors import words
from traitsheet.characters.models import Entry


def latest(sheet):
    return sheet.character.entries.latest("number")


def write(sheet, text, **fields):
    sheet.do("write_entry", text=text, **fields)
    return latest(sheet).number


def roll(sheet, *names, **fields):
    picks = {f"picks.{place}.part": sheet.trait(name).id for place, name in enumerate(names)}
    sheet.do("roll_check", **picks, **fields)
    return latest(sheet).number


def journal(sheet, query=""):
    return sheet.visitor.get(f"{sheet.url}journal/{query}").text


def numbers(page):
    return [int(number) for number in re.findall(r'<li id="entry-(\d+)"', page)]


def link(page, caption):
    found = re.search(rf'href="([^"]*)"[^>]*>{caption}<', page)
    return found and html.unescape(found[1])


def backing(sheet, name):
    page = sheet.visitor.read(f"{sheet.url}level-up/")
    row = re.search(rf'id="backing-{sheet.trait(name).id}"[^>]*>(.*?)</li>', page, re.S)[1]
    return words(re.sub(r'<div class="side-to-raise".*?</div>', "", row, flags=re.S))


def greeting(sheet):
    return words(sheet.visitor.read(f"{sheet.url}panels/", panels="last_time:"))


def test_an_entry_sits_in_order_and_leaves_undo_and_redo_alone(sheet):
    sheet.do("lose_hp", amount=3)
    sheet.do("undo")
    number = write(sheet, "We met **Oswin**.")
    sheet.do("redo")
    assert sheet.hero.hp == 5
    sheet.do("undo")
    assert sheet.hero.hp == 8
    page = journal(sheet)
    assert "<strong>Oswin</strong>" in page
    assert numbers(page)[:4] == [number + 2, number + 1, number, number - 1]


def test_a_repeated_request_writes_once_even_after_removal(sheet):
    number = write(sheet, "A secret", key="once")
    assert write(sheet, "A secret", key="once") == number
    sheet.do("remove_entry", entry=number)
    sheet.do("remove_entry", entry=number)
    assert write(sheet, "A secret", key="once") == number
    assert latest(sheet).text == ""
    assert number not in numbers(journal(sheet))
    assert "no longer" in sheet.refusal("edit_entry", entry=number, was="A secret", text="More")


def test_two_edits_from_one_text_clash(sheet):
    number = write(sheet, "First")
    for _ in range(2):
        sheet.do("edit_entry", entry=number, was="First", text="Second")
    clash = sheet.attempt("edit_entry", entry=number, was="First", text="Third")
    assert clash.status_code == 409
    assert 'data-saved="Second"' in clash.text
    assert latest(sheet).text == "Second"


def test_refusals_name_their_cause(sheet):
    rolled = roll(sheet)
    assert "Write something" in sheet.refusal("write_entry", text=" \0\n")
    assert "text can be at most 50,000" in sheet.refusal("write_entry", text="x" * 50_001)
    assert "your own entries" in sheet.refusal("remove_entry", entry=rolled)
    assert "your own entries" in sheet.refusal("edit_entry", entry=rolled, was="", text="A 20")
    assert "no longer" in sheet.refusal("mark_deed", entry=999, on="true")
    assert "cannot be above" in sheet.refusal("mark_deed", entry="9" * 30, on="true")
    assert "no longer" in sheet.refusal("link_deed", entry=rolled, trait=999, on="true")
    assert "No session" in sheet.refusal("end_session")
    sheet.do("start_session")
    assert "Session 1 is already" in sheet.refusal("start_session")


def test_the_recap_tells_what_stands_and_what_came_and_went(sheet):
    sheet.do("add_condition", line="hungover -1")
    sheet.do("set_next_xp", next_xp=2)
    roll(sheet)
    sheet.do("start_session")
    sheet.do("clear_condition", condition=sheet.hero.conditions[0].id)
    sheet.do("add_condition", line="soaked -2")
    sheet.do("clear_condition", condition=sheet.hero.conditions[0].id)
    sheet.do("add_condition", line="cursed -3")
    sheet.do("add_condition", line="a slip of the thumb -1")
    sheet.do("undo")
    sheet.do("lose_hp", amount=6)
    sheet.do("gain_hp", amount=3)
    sheet.do("story_change", change="gain", line="owes the guild -1", reason="a loan")
    sheet.do("story_change", change="raise", trait=sheet.trait("wiry").id, reason="rowing")
    knife = sheet.trait("knife work").id
    sheet.do("edit_text", part=knife, field="name", was="knife work", text="blades")
    sheet.do("mark_deed", entry=roll(sheet), on="true")
    sheet.do("end_session", xp=2)
    figures = [
        "XP 0 → 2.",
        "HP 8/8 → 5/8.",
        "AC 7 → 6.",
        "Traits gained: owes the guild −1.",
        "Traits changed: wiry +2 → +3; knife work +3 → blades +3.",
        "Conditions gained: cursed −3.",
        "Conditions lost: hungover −1.",
        "HP fell as low as 2.",
        "Conditions that came and went: soaked.",
        "In all, 1 roll.",
        "Earned level 2.",
    ]
    assert latest(sheet).detail == " ".join(figures)
    assert latest(sheet).snapshot["xp"] == 2
    assert "Level 2 is due. Take it" in words(sheet.visitor.read(sheet.url))


def test_undoing_an_ending_takes_back_its_xp_and_reopens_the_session(sheet):
    sheet.do("start_session")
    sheet.do("gain_coin", amount=4)
    sheet.do("end_session", xp=1)
    sheet.do("undo")
    assert (sheet.hero.xp, sheet.hero.in_session) == (0, True)
    sheet.do("end_session")
    assert latest(sheet).detail == "Coin 0 → 4."


def test_a_hero_copied_during_a_session_can_end_it(sheet):
    sheet.do("start_session")
    copy = sheet.visitor.start(f"{sheet.url}duplicate/")
    copy.do("end_session")
    assert latest(copy).detail == "Nothing on the sheet changed."


def test_the_sheet_tells_of_last_time_between_sessions(sheet):
    assert "Last time" not in greeting(sheet)
    sheet.do("start_session")
    sheet.do("end_session", xp=1)
    assert "Last time session 1 Start session +1 XP" in greeting(sheet)
    assert words(sheet.story).count("XP 0 → 1.") == 1
    sheet.do("start_session")
    assert "Last time" not in greeting(sheet) + sheet.story


def test_search_and_filters(sheet):
    entry = write(sheet, "Éowyn took 100% of the *salt*.")
    rolled = roll(sheet, "wiry", about="haul the salt")
    sheet.do("mark_deed", entry=rolled, on="true")
    sheet.do("start_session")
    for query, expected in {
        "?q=SALT": [rolled, entry],
        "?q=salt+éowyn": [entry],
        "?q=%25": [entry],
        "?q=wiry&kind=rolls": [rolled],
        "?q=salt&kind=entries": [entry],
        "?kind=deeds": [rolled],
        "?kind=sessions": [latest(sheet).number],
        "?q=%00salt&kind=nonsense&from=x": [rolled, entry],
        "?q=null": [],
    }.items():
        assert numbers(journal(sheet, query)) == expected, query


def test_search_reads_every_roll_of_an_entry(sheet):
    rolls = [Roll(label="Save", sides=6, faces=(1,), outcome="Held").model_dump() for _ in range(9)]
    rolls[-1] |= {"label": "Éclair", "terms": "soaked −1", "outcome": "Drowned"}
    Entry.objects.create(character=sheet.character, number=99, topic="roll", rolls=rolls)
    for query in ("drowned", "éclair", "held+soaked"):
        assert numbers(journal(sheet, f"?q={query}")) == [99], query
    assert numbers(journal(sheet, "?q=outcome")) == []


def test_a_plain_change_can_be_a_deed(sheet):
    sheet.do("gain_coin", amount=40, reason="a wager")
    won = latest(sheet)
    assert f'id="deed-{won.number}"' in journal(sheet)
    sheet.do("link_deed", entry=won.number, trait=sheet.trait("wiry").id, on="true")
    assert backing(sheet, "wiry").endswith(won.summary)


def test_a_deed_is_not_folded_into_the_next_edit(sheet):
    knife = sheet.trait("knife work").id
    sheet.do("edit_text", part=knife, field="name", was="knife work", text="blade")
    marked = latest(sheet).number
    sheet.do("mark_deed", entry=marked, on="true")
    sheet.do("edit_text", part=knife, field="name", was="blade", text="blades")
    assert numbers(journal(sheet, "?kind=deeds")) == [marked]


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Reads SQLite’s query plan.")
def test_the_greeting_finds_the_last_ending_by_its_index(sheet):
    sheet.do("start_session")
    sheet.do("end_session")
    with CaptureQueriesContext(connection) as captured:
        greeting(sheet)
    (query,) = (one["sql"] for one in captured if "'end_session'" in one["sql"])
    plan = str(connection.cursor().execute(f"EXPLAIN QUERY PLAN {query}").fetchall())
    assert "entry_by_verb" in plan and "TEMP B-TREE" not in plan


def test_paging_keeps_the_search_and_misses_nothing(sheet):
    character = sheet.character
    Entry.objects.bulk_create(
        Entry(character=character, number=n, topic="journal", text="odd" if n % 2 else "even")
        for n in range(100, 340)
    )
    pages = [journal(sheet, "?q=odd")]
    while older := link(pages[-1], "Older"):
        pages.append(journal(sheet, older))
    assert [n for page in pages for n in numbers(page)] == list(range(339, 100, -2))
    for newer, page in pairwise(pages):
        assert numbers(journal(sheet, link(page, "Newer"))) == numbers(newer)


def test_the_level_up_page_counts_rolls_and_deeds_since_the_last_level(sheet):
    sheet.do("mark_deed", entry=roll(sheet, "wiry", about="swim the weir"), on="true")
    assert "rolled once · 1 deed Average check: swim the weir" in backing(sheet, "wiry")
    sheet.level_up()
    roll(sheet, "wiry", "river smuggler")
    roll(sheet, "wiry")
    sheet.do("mark_deed", entry=roll(sheet, "wiry", about="a slip"), on="true")
    sheet.do("undo")
    entry = write(sheet, "Cut the *ferry* rope & ran")
    sheet.do("link_deed", entry=entry, trait=sheet.trait("river smuggler").id, on="true")
    assert "rolled 2 times · 1 deed 1 earlier deed Average check: swim" in backing(sheet, "wiry")
    assert backing(sheet, "river smuggler").endswith("once · 1 deed Cut the ferry rope & ran")
    sheet.do("mark_deed", entry=entry, on="false")
    assert backing(sheet, "river smuggler").endswith("rolled once")
    sheet.do("go_back_level", level=2)
    assert "rolled 3 times · 1 deed Average check: swim" in backing(sheet, "wiry")


def test_the_level_up_page_says_which_traits_are_at_the_cap(sheet):
    address = f"{sheet.url}level-up/"
    assert "At the cap of +3: knife work." in words(sheet.visitor.read(address))
    sheet.do("mark_deed", entry=roll(sheet, "wiry", about="swim the weir"), on="true")
    sheet.level_up("wiry")
    page = words(sheet.visitor.read(address))
    assert "At the cap of +3: wiry; knife work. Other deeds" in page and "swim the weir" in page


def test_an_entry_can_be_drawn_without_controls(sheet):
    sheet.do("mark_deed", entry=write(sheet, "Held the *bridge*"), on="true")
    macros = engines["jinja2"].env.get_template("journal/macros/history.html").module
    drawn = macros.line(latest(sheet), timed=True)
    assert "<em>bridge</em>" in drawn and ">deed<" in drawn and "<button" not in drawn


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "![map](https://pictures.test/map.png)",
        "![map][m]\n\n[m]: //pictures.test/map.png",
        "![dot](data:image/png;base64,AAAA)",
        "[tap](javascript:alert(1))",
        "[tap](JaVa&#83;cript:alert(1))",
        "[tap](data:image/png;base64,AAAA)",
        "<javascript:alert(1)>",
        "| a |\n|:-:|\n| b |",
        '```" onclick="alert(1)\ncode\n```',
    ],
)
def test_markdown_carries_no_script_and_loads_no_image(sheet, text):
    write(sheet, text)
    for page in (journal(sheet), sheet.visitor.read(sheet.url)):
        written = re.search(r'<div class="written">(.*?)</div>', page, re.S)[1]
        tags = re.findall(r"<(\w+)([^>]*)>", written)
        assert {name for name, _ in tags} <= {
            "p",
            "a",
            "pre",
            "code",
            "table",
            "thead",
            "tbody",
            "tr",
            "th",
            "td",
        }
        for _, attributes in tags:
            assert re.fullmatch(r'( href="(https:)?//[^"]*")?( rel="[a-z ]*")?', attributes)


def test_an_entry_too_costly_to_format_is_shown_and_can_be_removed(sheet):
    write(sheet, f"Wyvern\n\n[a]: https://example.org/{'a' * 25_000}\n\n" + "[a] " * 6000)
    for page in (journal(sheet), sheet.visitor.read(sheet.url)):
        assert "Wyvern" in page and len(page) < 300_000
    number = re.search(r'id="edit-entry-(\d+)"', journal(sheet))[1]
    sheet.do("remove_entry", entry=number)
    assert "example.org" not in journal(sheet)


def test_the_recap_counts_each_check_and_earns_a_level_once(sheet):
    sheet.do("start_session")
    sheet.do("end_session", xp=2)
    sheet.do("start_session")
    sheet.do("next_turn")
    for light in ("torch", "lantern"):
        sheet.do("add_light", name=light, source="lantern")
    for _ in range(2):
        sheet.do("next_turn")
    sheet.do("end_session")
    assert "4 rolls." in latest(sheet).detail and "Earned" not in latest(sheet).detail
