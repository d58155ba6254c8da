"""A session's title, summary and recap, a logged session, and Last time."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.web.api.programs import Program, make_token
from tests.web.journal.test_journal import greeting, words
from tests.web.parties.helpers import Company
from traitsheet.characters.lineage import kin_of
from traitsheet.characters.models import Character
from traitsheet.files.exporting import export
from traitsheet.files.importing import checked_upload, save_upload
from traitsheet.journal.deeds import backing
from traitsheet.journal.sessions import sessions
from traitsheet.sharing.recap import public_recap


def done(sheet, verb, **fields):
    sheet.do(verb, **fields)
    return sheet.character.version


def item(sheet, name):
    return sheet.character.roster.get(name=name).pk


def recap(sheet):
    return list(sessions(sheet.character)[-1].recap)


@pytest.fixture
def night(sheet):
    sheet.do("add_to_roster", kind="thread", name="The toll")
    sheet.do("start_session")
    scene = done(sheet, "new_scene", title="The weir")
    sheet.do("new_scene", title="A slip"), sheet.do("undo")
    sheet.do("add_foes", line="4 ghouls HD 1 AC 9"), sheet.do("end_fight")
    sheet.do("add_to_roster", kind="person", name="Dorcas")
    sheet.do("add_to_roster", kind="thread", name="Who paid?")
    sheet.do("close_roster_item", item=item(sheet, "The toll"))
    sheet.do("story_change", change="gain", line="scarred -1", reason="a bite")
    deed = done(sheet, "write_entry", text="Took the *ledger*")
    sheet.do("mark_deed", entry=deed)
    return scene, deed, done(sheet, "end_session", xp=1, title="The mill", summary="I ran.")


def test_the_recap_tells_what_happened_before_the_figures(sheet, night):
    assert recap(sheet) == [
        "Scene: The weir.",
        "Fought 4 Ghouls.",
        "Met Dorcas.",
        "New thread: Who paid?",
        "Closed thread: The toll.",
        "Gained the trait “scarred”: a bite.",
        "Deed: Took the ledger.",
    ]
    assert f"The mill I ran. {' '.join(recap(sheet))} XP 0 → 1." in words(sheet.story)
    brief = "The mill I ran. Fought 4 Ghouls · Met Dorcas · +1 XP"
    for place in greeting(sheet), words(sheet.story):
        assert brief in place and "Still open: Who paid?" in place
    markdown = sheet.visitor.read(f"{sheet.url}export.md")
    assert "**Ended session 1: The mill**\n\n> I ran.\n\n- Scene: The weir." in markdown


@pytest.mark.parametrize("while_undone", [False, True])
def test_the_recap_follows_what_it_quotes(sheet, night, while_undone):
    scene, deed, _ = night
    for _ in range(2 * while_undone):
        sheet.do("undo")
    sheet.do("rename_scene", entry=scene, was="The weir", text="The lock")
    sheet.do("remove_entry", entry=deed)
    sheet.do("remove_roster_item", item=item(sheet, "Dorcas"))
    sheet.do(
        "edit_roster_item", item=item(sheet, "The toll"), field="name", was="The toll", text="Tax"
    )
    file = export(sheet.character.id).decode()
    assert not [gone for gone in ("The weir", "ledger", "Dorcas", "The toll") if gone in file]
    for _ in range(2 * while_undone):
        sheet.do("redo")
    assert {"Scene: The lock.", "Closed thread: Tax."} < set(recap(sheet))
    assert "a bite" in recap(sheet)[-1]
    sheet.do("restore_entry", entry=deed)
    assert recap(sheet)[-1] == "Deed: Took the ledger."


def test_two_tabs_edit_a_title_and_a_summary(sheet, night):
    entry = night[-1]
    for field, was, texts in (
        ("title", "The mill", ("A mill", "The mill burns")),
        ("summary", "I ran.", ("We ran.", "I ran. Far.")),
    ):
        for text in texts:
            sheet.do("edit_session", entry=entry, field=field, was=was, text=text)
    (one,) = sessions(sheet.character)
    assert (one.title, one.summary, len(one.recap)) == ("A mill burns", "We ran. Far.", 7)
    assert (
        sheet.attempt("edit_session", entry=entry, was="I ran.", text="He ran.").status_code == 409
    )
    assert "not the end" in sheet.refusal("edit_session", entry=night[0], text="x")
    assert b"I ran" not in export(sheet.character.id)
    sheet.do("undo")
    offered = sheet.visitor.partial(f"{sheet.url}?dialog=end_session")
    assert "A mill burns" in offered and "We ran. Far." in offered


def test_an_old_ending_shows_its_words_and_takes_a_title(sheet, night):
    old = sheet.character.entries.filter(number=night[-1])
    old.update(events=[], text="", detail="XP 0 → 1.\n20 rolls.")
    sheet.do("edit_session", entry=night[-1], field="title", text="Long ago")
    sheet.do("mark_deed", entry=night[0])
    assert "Long ago XP 0 → 1. 20 rolls." in greeting(sheet)


def test_a_logged_session_is_one_step_and_its_deeds_back_a_raise(sheet):
    before = sheet.hero
    sheet.do("log_session", date="2024-03-31", title="Inn", xp=2, deeds="Swam\r\n\r\nRowed")
    assert (sheet.hero.xp, sheet.hero.session, sheet.hero.in_session) == (2, 1, False)
    assert [d.reason for d in backing(sheet.character, sheet.hero).deeds] == ["Swam", "Rowed"]
    sheet.do("undo")
    assert sheet.hero == before
    assert not sessions(sheet.character) and not backing(sheet.character, sheet.hero).deeds


def test_an_earlier_night_sorts_first_and_is_not_last_time(sheet, night):
    sheet.do("log_session", date="2024-03-31", title="Long ago")
    assert [one.title for one in sessions(sheet.character)] == ["Long ago", "The mill"]
    assert "session 1 Start session The mill" in greeting(sheet)
    sheet.do("log_session", date=str(timezone.now().date()), title="Tonight")
    assert "session 3 Start session Tonight" in greeting(sheet)


def test_a_bad_date_is_refused(sheet):
    ahead = str(timezone.now().date() + timedelta(days=2))
    assert "in the future" in sheet.refusal("log_session", date=ahead)
    for nonsense in ("2023-02-30", "soon", "0"):
        assert "date must be a day of the calendar" in sheet.refusal("log_session", date=nonsense)
    assert "before 1970" in sheet.refusal("log_session", date="0024-03-31")
    assert "date" in sheet.refusal("log_session", date="")
    sheet.do("start_session")
    assert "under way" in sheet.refusal("log_session", date="2024-03-31")


def test_a_file_carries_sessions_whole(sheet, night):
    sheet.do("log_session", date="2024-03-31", title="Inn", summary="Dry.", deeds="Swam")
    file = export(sheet.character.id)
    with checked_upload(file) as upload:
        (made,) = save_upload(upload, None, lambda: sheet.character.player)
    assert sessions(Character.objects.get(id=made)) == sessions(sheet.character)
    assert [one["noted_in"] for one in json.loads(export(made))["roster"]] == [0, 1, 1]


def test_a_program_logs_and_lists_sessions(owner, sheet):
    bot, hero = Program(make_token(owner)), f"/heroes/{sheet.id}"
    body = {"date": "2024-03-31", "title": "Inn", "summary": "Dry.", "xp": 1, "deeds": ["Swam"]}
    entry = bot.post(f"{hero}/do/log_session", body)["entry"]["number"]
    bot.post(f"{hero}/do/edit_session", {"entry": entry, "was": "Dry.", "text": "Wet."})
    (one,) = bot.send("GET", f"{hero}/sessions").json()["sessions"]
    assert (one["date"], one["summary"], one["recap"]) == ("2024-03-31", "Wet.", ["Deed: Swam."])
    refusal = bot.error(422, "POST", f"{hero}/do/log_session", body | {"date": "2999-01-01"})
    assert "in the future" in refusal["message"]


def test_a_deed_that_is_too_long_is_refused_as_one(sheet):
    refusal = sheet.refusal("log_session", date="2024-03-31", deeds=f"Swam\n{'x' * 201}")
    assert "deeds can each be at most 200 characters" in refusal
    sheet.do("log_session", date="2024-03-31", deeds=f"Swam\n{'x' * 200}")


def test_the_recap_tells_the_end_of_the_story_once(sheet, stranger):
    sheet.do("start_session")
    scene = done(sheet, "new_scene", title="The weir")
    sheet.do("end_story", fate="died", how="Held the bridge")
    assert 'id="end-last-session"' in sheet.visitor.read(sheet.url)
    sheet.do("end_session", xp=1)
    assert 'id="end-last-session"' not in sheet.visitor.read(sheet.url)
    sheet.do("rename_scene", entry=scene, was="The weir", text="The lock")
    (last,) = sessions(sheet.character)
    assert (last.recap, last.figures) == (
        ("Scene: The lock.", "Died: Held the bridge."),
        "XP 0 → 1.",
    )
    assert "The lock · Died: Held the bridge · +1 XP" in greeting(sheet)
    assert public_recap(sheet.character).lines == ("Died: Held the bridge.", "XP 0 → 1.")
    link = sheet.share()
    for extra in ("journal", "log"):
        sheet.do("show_on_link", extra=extra)
    assert "The lock. Died: Held the bridge." in words(stranger.read(link, tab="journal"))
    sheet.do("start_session"), sheet.do("end_session")
    assert recap(sheet) == []


def test_a_program_ends_a_session_with_a_title_and_a_summary(owner, sheet):
    bot, hero = Program(make_token(owner)), f"/heroes/{sheet.id}"
    bot.post(f"{hero}/do/start_session", {})
    bot.post(f"{hero}/do/end_session", {"title": "The mill", "summary": "I ran.", "xp": 1})
    (one,) = bot.send("GET", f"{hero}/sessions").json()["sessions"]
    assert (one["title"], one["summary"], one["figures"]) == ("The mill", "I ran.", "XP 0 → 1.")


def test_a_party_reads_nothing_of_a_recap(sheet, stranger):
    company = Company(stranger)
    company.admit(sheet)
    sheet.do("start_session")
    sheet.do("new_scene", title="XQscene")
    sheet.do("add_to_roster", kind="person", name="XQperson")
    sheet.do("story_change", change="gain", line="scarred -1", reason="XQreason")
    sheet.do("end_session", xp=1, title="XQtitle", summary="XQsummary")
    sheet.do("log_session", date="2024-03-31", title="XQpast", summary="XQold", deeds="XQdeed")
    sheet.do("undo"), sheet.do("undo"), sheet.do("redo")
    sheet.do("roll_check", about="Climb the wheel")
    page = words(stranger.read(company.url))
    assert "Climb the wheel" in page
    assert not re.findall("XQ(?:scene|person|reason|title|summary|past|old|deed)", page)


def test_a_zip_carries_the_last_session_and_the_heir(owner, sheet, night, stranger):
    sheet.do("start_session"), sheet.do("end_story", how="Drowned"), sheet.do("end_session")
    owner.start(f"{sheet.url}successor/")
    with checked_upload(b"".join(owner.get("/heroes/export.zip"))) as upload:
        made = save_upload(upload, None, lambda: stranger.start().character.player)
    copy = Character.objects.get(id__in=made, name=sheet.hero.name)
    assert sessions(copy) == sessions(sheet.character)
    assert sessions(copy)[-1].recap == ("Died: Drowned.",)
    (heir,) = kin_of(copy).after
    assert heir.id in made
