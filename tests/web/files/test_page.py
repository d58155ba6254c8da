import base64
import io
import random
import re
from pathlib import Path

import pytest
from django.utils import timezone
from PIL import Image

from tests.web.api.programs import Program, make_token
from tests.web.filled import JINX, exported, filled_in, imported, refusal
from tests.web.visitors import Sheet, words
from traitsheet.characters import store
from traitsheet.characters.models import Character
from traitsheet.files import page_reports
from traitsheet.portraits import storage

# Never make this file again: it stands for the pages that players already have.
PAGE_1 = Path(__file__).parent / "page-1.html"
ALL = {"growth": "true", "reports": "true", "mechanics": "true"}
BREAKOUT = '</style></script>--><img src="x"> \''


def page_of(sheet, **choices):
    return sheet.visitor.read(f"{sheet.url}export.html", **choices)


def with_its_data(page):
    return page + base64.b64decode(re.search(r'-hero="1:(.*?)"', page)[1]).decode()


def timeless(sheet):
    file = exported(sheet)
    return file | {"history": [entry | {"at": ""} for entry in file["history"]]}


def give_noise(sheet, side, quality):
    noise = Image.frombytes("RGB", (side, side), random.Random(1).randbytes(3 * side * side))
    noise.save(picture := io.BytesIO(), "JPEG", quality=quality)
    with store.locked(Character.objects.filter(id=sheet.id)) as character:
        storage.save_portrait(character, storage.restored(picture.getvalue()))


def test_import_gives_what_copying_from_a_link_gives(owner, newcomer):
    sheet = filled_in(owner)
    link = sheet.share()
    newcomer.read(link)
    copy = Sheet(newcomer, newcomer.start(f"{link}copy/").url)
    from_page = imported(newcomer, page_of(sheet, **ALL).encode())
    assert timeless(from_page) == timeless(copy) and exported(copy)["portrait"]


def test_it_has_nothing_private_and_leads_nowhere(owner):
    sheet = filled_in(owner)
    sheet.do("write_entry", text="See [the rules](/rules/).")
    sheet.do("lose_hp", amount=99)
    sheet.share()
    page = with_its_data(page_of(sheet, **ALL))
    assert "is down" in page and f"{timezone.now():%B %Y}" in page
    hidden = (sheet.id, sheet.character.share_token, owner.key, "testserver", "traits.test")
    for secret in (*hidden, "ferryman", "a wager", "took the oath"):
        assert secret not in page
    assert not re.search(r"<(script|button|form|input|link)| href=| hx-|@import", page)
    assert set(re.findall(r'(?:src=|url\()"?(.{5})', page)) == {"data:"}


def test_choices_follow_the_link_unless_they_are_made(sheet):
    sheet.do("write_entry", text="The weir broke.")
    sheet.do("roll_check", about="climb the wheel")

    def shown(**choices):
        page = page_of(sheet, **choices)
        return [mark in page for mark in ("Ledger", "The weir broke", "climb the wheel")]

    assert shown() == shown(mechanics="true") == [False, False, False]
    assert shown(reports="true") == [False, True, False]
    assert shown(**ALL) == [True, True, True] and not sheet.character.share_token
    for extra in ("growth", "journal", "log"):
        sheet.do("show_on_link", extra=extra)
    assert shown() == [True, True, True]
    assert shown(growth="false", mechanics="0") == [False, True, False]


def test_text_stays_text(owner, newcomer):
    sheet = owner.paste()
    sheet.do("edit_text", field="name", was="Mara Voss", text=f"مارا {BREAKOUT}")
    spoof = '<img src="data:image/jpeg;base64,AAAA">'
    sheet.do("edit_text", field="description", was="", text=BREAKOUT + spoof)
    page = page_of(sheet)
    assert page.count("</style>") == 1 and "<img" not in page and "-->" not in page
    assert imported(newcomer, page.encode()).hero == sheet.hero


@pytest.mark.parametrize(
    ("side", "quality", "has_fonts", "is_exact"),
    [(256, 85, True, True), (400, 85, False, True), (512, 99, False, False)],
)
def test_any_portrait_fits(owner, newcomer, side, quality, has_fonts, is_exact):
    sheet = filled_in(owner)
    give_noise(sheet, side, quality)
    page = page_of(sheet, growth="true")
    assert len(page.encode()) < 250_000
    assert ("@font-face" in page) == ("Open Font License" in page) == has_fonts
    tag = imported(newcomer, page.encode()).character.portrait_tag
    assert tag and (tag == sheet.character.portrait_tag) == is_exact


def test_a_long_campaign_gives_its_latest_reports_and_says_so(sheet, monkeypatch):
    for number in range(3):
        sheet.do("start_session")
        sheet.do("write_entry", text=f"Night {number}. " + "word " * 200)
        sheet.do("end_session", xp=0)
    assert "left out" not in page_of(sheet, reports="true")
    monkeypatch.setattr(page_reports, "MOST_CHARACTERS", 2_500)
    page = page_of(sheet, reports="true")
    assert re.findall(r"Night (\d)", page) == ["1", "2"] and "reports are left out" in words(page)
    monkeypatch.setattr(page_reports, "MOST_CHARACTERS", 500)
    assert "too long for one file" in page_of(sheet, reports="true")


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf", b"\n<!-- saved from url=(0014) -->\n"])
def test_a_version_1_page_opens(newcomer, start):
    sheet = imported(newcomer, start + PAGE_1.read_bytes().replace(b"\n", b"\r\n"))
    assert (sheet.hero.name, sheet.hero.level) == (JINX, 2) and sheet.character.portrait_tag


def test_other_pages_are_refused_with_the_cause(newcomer):
    page = PAGE_1.read_bytes()
    assert "holds no Traitsheet hero" in refusal(newcomer, b"<!DOCTYPE html><p>Hello</p></html>")
    assert "newer Traitsheet" in refusal(newcomer, page.replace(b'-hero="1:', b'-hero="2:'))
    for damaged in (page[:2000], page[: page.index(b"<img")], page.replace(b'="1:ey', b'="1:')):
        assert "cut off or damaged" in refusal(newcomer, damaged)


def test_forty_long_traits_fit_beside_the_largest_portrait(owner):
    names = [f"{'א' * 60} {chr(0x5D0 + n // 20)}{chr(0x5D0 + n % 20)}" for n in range(40)]
    traits = [{"id": n, "name": name, "positive": 1} for n, name in enumerate(names, 1)]
    file = {"format": "traitsheet-hero", "version": 1, "history": []}
    sheet = imported(owner, file | {"hero": {"traits": traits, "next_id": 41}})
    give_noise(sheet, 512, 99)
    page = page_of(sheet)
    assert len(page.encode()) < 250_000 and all(name in page for name in names)


def test_the_api_gives_and_takes_a_page_of_ones_own_hero(owner, sheet, stranger):
    bot, address = Program(make_token(owner)), f"/heroes/{sheet.id}/export.html"
    assert "Ledger" not in bot.send("GET", address).text
    page = bot.send("GET", f"{address}?growth=true")
    (card,) = bot.post("/heroes/import", page.content)["heroes"]
    assert "Ledger" in page.text and card["name"] == "Mara Voss"
    Program(make_token(stranger)).error(404, "GET", address)
    assert stranger.get(address).status_code == 404
