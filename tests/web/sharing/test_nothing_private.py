"""Every private field of a full hero is marked, and each way of sharing is searched for them."""

import base64
import html
import re

import pytest

from tests.discord_stand_in import TOKEN
from tests.discord_stand_in import discord as discord
from tests.web.filled import filled_in
from tests.web.visitors import Visitor, everything_stored
from traitsheet.characters.models import OwnTable
from traitsheet.sharing.public import EXTRAS

# Letters alone, so that no form's escaping can hide one.
ALWAYS_PRIVATE = {
    "XQnotes",
    "XQitem",
    "XQcoin",
    "XQperson",
    "XQpersonnote",
    "XQthread",
    "XQthreadnote",
    "XQunusedtable",
    "XQremoved",
    "XQundone",
}
OF_THE_JOURNAL = {"XQprose", "XQscene", "XQquestion", "XQresult", "XQtitle", "XQsummary"}
OF_THE_JOURNAL |= {"XQpast", "XQdeed"}
OF_GROWTH = {"XQlevel"}
OF_EITHER = {"XQstory"}
MARKS = ALWAYS_PRIVATE | OF_THE_JOURNAL | OF_GROWTH | OF_EITHER
FORMS = ("plain", "markdown", "forum", "discord")


@pytest.fixture
def marked(owner, discord):
    sheet = filled_in(owner)
    do = sheet.do
    for act, fields in ("connect", {"url": discord.address}), ("switch_rolls", {"on": "true"}):
        assert owner.send(f"{sheet.url}discord/{act}/", **fields).status_code == 200
    do("start_session")
    do("edit_notes", was=sheet.character.notes, text="XQnotes")
    do("edit_text", part=sheet.hero.items[0].id, field="description", was="", text="XQitem")
    do("gain_coin", amount=3, reason="XQcoin")
    do("mark_deed", entry=sheet.character.version)
    do("add_to_roster", kind="person", name="XQperson", note="XQpersonnote")
    do("add_to_roster", kind="thread", name="XQthread", note="XQthreadnote")
    do("add_to_roster", kind="person", name="Anselm", note="XQpersonnote HD 2, AC 7. XQpersonnote")
    person = sheet.character.roster.get(name="Anselm").id
    form = owner.partial(f"{sheet.url}?dialog=new_companion&person={person}")
    do("add_companion", name="Anselm", line=re.search(r">([^>]*)</textarea>", form)[1])
    do("pick_at_random", kind="person")
    do("mark_deed", entry=sheet.character.version)
    do("save_table", name="Unused", text="XQunusedtable\nother")
    do("save_table", name="Weather", text="1 XQresult\n2 XQresult again")
    do("roll_own_table", table=OwnTable.objects.get(name="Weather").id)
    do("new_scene", title="XQscene")
    do("ask_oracle", question="XQquestion?")
    do("write_entry", text="XQprose")
    do("write_entry", text="XQremoved")
    do("mark_deed", entry=(removed := sheet.character.version))
    do("gain_coin", amount=1, reason="XQundone")
    do("undo")
    do("roll_check", about="Climb the wheel")
    do("story_change", change="gain", line="scarred -1", reason="XQstory")
    do("end_session", xp=3, title="XQtitle", summary="XQsummary")
    do("undo"), do("redo")
    do("remove_entry", entry=removed)
    do("log_session", date="2024-03-31", title="XQpast", deeds="XQdeed")
    do("undo"), do("redo")
    do("level_up", level=3, **{"points.0.new": "swims", "points.0.reason": "XQlevel"})
    sheet.level_up()
    return sheet


def all_that_is_sent(sheet, discord):
    owner, friend, link = sheet.visitor, Visitor(), sheet.share()
    queries = ["share", "discord", "one_file", *(f"as_text&form={form}" for form in FORMS)]
    sent = {query: owner.partial(f"{sheet.url}?dialog={query}") for query in queries}
    sent["level"] = owner.partial(f"{sheet.url}?dialog=new_level&level=3")
    page = owner.read(f"{sheet.url}export.html")
    sent["page"] = page + base64.b64decode(re.search(r'-hero="1:(.*?)"', page)[1]).decode()
    sent["print"] = owner.read(f"{sheet.url}print/")
    for tab in ("sheet", *EXTRAS):
        sent[f"link {tab}"] = friend.read(link, tab=tab)
    for form in FORMS:
        sent[f"report {form}"] = friend.read(link, tab="journal", form=form)
    for act, fields in (
        ("post", {}),
        ("recap", {"session": sheet.hero.session - 1}),
        ("recap", {}),
        ("level", {"level": 3}),
        ("rolls", {}),
    ):
        assert owner.send(f"{sheet.url}discord/{act}/", **fields).status_code == 200
    sent["posts"] = discord.received
    assert "Climb the wheel" in sent["posts"] and "swims" in sent["level"]
    assert all("Anselm" in sent[way] for way in ("share", "page", "print", "link sheet", "posts"))
    return {way: html.unescape(text) for way, text in sent.items()}


def marks_in(text):
    return {mark for mark in MARKS if mark in text}


def test_the_hero_holds_every_mark(marked):
    assert marks_in(str(everything_stored())) == MARKS


@pytest.mark.parametrize(
    ("extras", "allowed"),
    [
        ((), set()),
        (("log",), set()),
        (("growth",), OF_GROWTH | OF_EITHER),
        (("journal",), OF_THE_JOURNAL | OF_EITHER),
        (EXTRAS, OF_THE_JOURNAL | OF_GROWTH | OF_EITHER),
    ],
)
def test_each_way_of_sharing_holds_only_what_was_ticked(marked, discord, extras, allowed):
    for extra in extras:
        marked.do("show_on_link", extra=extra)
    sent = all_that_is_sent(marked, discord)
    leaks = {way: found for way, text in sent.items() if (found := marks_in(text) - allowed)}
    assert leaks == {}
    assert not marks_in(sent["share"] + sent["level"] + sent["print"])
    assert not [way for way, text in sent.items() if TOKEN in text or marked.visitor.key in text]
    if extras == EXTRAS:
        assert marks_in(sent["page"]) >= OF_THE_JOURNAL
