"""The play report: on its page, as Markdown, behind a share link and in the API."""

import html
import re

import pytest
from markdown_it import MarkdownIt

from tests.web.api.programs import Program, make_token
from tests.web.visitors import words
from traitsheet.journal import report

JOURNAL = """# Mara Voss: Session 1

## The drowned mill

The wheel is *still*.

> *Is the miller here?*\x20\x20
> **No, but**
"""
MECHANICS = """
> *Average check: climb*\x20\x20
> `6` `3` + 2 = 11 against 11 **Success** · wiry +2

> Lost 2 HP (8 → 6 HP)
"""
RECAP = """
> *Ended session 1*\x20\x20
> Scene: The drowned mill.\x20\x20
> HP 8/8 → 6/8. In all, 1 roll and 1 question.
"""
STORY_ONLY = f"{JOURNAL}\n> *Climb*  \n> **Success**\n"


@pytest.fixture
def played(sheet):
    sheet.do("start_session")
    sheet.do("new_scene", title="The drowned mill")
    sheet.do("write_entry", text="The wheel is *still*.")
    sheet.do("ask_oracle", question="Is the miller here?", likelihood=-1, faces="5 3")
    sheet.do("ask_oracle", question="A slip?")
    sheet.do("undo")
    sheet.do("roll_check", about="climb", faces="6 3", **{"picks.0.part": sheet.trait("wiry").id})
    sheet.do("lose_hp", amount=1)
    sheet.do("lose_hp", amount=1)
    sheet.do("end_session")
    return sheet


def downloaded(sheet, **query):
    return sheet.visitor.get(f"{sheet.url}report.md", query).getvalue().decode()


def to_copy(page):
    return html.unescape(re.search(r'id="report-markdown"[^>]*>(.*?)</textarea>', page, re.S)[1])


def shown(page):
    return words(re.search(r'<ol class="passages report">(.*)</ol>', page, re.S)[1])


def titles(sheet):
    return [chapter.title for chapter in report.chapters(sheet.character)]


def test_markdown_with_and_without_the_mechanics(played):
    assert downloaded(played, mechanics=0) == STORY_ONLY
    whole = JOURNAL.replace("**No", "Unlikely: `5` `3` **No") + MECHANICS + RECAP
    assert downloaded(played) == to_copy(played.visitor.read(f"{played.url}report/")) == whole


def test_each_session_has_a_report_and_so_has_play_outside_one(sheet):
    sheet.do("write_entry", text="Before")
    assert downloaded(sheet) == "# Mara Voss: The story so far\n\nBefore\n"
    for text in ("One", "Two"):
        sheet.do("start_session")
        sheet.do("write_entry", text=text)
        sheet.do("end_session")
        sheet.do("gain_coin", amount=1)
    assert titles(sheet) == ["Before the first session", "Session 1", "Session 2"]
    sheet.do("start_session")
    sheet.do("undo")
    sheet.do("write_entry", text="After")
    assert downloaded(sheet, mechanics=0) == "# Mara Voss: After session 2\n\nAfter\n"
    assert downloaded(sheet, mechanics=0, session=1) == "# Mara Voss: Session 1\n\nOne\n"


def test_a_hero_copied_during_a_session_goes_on_with_it(owner, sheet):
    sheet.do("start_session")
    assert titles(owner.start(f"{sheet.url}duplicate/")) == ["Session 1"]


def test_a_long_report_is_read_in_parts_and_downloaded_whole(sheet, monkeypatch):
    monkeypatch.setattr(report, "PART_LENGTH", 2)
    for text in "abcde":
        sheet.do("write_entry", text=text)
    parts, query = [], "?mechanics=0"
    while query:
        page = sheet.visitor.read(f"{sheet.url}report/{query}")
        parts.append(shown(page))
        more = re.search(r'href="([^"]*)"[^>]*>Read on', page)
        query = more and html.unescape(more[1])
    assert parts == ["a b", "c d", "e"]
    assert downloaded(sheet).split()[-5:] == list("abcde")


def test_what_a_player_typed_cannot_break_the_markdown(sheet):
    sheet.do("write_entry", text="````\nleft open")
    sheet.do("new_scene", title="<i>*a*</i> #")
    sheet.do("ask_oracle", question="1. Is [it](x) _so_*", faces="1")
    page = MarkdownIt().render(downloaded(sheet))
    assert "<h2>&lt;i&gt;*a*&lt;/i&gt; #</h2>" in page and "<em>1. Is [it](x) _so_*</em>" in page


def test_a_spark_is_told_without_dice_that_nobody_can_look_up(sheet):
    sheet.do("roll_table", table="spark")
    assert re.search(r"> \*Spark\*  \n> \*\*[^`]+ · [^`]+\*\*\n$", downloaded(sheet))


def test_a_link_shows_the_mechanics_only_if_it_shows_the_log(played, viewer):
    played.do("show_on_link", extra="journal")
    story = "The drowned mill The wheel is still . Is the miller here? No, but"
    assert shown(viewer.read(viewer.link, tab="journal", mechanics=1)) == story
    played.do("show_on_link", extra="log")
    assert "against 11 Success Lost 2 HP" in shown(viewer.read(viewer.link, tab="journal"))
    assert shown(viewer.read(viewer.link, tab="journal", mechanics=0)) == f"{story} Climb Success"


@pytest.fixture
def eventful(sheet):
    magic = sheet.hero.archetype.id
    sheet.do("roll_check")
    sheet.do("cast", spell="marsh light", trait=magic)
    sheet.do("add_foes", line="2 ghouls HD 3, AC 7")
    sheet.do("end_fight")
    sheet.do("enter_foes", name="Troll", hd=6, ac=4)
    sheet.do("write_entry", text="I stall.")
    sheet.do("fight_round", faces="1 1")
    sheet.do("end_fight")
    sheet.do("cast", trait=magic, cost=6)
    sheet.do("roll_last_saves", faces="8 8 1 1")
    sheet.do("give_success", to="caster")
    return sheet


def test_the_story_alone_tells_of_spells_and_fights_without_their_figures(eventful):
    assert downloaded(eventful, mechanics=0).split("\n\n")[1:] == [
        "> *Cast marsh light*",
        "> *Fought 2 Ghouls*",
        "> *Faced Troll*",
        "I stall.",
        "> *Fought Troll*",
        "> *Cast a spell*",
        "> *The spell goes wild, and the caster wakes later*\n",
    ]


def test_a_link_without_the_log_tells_of_no_spell_or_fight(eventful, viewer):
    eventful.do("show_on_link", extra="journal")
    for mechanics in (0, 1):
        page = viewer.read(viewer.link, tab="journal", mechanics=mechanics)
        assert shown(page) == "I stall." and "Troll" not in page


def test_a_program_asks_the_oracle_and_reads_the_report(owner, played):
    bot, hero = Program(make_token(owner)), f"/heroes/{played.id}"
    asked = bot.post(f"{hero}/do/ask_oracle?faces=5,3", {"likelihood": 1})
    assert asked["entry"]["rolls"][0]["outcome"] == "Yes"
    assert bot.send("GET", f"{hero}/report.md?session=1&mechanics=false").text == STORY_ONLY
    assert "after-1" in bot.error(422, "GET", f"{hero}/report.md?session=7")["message"]


def test_a_hero_file_keeps_the_report_and_what_is_private(played, owner):
    bot = Program(make_token(owner))
    file = bot.send("GET", f"/heroes/{played.id}/export.json").getvalue()
    (copy,) = bot.send("POST", "/heroes/import", file).json()["heroes"]
    assert bot.send("GET", f"/heroes/{copy['id']}/report.md").text == downloaded(played)
    entries = bot.get(f"/heroes/{copy['id']}/history")["entries"]
    assert {entry["topic"] for entry in entries if "slip" in entry["summary"]} == {"story"}
