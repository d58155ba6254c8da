"""Past each limit, a real server refuses, says why, and carries on."""

import io
import json
import struct
import zipfile
import zlib
from pathlib import Path

import pytest
import requests
from PIL import Image

from tests.server import PATIENCE, Server

MB = 2**20
LARGEST = "\n".join(
    ["Name: Legion", "Level: 99", "Archetype: host +99"]
    + [f"knack no. {number} +1" for number in range(199)]
    + [f"Condition: curse no. {number} -1" for number in range(100)]
)


class Player(requests.Session):
    def __init__(self, server):
        super().__init__()
        self.server, self.trust_env = server, False
        self.get(server.url)
        self.headers["X-CSRFToken"] = self.cookies["traitsheet_csrf"]

    def submit(self, path, data=None, **more):
        url = self.server.url + path
        return self.post(url, data, timeout=PATIENCE, allow_redirects=False, **more)

    def paste(self, text):
        return self.submit("/heroes/paste/", {"text": text}).headers["Location"]

    def refusal(self, path, data=None, **more):
        response = self.submit(path, data, **more)
        assert response.status_code in (400, 422), self.server.output
        assert self.server.get("/healthz") == b"ok"
        assert self.server.output.endswith("Press Ctrl-C to stop.\n")
        return response.text


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    with Server(folder, TRAITSHEET_IMPORT_MB=100, TRAITSHEET_RATE_FACTOR=100) as server:
        yield server


@pytest.fixture
def player(server):
    with Player(server) as player:
        yield player


@pytest.fixture
def draft(player):
    return player.paste("Name: Wren\nArchetype: thief +2")


def test_names_values_and_notes(player, draft):
    def refusal(verb, **fields):
        return player.refusal(f"{draft}do/{verb}/", fields)

    assert "200" in refusal("edit_text", was="Wren", text="x" * 201)
    assert "at most" in refusal("edit_text", was="Wren", text="x" * 2 * MB)
    for value in ("+100", "-100"):
        assert "99" in refusal("add_trait", line=f"mighty {value}")
    assert refusal("add_trait", line="mighty +" + "9" * 2 * MB)
    for size in (50_001, 2 * MB):
        assert "50,000" in refusal("edit_notes", text="x" * size)
    assert "too large" in refusal("edit_notes", text="x" * 3 * MB)


def test_traits_conditions_and_levels(player):
    hero = player.paste(LARGEST)
    assert "200" in player.refusal(f"{hero}do/add_trait/", {"line": "one more"})
    assert player.submit(f"{hero}do/begin_play/").ok
    assert "100" in player.refusal(f"{hero}do/add_condition/", {"line": "one more -1"})
    assert "99" in player.refusal(f"{hero}do/level_up/", {"level": 100})


@pytest.mark.parametrize("size", [100_001, 2 * MB])
def test_pasted_text_is_refused_and_kept(player, size):
    page = player.refusal("/heroes/paste/", {"text": "x" * size})
    assert "100 KB" in page and "x" * size in page


def test_a_request_of_countless_small_values(player, draft):
    packed = "&".join(f"{number:x}=1" for number in range(200_000))
    assert "10,000 values" in player.refusal(f"{draft}do/add_trait/", {"x*": packed})
    page = player.submit("/tokens/", {"name": "Bot"}).text
    token = next(word for word in page.split('"') if word.startswith("traitsheet_"))
    player.headers["Authorization"] = f"Bearer {token}"
    body = {f"{number:x}": 1 for number in range(200_000)}
    assert "10,000 values" in player.refusal("/api/v1/heroes", json=body)


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def hero_file(**fields):
    return json.dumps({"format": "traitsheet-hero", "version": 1, "hero": {}} | fields)


FILES = {
    "an endless sheet": (lambda: hero_file(notes="x" * 28 * MB), "notes is too long"),
    "a zip that swells": (lambda: zipped({"a.json": b" " * 101 * MB}), "at most 100 MB"),
    "countless lists": (lambda: b"[" + b"[]," * 8 * 10**6 + b"0]", "too many lists"),
    "deep lists": (lambda: b"[" * 900_000, "nested too deeply"),
    "empty entries": (lambda: hero_file(history=[{}] * 200_000), "history[0].number"),
    "empty purchases": (lambda: hero_file(hero={"purchases": [{}] * 200_000}), "purchases[0]"),
    "stray fields": (lambda: hero_file(**{f"x{n}": 0 for n in range(500_000)}), "too many"),
}


@pytest.mark.parametrize("kind", FILES)
def test_imports(player, kind):
    make, reason = FILES[kind]
    assert reason in player.refusal("/heroes/import/", files={"file": make()})


@pytest.mark.parametrize("note", ["😀" * 50_000, "😀" + '"' * 49_999], ids=["emoji", "quotes"])
def test_the_largest_sheet_is_imported_and_exported(player, note):
    items = [{"id": id_, "name": "book", "description": note} for id_ in range(1, 201)]
    traits = [
        {"id": id_, "name": note[:190] + str(id_), "positive": 1, "note": note[:1000]}
        for id_ in range(201, 401)
    ]
    roster = [
        {"kind": kind, "name": note[:190] + str(number), "note": note[:2000]}
        for kind in ("person", "thread")
        for number in range(500)
    ]
    hero = {"description": note, "items": items, "traits": traits, "next_id": 401}
    file = json.loads(hero_file(hero=hero, notes=note, roster=roster, history=[]))
    content = zipped({"a": json.dumps(file, ensure_ascii=False)})
    assert player.submit("/heroes/import/", files={"file": content}).status_code == 302
    archive = zipfile.ZipFile(
        io.BytesIO(player.get(f"{player.server.url}/heroes/export.zip?part=1").content)
    )
    again = player.submit("/heroes/import/", files={"file": archive.read(archive.namelist()[0])})
    copy = player.get(f"{player.server.url}{again.headers['Location']}export.json").json()
    assert [item["description"] for item in copy["hero"]["items"]] == [note] * 200
    assert [one["note"] for one in copy["roster"]] == [note[:2000]] * 1000


def picture(kind, width, height):
    """A small picture whose header claims this size."""
    Image.new("RGB", (8, 8)).save(buffer := io.BytesIO(), kind)
    content = bytearray(buffer.getvalue())
    if kind == "PNG":
        struct.pack_into(">2L", content, 16, width, height)
        struct.pack_into(">L", content, 29, zlib.crc32(content[12:29]))
    else:
        struct.pack_into(">2H", content, content.index(b"\xff\xc0") + 5, height, width)
    return bytes(content)


def test_portraits(player, draft):
    address = f"{draft}portrait/"
    assert "25 MB" in player.refusal(address, b"x" * (25 * MB + 1))
    for claim in [("JPEG", 20_000, 20_000), ("PNG", 60_000, 60_000)]:
        assert "megapixels" in player.refusal(address, picture(*claim))


@pytest.mark.parametrize(("kind", "size"), [("JPEG", (9248, 6936)), ("PNG", (4000, 4000))])
def test_the_largest_portraits_fit(player, draft, kind, size):
    Image.new("RGB", size, "teal").save(buffer := io.BytesIO(), kind)
    assert player.submit(f"{draft}portrait/", buffer.getvalue()).status_code == 204


def test_the_largest_progressive_jpeg_fits(player, draft):
    Image.new("RGB", (9248, 6936), "teal").save(buffer := io.BytesIO(), "JPEG", progressive=True)
    assert player.submit(f"{draft}portrait/", buffer.getvalue()).status_code == 204


def test_the_largest_photo_of_an_iphone_fits(player, draft):
    """The file is 8064 by 6048 pixels of one colour, in tiles of 512 as a phone saves them."""
    photo = Path(__file__).with_name("48-megapixels.heic").read_bytes()
    assert player.submit(f"{draft}portrait/", photo).status_code == 204


def test_heroes(player, draft):
    file = json.loads(player.get(f"{player.server.url}{draft}export.json").content)
    members = {f"{number}.json": json.dumps(file | {"history": []}) for number in range(499)}
    assert player.submit("/heroes/import/", files={"file": zipped(members)}).status_code == 302
    assert "at most 500 heroes" in player.refusal("/heroes/new/")
