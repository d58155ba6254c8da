"""The campaign on Growth and in the API, and the titles and summaries of reports."""

import html
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.web.api.programs import Program, make_token
from tests.web.journal.test_report import downloaded, titles
from tests.web.visitors import forget_heroes, words


def play(sheet, **ending):
    sheet.do("start_session")
    sheet.do("end_session", **ending)


def rows(sheet):
    return re.findall(r'<li id="session-\d+">(.*?)</li>', growth(sheet), re.S)


def growth(sheet):
    return sheet.visitor.read(f"{sheet.url}growth/")


def gains(sheet):
    return [words(re.search(r'"gains">(.*?)</p>', row, re.S)[1]) for row in rows(sheet)]


def test_a_hero_who_has_ended_no_session_has_no_timeline(sheet):
    assert "The campaign" not in growth(sheet)
    play(sheet)
    assert "The campaign" in growth(sheet)
    sheet.do("undo")
    assert "The campaign" not in growth(sheet)


def test_a_row_has_what_was_gained_until_the_next_session_began(sheet):
    play(sheet, xp=2)
    sheet.level_up("wiry")
    sheet.do("log_session", date="2024-01-02", xp=3)
    sheet.do("spend_point", new="swims +1", reason="the ford")
    sheet.do("story_change", change="gain", line="lame -1", reason="a fall")
    play(sheet)
    sheet.do("start_session")
    sheet.level_up()
    assert gains(sheet) == [
        "",
        "+2 XP Level 2 river smuggler +3 → +4 wiry +2 → +3",
        "+3 XP swims +1 (new)",
    ]


def test_a_row_leads_to_its_report_and_to_the_sheet_as_it_stood(sheet):
    sheet.do("lose_hp", amount=3)
    play(sheet, title="<b>The mill")
    sheet.do("gain_hp", amount=3)
    play(sheet)
    row = rows(sheet)[1]
    report, past = map(html.unescape, re.findall(r'href="([^"]*)"', row))
    assert "<b>The mill" in words(row)
    assert "Session 1: <b>The mill" in words(sheet.visitor.get(report).text)
    assert "HP 5/8 8/8" in words(sheet.visitor.get(past).text)


def test_a_report_opens_with_its_title_and_summary_and_tells_them_once(sheet, viewer):
    play(sheet, title="The *mill*", summary="We **ran**.")
    opening = "# Mara Voss: Session 1: The \\*mill\\*\n\nWe **ran**.\n"
    assert downloaded(sheet, mechanics=0) == opening
    assert downloaded(sheet).startswith(opening) and downloaded(sheet).count("ran") == 1
    sheet.do("show_on_link", extra="journal")
    for page in (
        sheet.visitor.read(f"{sheet.url}report/"),
        viewer.read(viewer.link, tab="journal"),
        sheet.visitor.get(f"{sheet.url}export.html?reports=true").getvalue().decode(),
    ):
        assert page.count("We <strong>ran</strong>") == 1 and "Session 1: The *mill*" in page


def test_a_logged_session_has_a_report_of_its_own(sheet):
    sheet.do("write_entry", text="Before")
    sheet.do("log_session", date="2024-03-31", title="Ford", summary="Wet.", deeds="Held the rope")
    sheet.do("write_entry", text="After")
    assert titles(sheet) == ["Before the first session", "Session 1: Ford", "After session 1"]
    assert "Logged" not in downloaded(sheet, session="after-0") + downloaded(sheet)
    assert downloaded(sheet, session=1, mechanics=0).split("\n\n")[1:] == [
        "Wet.",
        "> *Deeds*  \n> Held the rope\n",
    ]


def test_a_program_reads_the_timeline(owner, sheet):
    bot, address = Program(make_token(owner)), f"/heroes/{sheet.id}/timeline"
    assert bot.get(address) == {"sessions": []}
    sheet.do("log_session", date="2024-03-31", title="Ford", summary="Wet.", xp=2)
    entry = sheet.character.version
    sheet.level_up()
    assert bot.get(address)["sessions"] == [
        {
            "session": 1,
            "date": "2024-03-31",
            "title": "Ford",
            "summary": "Wet.",
            "entry": entry,
            "xp": 2,
            "levels": [2],
            "raised": [{"name": "river smuggler", "before": 3, "after": 4}],
        }
    ]


def test_200_sessions_take_no_more_queries_than_one(sheet):
    def queries():
        forget_heroes()
        with CaptureQueriesContext(connection) as captured:
            shown = len(rows(sheet))
        return shown, len(captured)

    play(sheet, xp=1)
    _, at_first = queries()
    character = sheet.character
    both = list(character.entries.filter(topic="session").order_by("number"))
    for session in range(2, 201):
        for entry in both:
            character.version += 1
            entry.pk, entry.key, entry.number = None, None, character.version
            entry.snapshot["session"] = session
            entry.save()
    character.save()
    assert queries() == (200, at_first)


def test_a_played_session_is_dated_in_the_players_zone_and_a_logged_one_as_given(sheet):
    play(sheet)
    sheet.do("log_session", date="2024-03-31")
    began = sheet.character.entries.get(verb="start_session").at.isoformat(timespec="seconds")
    moments = [re.search(r'<time datetime="(.*?)" data-day>', row)[1] for row in rows(sheet)]
    assert moments == [began, "2024-03-31T12:00:00"]
