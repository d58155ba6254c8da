"""A database as release 1.0 left it, and what its players hold."""

import io
import sqlite3
from contextlib import closing
from pathlib import Path

from PIL import Image

from tests.commands.callers import Caller

# Never make this file again: it stands for the databases and backups that hosts already have.
_DUMP = Path(__file__).parent / "files" / "release-1.0.sql"
HERO = "t5z3patj9t"
KEY = "f2bb5c5fa00a8c0e8e8c3eea04a9a40085d4e01f"
TOKEN = "traitsheet_f26e0f816322cd1de2170ca7aa071a86cbbb4011"
SHARE_LINK = "/s/711be57263f1c112a68b52c4/"
REFEREE_KEY = "cc0227489cfc665a951bc47152f9de37de0092cf"
PARTY = "/parties/su4sh5z97n/"
INVITE = "/join/5c814d9e07be0ff6bc2479b00d9ec540/"
ACCOUNT = {"name": "Jinx", "password": "a lantern on the weir"}


def database(file):
    file.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(file)) as made:
        made.executescript(_DUMP.read_text(encoding="utf-8"))
    return file


def check_that_play_goes_on(server):
    player, program, friend = Caller(KEY), Caller(token=TOKEN), Caller()
    for page in ("", "growth/", "journal/", "print/", "export.json"):
        assert b"Jinx" in player.read(server, f"/heroes/{HERO}/{page}")
    portrait = friend.read(server, f"{SHARE_LINK}portrait.jpg")
    assert Image.open(io.BytesIO(portrait)).convert("RGB").getpixel((0, 0))[0] < 10  # Teal.
    assert b"The Lantern Company" in friend.read(server, INVITE)
    assert b"Jinx" in Caller(REFEREE_KEY).read(server, PARTY)
    assert friend.send(server, "/account/sign-in/", **ACCOUNT).status == 302
    assert b"Jinx" in friend.read(server, f"/heroes/{HERO}/")

    def sheet():
        return program.api(server, f"/heroes/{HERO}")

    def repeat(verb, times):
        for _ in range(times):
            program.api(server, f"/heroes/{HERO}/do/{verb}", {})

    found = sheet()
    assert (found["level"], found["hero"]["hp"]) == (2, 12)
    assert found["notes"] == "The ferryman’s price was 影 and a song."
    repeat("undo", 1)
    assert sheet()["hero"]["hp"] == 14
    # Back through the level, the road, the gear and Begin play, and forward again.
    repeat("undo", 21)
    assert not sheet()["in_play"]
    repeat("redo", 22)
    assert sheet()["hero"] == found["hero"]

    # New rows must not be given the ids of old ones.
    newcomer = Caller()
    hero = newcomer.paste_hero(server, "Wren").split("/")[2]
    assert newcomer.send(server, f"{INVITE}bring/", hero=hero).status == 302
    password = "reeds at low water"
    assert newcomer.send(server, "/account/sign-up/", name="W", new_password=password).status == 200
    assert b"traitsheet_" in newcomer.send(server, "/tokens/", name="Bot").body
