"""A campaign as commit 0f8f679 stored it: a database, its backup, and one hero's file.

Ysolde is a guest's hero, with sessions, scenes, a spell, people, a table, a portrait, a share link,
a fight that has ended and one under way. Ines has an account, and referees a party in a fight.
"""

import gzip
import html
import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.commands.callers import Caller

# Never make these files again: they stand for what hosts and players already have.
_FILES = Path(__file__).parent / "files"
HERO_FILE = (_FILES / "0f8f679-hero.json").read_bytes()
HERO = "/heroes/ew7pnjwg3a"
_KEY = "70de59411b2e79c706c5b90cfa4985b62449def4"
_TOKEN = "traitsheet_1d1db1486aadaae410632ffae86504c9d4c10033"
_SHARE_LINK = "/s/1cea63c2cc0b101ed69a234e/"
_PARTY = "/parties/rxf9w45m2e"
_REFEREE = {"name": "Ines", "password": "a heron in the reeds"}


def database(file):
    file.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(file)) as made:
        made.executescript((_FILES / "0f8f679.sql").read_text(encoding="utf-8"))


def backup(file):
    file.write_bytes(gzip.decompress((_FILES / "0f8f679-backup.sqlite3.gz").read_bytes()))
    return file


def _page(caller, server, address):
    return html.unescape(caller.read(server, address).decode())


def _lacks(now, then):
    """Whether any value of `then` is missing from `now`, which may have more fields."""
    if isinstance(then, dict):
        return any(name not in now or _lacks(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) != len(then) or any(map(_lacks, now, then))
    return now != then


def check_the_hero(server, player, program, hero):
    stored = json.loads(HERO_FILE)
    exported = json.loads(player.read(server, f"{hero}/export.json"))
    assert [part for part in stored if _lacks(exported[part], stored[part])] == []

    for page in ("", "growth/", "level-up/", "report/", "print/", "export.md"):
        assert "Ysolde" in _page(player, server, f"{hero}/{page}")
    assert "Mill troll" in _page(player, server, f"{hero}/")
    journal = _page(player, server, f"{hero}/journal/")
    for words in ("Cast mist at level 1 for 2", "Fought 2 Rats", "Changed the pool luck", "影"):
        assert words in journal
    report = _page(player, server, f"{hero}/report.md?session=1")
    assert "The drowned mill" in report and "Fought 2 Rats" in report

    def after(verb, times, body=None):
        for _ in range(times):
            sheet = program.api(server, f"{hero}/do/{verb}", body or {})["sheet"]
        return sheet["hero"]

    # The last two entries are of `change_pool` and `change_item`, which are verbs no longer.
    found, earlier = program.api(server, hero)["hero"], after("undo", 2)
    assert (found["pools"][1]["maximum"], found["items"][1]["quantity"]) == (5, 4)
    assert (earlier["pools"][1]["maximum"], earlier["items"][1]["quantity"]) == (3, 1)
    earlier = after("undo", 3)
    assert (earlier["hp"], earlier["fight"]) == (38, None)
    assert after("redo", 5) == found
    after("fight_round", 1, {"main": {"dice": "d6"}})
    assert program.api(server, f"{hero}/fight")["round"] == 3
    ending = program.api(server, f"{hero}/do/end_fight", {})["entry"]
    assert "Mill troll" in ending["summary"]
    ending = program.api(server, f"{hero}/do/end_session", {})["entry"]
    assert ending["summary"] == "Ended session 2"


def check_the_campaign(server):
    player, program, referee = Caller(_KEY), Caller(token=_TOKEN), Caller()
    assert "Ysolde" in _page(player, server, "/")
    assert "Changed the pool luck" in _page(Caller(), server, _SHARE_LINK)
    assert Caller().read(server, f"{_SHARE_LINK}portrait.jpg").startswith(b"\xff\xd8")
    assert [table["name"] for table in program.api(server, "/tables")["tables"]] == ["Weather"]

    assert referee.send(server, "/account/sign-in/", **_REFEREE).status == 302
    refereed, played = (_page(caller, server, f"{_PARTY}/") for caller in (referee, player))
    for words in ("Bram", "Showed 2 Bog wights", "Attack on Bog wight 1"):
        assert words in refereed and words in played
    assert "Lurking eel" in refereed and "Lurking eel" not in played

    check_the_hero(server, player, program, HERO)
    blow = program.api(server, f"{HERO}/do/attack_foe", {"main": {"dice": "d6"}})
    assert "Bog wight 1" in blow["entry"]["summary"]
