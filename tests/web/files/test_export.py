import html
import io
import json
import re
import zipfile
from pathlib import Path
from urllib.parse import unquote

import jsonschema_rs
import pytest
from markdown_it import MarkdownIt

from rules.notation import read_hero
from tests.web.filled import JINX, NOTE, VERSION_1, exported, filled_in, imported, refusal, upload
from tests.web.visitors import Sheet, Visitor, words
from traitsheet.characters.models import Character, Entry
from traitsheet.files import exporting, format
from traitsheet.portraits.storage import portrait_bytes

NOT_IN_A_FILE = {"id", "character_id", "key", "field_edited"}


@pytest.fixture
def filled(owner):
    return filled_in(owner)


def stored_history(sheet):
    rows = (
        sheet.character.entries.exclude(standing__in=["folded", "removed"])
        .order_by("number")
        .values()
    )
    return [{name: row[name] for name in row.keys() - NOT_IN_A_FILE} for row in rows]


def test_everything_comes_back_and_undoes_in_step_with_the_original(filled, newcomer):
    copy = imported(newcomer, exported(filled))
    assert copy.id != filled.id and copy.hero == filled.hero
    assert copy.character.notes == NOTE and len(NOTE) == 5000
    assert portrait_bytes(copy.character) == portrait_bytes(filled.character) is not None
    assert stored_history(copy) == stored_history(filled)
    assert exported(copy) == exported(filled)
    standing = filled.character.entries.filter(standing="done").count()
    for verb in ["redo", "undo", *["undo"] * standing]:
        filled.do(verb), copy.do(verb)
        assert copy.hero == filled.hero
    assert not copy.hero.in_play and "nothing to undo" in copy.refusal("undo")
    assert imported(newcomer, exported(copy)).character.redo == copy.character.redo


def test_a_shared_hero_comes_back_private_and_no_secret_travels(owner, sheet):
    link = sheet.share()
    sheet.do("lose_hp", amount=1, key="request-key-1")
    character = sheet.character
    archive = zipfile.ZipFile(io.BytesIO(owner.get("/heroes/export.zip").content))
    files = [owner.read(f"{sheet.url}export.{kind}") for kind in ("json", "md")]
    files += [archive.read(name).decode() for name in archive.namelist()]
    secrets = character.share_token, character.creation_key, owner.key, "request-key-1", sheet.id
    assert not [secret for secret in secrets for file in files if secret in file]
    assert imported(owner, exported(sheet)).character.share_token is None
    assert Visitor().get(link).status_code == 200


@pytest.mark.parametrize("kind", ["json", "md"])
def test_an_awkward_name_is_kept_in_the_name_of_the_download(owner, kind):
    sheet = owner.paste(f"Name: {JINX}")
    header = owner.get(f"{sheet.url}export.{kind}")["Content-Disposition"]
    (name,) = re.fullmatch(r"attachment; filename\*=utf-8''([\w%.-]+)", header, re.ASCII).groups()
    assert unquote(name) == f"{JINX.replace('/', '-')}.{kind}"
    assert exported(sheet)["hero"]["name"] == JINX


def test_markdown_shows_the_sheet_as_typed_and_the_journal_as_written(owner, filled):
    page = MarkdownIt().render(owner.read(f"{filled.url}export.md"))
    assert words(page).startswith(JINX) and "<b>" not in page
    assert re.findall("<h2>(.*)</h2>", page) == [
        *("Traits", "Conditions", "Special abilities", "Gear", "Companions", "Fight", "Levels"),
        *("About", "Private notes", "Journal"),
    ]
    assert "<h3>The weir</h3>" in page
    assert "<p># Not a heading</p>" in page and "<strong>nearly</strong>" in page
    # The entry before it leaves a code fence open.
    assert "<p><strong>Ended session 1</strong></p>" in page
    assert "wiry +3 (HP; AC)" in page and "Coin: 33" in page and "Swim the weir" in page
    assert "Undid" not in page
    assert re.search(r"<h3>\d+ \w+ \d{4} \(UTC\)</h3>", page)


def test_markdown_follows_a_rewording(owner, sheet):
    (ability,), wiry = sheet.hero.abilities, sheet.hero.traits[1]
    sheet.do("count_uses", ability=ability.id, maximum=3)
    sheet.do("level_up", level=2, **{"points.0.trait": wiry.id, "points.0.reason": "swam"})
    sheet.do("edit_text", part=ability.id, was=ability.name, text="calm spirits")
    sheet.do("edit_text", part=wiry.id, was=wiry.name, text="sinewy")
    text = owner.read(f"{sheet.url}export.md")
    assert "calm spirits: 3 of 3 left" in text and "spent on sinewy (swam)" in text


def test_copy_as_text_reads_back_with_nothing_set_aside(owner, filled):
    dialog = owner.read(f"{filled.url}panels/", panels="dialogs/as_text:")
    text = re.search(r"<textarea[^>]*>(.*)</textarea>", dialog, re.DOTALL)[1]
    reading = read_hero("\n".join(map(words, text.splitlines())))
    assert (reading.hero.name, reading.hero.level, reading.notes) == (JINX, 2, "")
    assert not [remark for remark in reading.remarks if "AC" in remark]


def test_the_served_schema_passes_real_files_and_fails_a_wrong_one(owner, filled):
    schema = jsonschema_rs.validator_for(json.loads(owner.read("/schema/hero-1.json")))
    schema.validate(json.loads(VERSION_1.read_bytes()))
    schema.validate(file := exported(filled))
    file["hero"]["traits"][0]["positive"] = 100
    assert not schema.is_valid(file)


def test_the_manual_names_every_field_and_its_example_imports(newcomer):
    manual = (Path(__file__).parents[3] / "docs" / "files.md").read_text(encoding="utf-8")
    fields = [*format.HeroFile.model_fields, *format.HistoryEntry.model_fields]
    assert [field for field in fields if f"`{field}`" not in manual] == []
    sheet = imported(newcomer, re.search("```json(.*?)```", manual, re.DOTALL)[1].encode())
    assert (sheet.hero.name, sheet.history) == ("Odo Brack", ["Imported from a file"])


def test_a_zip_brings_back_all_of_one_players_heroes_once(owner, sheet, stranger, newcomer):
    owner.paste().move("retire")
    owner.paste("Name: ../a:b").move("delete")
    content = owner.get("/heroes/export.zip").content
    names = ["001 Mara Voss.json", "002 Mara Voss.json", "003 -a_b.json"]
    assert zipfile.ZipFile(io.BytesIO(content)).namelist() == names
    assert [upload(newcomer, content, key="same").url for _ in range(2)] == ["/", "/"]
    theirs = Character.objects.exclude(player=sheet.character.player).exclude(name="Tam Underhay")
    copies = [Sheet(newcomer, f"/heroes/{one.id}/") for one in theirs.order_by("shelf")]
    assert [copy.character.shelf for copy in copies] == ["active", "deleted", "retired"]
    assert exported(copies[0]) == exported(sheet)


def zips_offered(visitor):
    page = visitor.read("/heroes/export.zip")
    return [
        f"/heroes/export.zip{html.unescape(link)}" for link in re.findall(r'"(\?part=.*?)"', page)
    ]


def heroes_in(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return [json.loads(archive.read(name))["hero"]["name"] for name in archive.namelist()]


def pad(sheet, size):
    sheet.character.entries.filter(number=1).update(detail="x" * size)


def test_heroes_too_large_for_one_zip_come_in_several(owner, sheet, newcomer, settings):
    for one in (sheet, owner.paste()):
        pad(one, 600_000)
    settings.IMPORT_MEGABYTES = 1
    assert "Zip 2 of 2" in owner.read("/heroes/export.zip")
    parts = [owner.get("/heroes/export.zip", {"part": part}).content for part in (1, 2)]
    assert {imported(newcomer, part).hero.in_play for part in parts} == {True, False}


def test_the_zips_leave_nobody_out_though_heroes_come_and_go_between_them(owner, settings):
    settings.IMPORT_MEGABYTES = 2
    sheets = {name: owner.paste(f"Name: {name}") for name in "ABCDEF"}
    for sheet in sheets.values():
        pad(sheet, 900_000)
    first, *others = zips_offered(owner)
    saved = heroes_in(owner.get(first).content)
    Character.objects.filter(id=sheets[saved[0]].id).delete()
    for link in others:
        saved += heroes_in(owner.get(link).content)
    assert len(others) == 2 and sorted(saved) == list("ABCDEF")


def test_a_hero_over_the_limit_is_exported_whole_and_blocks_no_other(owner, sheet, settings):
    owner.paste("Name: Small")
    for count in range(25):
        sheet.do("write_entry", text=f"{count} " + "x" * 49_000)
    settings.IMPORT_MEGABYTES = 1
    zips = {heroes_in(one := owner.get(link).content)[0]: one for link in zips_offered(owner)}
    assert imported(owner, zips["Small"]).hero.name == "Small"
    assert "TRAITSHEET_IMPORT_MB, to 2" in refusal(owner, zips["Mara Voss"])
    settings.IMPORT_MEGABYTES = 2
    assert stored_history(imported(owner, zips["Mara Voss"])) == stored_history(sheet)


def test_an_export_says_which_limit_its_import_will_need(owner, sheet, settings, monkeypatch):
    def advice():
        dialog = owner.read(f"{sheet.url}panels/", panels="dialogs/export:")
        zips = owner.get("/heroes/export.zip").content.decode(errors="replace")
        return re.findall(r"TRAITSHEET_IMPORT_MB</code> to (\d+) or more", dialog + zips)

    pad(sheet, 1_500_000)
    assert advice() == []
    settings.IMPORT_MEGABYTES = 1
    assert advice() == ["2", "2"]
    # The file may be meant for another server, whose host has raised nothing.
    settings.IMPORT_MEGABYTES = 100
    monkeypatch.setattr(exporting, "USUAL_IMPORT_MEGABYTES", 1)
    assert advice() == ["2", "2"]


@pytest.mark.parametrize("address", ["{}export.json", "/heroes/export.zip"])
def test_fifty_sessions_of_a_hero_with_long_notes_come_back_whole(owner, sheet, newcomer, address):
    for count in range(7):
        sheet.do("add_item", line=f"book no. {count}")
        book = sheet.hero.items[-1].id
        sheet.do("edit_text", part=book, field="description", was="", text="lore " * 8000)
    start = sheet.character.version
    sheet.do("start_session"), sheet.do("roll_check", dc=9)
    sheet.do("write_entry", text="A quiet night."), sheet.do("end_session", xp=0)
    evening = list(sheet.character.entries.filter(number__gt=start).order_by("number").values())
    fresh = {"id": None, "key": None, "standing": "fixed"}
    Entry.objects.bulk_create(
        Entry(**evening[count % 4] | fresh | {"number": start + 1 + count})
        for count in range(4, 200)
    )
    Character.objects.filter(id=sheet.id).update(version=start + 200)
    copy = imported(newcomer, owner.get(address.format(sheet.url)).getvalue())
    history = stored_history(copy)
    assert history == stored_history(sheet) and len(str(history)) > 26 * format.MEGABYTE
    assert sum(entry["topic"] == "roll" for entry in history) == 50


def test_events_travel_and_an_older_file_has_none(owner, sheet):
    sheet.do("lose_hp", amount=2)
    events = stored_history(sheet)[-1]["events"]
    assert events and stored_history(imported(owner, exported(sheet)))[-1]["events"] == events
    assert not any(one["events"] for one in stored_history(imported(owner, VERSION_1.read_bytes())))


def test_ten_thousand_entries_are_under_ten_megabytes_and_come_back(owner, filled):
    filled.do("face_new_foe")
    filled.do("end_fight")
    start = filled.character.version
    picks = {f"picks.{place}.part": one.id for place, one in enumerate(filled.hero.traits[:3])}
    for _ in range(2):
        filled.do("roll_check", about="Slip past the toll keeper’s dogs", dc=11, **picks)
        filled.do("roll_attack", foe_ac=7, **picks)
    filled.do("roll_save", about="Hold on to the rope", dc=9, **picks)
    filled.do("lose_hp", amount=1)
    filled.do("gain_hp", amount=1)
    filled.do("step_item", item=filled.hero.items[-1].id, by=1)
    filled.do("step_item", item=filled.hero.items[-1].id, by=-1)
    filled.do("write_entry", text="We rowed until the mist lifted, and spoke very little. " * 8)
    evening = list(filled.character.entries.filter(number__gt=start).order_by("number").values())
    assert len(evening) == 10
    Entry.objects.bulk_create(
        Entry(**evening[count % 10] | {"id": None, "key": None, "number": start + 1 + count})
        for count in range(10, 10_000)
    )
    Character.objects.filter(id=filled.id).update(version=start + 10_000)
    content = owner.get(f"{filled.url}export.json").content
    assert len(content) < 10_000_000
    copy = imported(owner, content)
    assert owner.get(f"{copy.url}export.json").content == content
    assert copy.character.entries.count() > 10_000
