"""A player's own tables, and a hero's people and threads."""

import io
import json
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.web.api.programs import Program, make_token
from tests.web.filled import imported
from tests.web.parties.helpers import Company
from tests.web.visitors import Visitor, panels_of, words
from traitsheet.characters.models import OwnTable, RosterItem
from traitsheet.files import tables_file
from traitsheet.journal import roster
from traitsheet.sharing.public import EXTRAS

ROAD = "d6 Road\n1-3\t2d4 wolves\n4-6\t<b>Rain</b>"


def dialog(sheet, query):
    return sheet.visitor.partial(f"{sheet.url}?dialog={query}")


def latest(sheet):
    return sheet.character.entries.latest("number")


def add(sheet, name, kind="person", **fields):
    sheet.do("add_to_roster", kind=kind, name=name, **fields)
    return RosterItem.objects.latest("pk").pk


def saved(sheet, text=ROAD):
    sheet.do("save_table", text=text)
    return OwnTable.objects.latest("pk")


def test_a_table_serves_all_of_a_players_heroes_and_nobody_else(owner, sheet, stranger):
    table, other, theirs = saved(sheet), owner.paste(), stranger.paste()
    assert "still a draft" in other.refusal("roll_own_table", table=table.pk)
    other.do("begin_play")
    assert "Road d6 · 2 results" in words(dialog(other, "tables"))
    assert other.attempt("roll_own_table", table=table.pk, faces="2").status_code == 428
    assert "7 wolves" in other.do("roll_own_table", table=table.pk, faces="2 3 4").text
    assert "&lt;b&gt;Rain" in other.do("roll_own_table", table=table.pk, faces="6").text
    other.do("undo")
    assert other.history[-1] == "Undid: Road"
    theirs.do("begin_play")
    assert "no longer among yours" in theirs.refusal("roll_own_table", table=table.pk)
    theirs.do("remove_table", table=table.pk)
    theirs.do("save_table", table=table.pk, text="a\nb")
    assert OwnTable.objects.get(pk=table.pk).text == ROAD


def test_a_gap_is_named_while_typing_and_on_saving(owner, sheet):
    shown = words(owner.send(f"{sheet.url}table-reading/", text="1-2 a\n4 b").text)
    assert "nothing is given for 3. Read as 2 results on d4 1–2 a 4 b" in shown
    assert "nothing is given for 3" in sheet.refusal("save_table", text="1-2 a\n4 b")


def test_an_edit_neither_overwrites_another_nor_is_lost_with_its_table(sheet):
    table = saved(sheet)
    sheet.do("save_table", table=table.pk, revision=1, text="a\nb\nc", name="Three")
    assert "somewhere else" in sheet.refusal("save_table", table=table.pk, revision=1, text="x\ny")
    sheet.do("remove_table", table=table.pk)
    sheet.do("save_table", table=table.pk, revision=2, text="x\ny")
    assert [one.text for one in OwnTable.objects.all()] == ["x\ny"]


def test_the_limits(sheet):
    character = sheet.character
    OwnTable.objects.bulk_create(OwnTable(player=character.player, results=2) for _ in range(200))
    assert "at most 200 tables" in sheet.refusal("save_table", text=ROAD)
    roster.fill(character, [roster.Noted(kind="person", name="Noll")] * 500)
    assert "at most 500 people" in sheet.refusal("add_to_roster", kind="person", name="Una")
    assert "2,000" in sheet.refusal("add_to_roster", kind="thread", name="Who?", note="n" * 2001)


def test_tables_follow_a_merge(owner, sheet, stranger):
    saved(sheet)
    saved(stranger.paste(), "a\nb")
    owner.send("/key/open/", link=stranger.key, choice="merge")
    assert sheet.character.player.tables.count() == 2


def test_tables_travel_in_the_zip_even_with_no_hero(owner, sheet, newcomer):
    saved(sheet)
    sheet.move("delete")
    sheet.move("erase")
    assert "Download everything" in owner.read("/account/")
    content = owner.get("/heroes/export.zip").content
    assert zipfile.ZipFile(io.BytesIO(content)).namelist() == ["extras/tables.json"]
    bot = Program(make_token(newcomer))
    for _ in range(2):
        bot.post("/heroes/import", content)
    (card,) = bot.get("/tables")["tables"]
    assert (card["name"], bot.get(f"/tables/{card['id']}")["text"]) == ("Road", ROAD)


def test_tables_and_people_in_the_api(owner, sheet):
    bot = Program(make_token(owner))
    table, again = (bot.post("/tables", {"text": ROAD}, key="once") for _ in range(2))
    assert table == again and table["rows"][0] == {"low": 1, "high": 3, "text": "2d4 wolves"}
    path, hero = f"/tables/{table['id']}", f"/heroes/{sheet.id}"
    assert "overlap" in bot.error(422, "PUT", path, {"text": "1-2 a\n2-4 b"})["message"]
    assert bot.send("PUT", path, {"text": "Una\nNoll"}).json()["die"] == "d2"
    bot.post(f"{hero}/do/roll_own_table?faces=2", {"table": table["id"]})
    bot.post(f"{hero}/do/add_to_roster", {"kind": "person", "name": "Noll"})
    (noll,) = bot.get(f"{hero}/roster")["people"]
    (mention,) = bot.get(f"{hero}/mentions?item={noll['id']}")["mentions"]
    assert mention["excerpt"].endswith("· Noll")
    assert bot.send("DELETE", path).status_code == 204
    bot.error(404, "GET", path)


def test_the_chosen_columns_are_kept_rolled_and_carried(owner, sheet, newcomer):
    text = "Day,Night,Meeting\n1-5,1,pedlar\n6,2-6,wolves"
    preview = f"{sheet.url}table-reading/"
    assert "Check: Several columns" in words(owner.send(preview, text=text).text)
    assert "2–6 wolves" in words(owner.send(preview, text=text, roll_column="2").text)
    assert 'class="problem"' in owner.send(preview, text=text, roll_column="x").text
    sheet.do("save_table", text=text, roll_column="", result_column="", heading="", weights="")
    table = OwnTable.objects.get()
    assert table.choices == {}
    sheet.do("save_table", table=table.pk, text=text, roll_column="2", heading="true")
    assert "wolves" in sheet.do("roll_own_table", table=table.pk, faces="3").text
    bot = Program(make_token(newcomer))
    bot.post("/tables", {"text": text})
    for _ in range(2):
        bot.post("/heroes/import", owner.get("/heroes/export.zip").content)
    _, card = bot.get("/tables")["tables"]
    whole = bot.get(f"/tables/{card['id']}")
    assert (whole["roll_column"], whole["heading"], whole["rows"][0]["high"]) == (2, True, 1)
    assert (whole["doubts"], whole["passed_over"]) == ([], ["1-5, 6"])


def test_a_rolled_person_is_kept_once(sheet):
    sheet.do("roll_table", table="person", faces="5 1 1 3 6 1 1")
    number = latest(sheet).number
    assert "Keep this person" in sheet.visitor.read(sheet.url)
    for _ in range(2):
        sheet.do("keep_person", entry=number)
    assert "Keep this person" not in sheet.visitor.read(sheet.url)
    (kept,) = RosterItem.objects.all()
    assert (kept.name, kept.note[:6]) == ("Anselm Addercott", "Actor;")
    assert "not a rolled person" in sheet.refusal("keep_person", entry=1)


def test_only_the_open_are_picked_counted_and_greeted_with(owner, sheet):
    assert "no open threads" in sheet.refusal("pick_at_random", kind="thread")
    add(sheet, "Who lit the lamp?", "thread")
    sheet.do("close_roster_item", item=add(sheet, "The toll", "thread"))
    assert "Who lit the lamp?" in sheet.do("pick_at_random", kind="thread", faces="").text
    assert "People 0 · Threads 1" in words(owner.read(sheet.url))
    sheet.do("start_session")
    greeting = words(owner.read(f"{sheet.url}panels/", panels="last_time:"))
    assert "Who lit the lamp?" in greeting and "toll" not in greeting


@pytest.mark.parametrize(
    ("name", "text", "linked"),
    [
        ("Zoë Weir", "I trust ZOE WEIR’s word.", "ZOE WEIR"),
        ("Brother Anselm", "Is *Anselm* in?", "Anselm"),
        ("Will", "I will ask Will.", "Will"),
        ("<i>Tom & Co", "Ask <i>Tom & Co", "i&gt;Tom &amp; Co"),
        ("Ann", "Anna planned it.", None),
    ],
)
def test_a_name_is_linked_and_its_mentions_found(owner, sheet, name, text, linked):
    sheet.do("write_entry", text=text)
    item = add(sheet, "Someone")
    owner.read(sheet.url)
    sheet.do("edit_roster_item", item=item, field="name", was="Someone", text=name)
    page = owner.read(sheet.url)
    assert page.count('class="mention"') == bool(linked)
    assert not linked or f">{linked}</a>" in page
    assert ("None yet" in dialog(sheet, f"roster_item&item={item}")) == (not linked)


def test_people_and_threads_are_private(owner, sheet, viewer):
    company = Company(Visitor())
    company.admit(sheet)
    sheet.do("start_session")
    for kind in roster.PLURALS:
        add(sheet, "Zebedee", kind, note="Zebedee did it")
        sheet.do("pick_at_random", kind=kind)
    sheet.do("undo")
    sheet.do("end_session")
    for extra in EXTRAS:
        sheet.do("show_on_link", extra=extra)
    copy = viewer.start(f"{viewer.link}copy/")
    pages = [
        *(viewer.read(viewer.link, tab=tab) for tab in ("sheet", *EXTRAS)),
        viewer.read(f"{viewer.link}print/"),
        viewer.get(f"{copy.url}export.json").text,
        owner.read(f"{sheet.url}print/"),
        owner.read(company.url),
        dialog(sheet, "as_text&form=markdown"),
    ]
    assert [page for page in pages if "Zebedee" in page] == []
    assert "Zebedee did it" in owner.get(f"{sheet.url}export.md").text


def test_export_import_and_duplicate_keep_them(owner, sheet, newcomer):
    add(sheet, "Una", note="Two\n\nlines")
    sheet.do("close_roster_item", item=add(sheet, "The toll", "thread"))
    content = owner.get(f"{sheet.url}export.json").content
    assert len(json.loads(content)["roster"]) == 2
    for copy in (imported(newcomer, content), owner.start(f"{sheet.url}duplicate/")):
        assert roster.noted(copy.character) == roster.noted(sheet.character)


def test_a_full_roster_costs_a_tap_no_query(owner, sheet):
    def queries():
        panels = panels_of(owner.read(sheet.url))
        sheet.do("gain_hp", amount=1, panels=panels)
        with CaptureQueriesContext(connection) as made:
            sheet.do("lose_hp", amount=1, panels=panels)
        return len(made)

    sheet.do("lose_hp", amount=1)
    without = queries()
    full = (roster.Noted(kind=k, name=f"Noll {n}") for k in roster.PLURALS for n in range(500))
    roster.fill(sheet.character, full)
    assert queries() == without


def test_a_stored_text_that_is_now_refused_still_rolls_and_is_carried(sheet):
    table = saved(sheet)
    OwnTable.objects.update(text="1-3 rain\n5-6 fog")
    rolled = words(sheet.do("roll_own_table", table=table.pk, faces="2").text)
    assert "5-6 fog" in rolled and "line by line until you edit it" in rolled
    (again,) = tables_file.read(tables_file.write(table.player))
    assert (again.text, again.die) == ("1-3 rain\n5-6 fog", "d2")
