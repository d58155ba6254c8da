import io
import json
import random
import struct
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.actions import perform
from rules.catalogue import ACTIONS, parse_action
from rules.dice import RandomDice
from rules.refusals import Refusal
from rules.sheet.derived import armour_class
from tests.rules.test_any_sequence import FIELDS, starting_heroes
from tests.web.filled import JINX, NOTE, VERSION_1, exported, imported, refusal, upload
from tests.web.visitors import MARA, Sheet, Visitor, forget_heroes, pages_of
from traitsheet.accounts.models import Player
from traitsheet.characters import rows, store
from traitsheet.characters.changes import pipeline
from traitsheet.characters.changes.pipeline import apply_change
from traitsheet.files import format
from traitsheet.files.exporting import export
from traitsheet.files.importing import checked_upload, save_upload
from traitsheet.sheet.registry import CHANGES

GONE = object()
ODD = [GONE, None, True, 0, -1, 1, 7, 99, 2**31, 1.5, "", "x", "\0", "\ud800", [], {}, [0], "done"]


def version_1():
    return json.loads(VERSION_1.read_bytes())


def edited(path, value):
    file = inside = version_1()
    for step in path[:-1]:
        inside = inside[step]
    if value is GONE:
        del inside[path[-1]]
    else:
        inside[path[-1]] = value
    return file


def zipped(**files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_a_version_1_file_opens_and_undoes_to_the_start(newcomer):
    sheet = imported(newcomer, VERSION_1.read_bytes())
    hero = sheet.hero
    assert (hero.name, hero.level, hero.hp, hero.max_hp, hero.coin) == (JINX, 2, 12, 14, 33)
    assert armour_class(hero).total == 3 and hero.session == 1
    assert sheet.character.notes == NOTE and sheet.character.portrait_tag
    assert "<strong>nearly</strong>" in pages_of(sheet)[f"{sheet.url}journal/"]
    sheet.do("redo")
    assert sheet.hero.coin == 38
    sheet.do("undo"), sheet.do("undo")
    assert (sheet.hero.coin, sheet.hero.hp) == (33, 14)
    while sheet.attempt("undo").status_code == 200:
        pass
    assert not sheet.hero.in_play and not sheet.hero.items and sheet.trait("wiry").positive == 2


@pytest.mark.parametrize(
    "resave",
    [
        lambda file: json.dumps(file, indent="\t").replace("\n", "\r\n").encode("utf-8-sig"),
        lambda file: json.dumps(file, sort_keys=True, ensure_ascii=False).encode(),
        lambda file: json.dumps(json.loads(json.dumps(file), parse_int=float)).encode(),
        lambda file: {"$schema": "hero-1.json"} | file,
        lambda file: zipped(**{"a/": "", "a/h.json": json.dumps(file), "__MACOSX/._h.json": "?"}),
    ],
)
def test_a_file_that_an_editor_saved_again_is_the_same_hero(owner, resave):
    assert exported(imported(owner, resave(version_1()))) == exported(imported(owner, version_1()))


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["version"], 2, "newer Traitsheet. It is version 2"),
        (["format"], GONE, "not a Traitsheet hero"),
        (["share_token"], "abc", "share_token is not a known field"),
        (["history"], GONE, "history is needed"),
        (["hero", "traits", 2, "positive"], 100, "hero.traits[2].positive cannot be above 99"),
        (["hero", "traits"], "wiry", "hero.traits must be a list"),
        (["hero", "hp"], 500, "hero is not valid: Current HP cannot be above"),
        (["hero", "traits", 2], GONE, "is missing a part. If you edited the hero by hand"),
        (["hero", "conditions", 0, "track", "kind"], "load", "conditions[0].track.kind cannot"),
        (["hero", "items", 2, "dice"], "sharp", "hero.items[2].dice is not valid"),
        (["hero", "conditions", 0, "track", "collapsed"], True, "cannot be true for a light"),
        (["notes"], "a\0", "notes holds a character that is not text"),
        (["portrait"], "?", "portrait must be an image in Base64"),
        (["portrait"], "AAAA", "portrait is not valid"),
        (["redo"], [1], "redo[0] must be an undone entry"),
        (["history", 0], GONE, "history[0] must be the hero’s making"),
        (["history", 0, "snapshot"], GONE, "history[0].snapshot is needed"),
        (["history", 0, "snapshot", "xp"], -1, "history[0].snapshot.xp cannot be below 0"),
        (["history", 1, "number"], 1, "history[1].number must be above"),
        (["history", 1, "at"], "Tuesday", "history[1].at must be a time"),
        (["history", 1, "rolls"], [{"label": "x"}], "history[1].rolls[0].sides is needed"),
        (["history", 1, "events"], [{"kind": "?"}], "history[1].events[0]"),
        (["history", 1, "summary"], "x" * 2_000_001, "history[1].summary is too long"),
        (["history", 1, "before"], {"hp": "lots"}, "history[1].before.hp must be a whole number"),
        (["history", 1, "before"], {"traits": [900]}, "history[1].before leads to a hero that"),
    ],
    ids=lambda value: "gone" if value is GONE else str(value)[:40],
)
def test_a_wrong_field_is_named_and_nothing_is_imported(newcomer, path, value, message):
    assert message in refusal(newcomer, edited(path, value))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (MARA.encode(), "use Paste a hero"),
        (b'{"format": 1,, "a": 2}', "not valid JSON at line 1, column 14"),
        (b'{"hp": 1, "hp": 2}', "hp appears twice"),
        (b'{"name": "Ren\xe9e"}', "Save it as UTF-8"),
        ('{"a": 1}'.encode("utf-16"), "encoding other than UTF-8"),
        ('{"a": 1}'.encode("utf-16-le"), "encoding other than UTF-8"),
        ('{"a": 1}'.encode("utf-16-be"), "encoding other than UTF-8"),
        (zipped(**{"extras/tables.json": b'"Ren\xe9e"'}), "Save it as UTF-8"),
        (b'{"a": 1} x', "not valid JSON at line 1, column 10"),
        (b"[1]", "not a Traitsheet hero"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[]," * 3_000_000, "too many lists"),
        (b"PK\1\2" * 30_000, "A zip can hold at most 500"),
        (b"9" * 5000, "too long to read"),
        (zipped(), "holds no heroes"),
        (zipped(**{f"{count}.json": "" for count in range(501)}), "at most 500 heroes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_hero_file_is_told_so(newcomer, content, message):
    assert message in refusal(newcomer, content)


def test_a_file_or_zip_that_is_cut_off_anywhere_says_so():
    whole = VERSION_1.read_bytes().strip()
    for content in (whole, zipped(hero=whole)):
        for length in range(2, len(content), 37):
            with (
                pytest.raises(Refusal, match="cut off"),
                checked_upload(content[:length]),
            ):
                pass


def test_an_oversized_file_or_zip_is_refused(newcomer, settings):
    settings.IMPORT_MEGABYTES = 3
    large = b" " * (3 * format.MEGABYTE + 1)
    for content in (large, zipped(big=large), zipped(a=large[1:], b="{}")):
        assert "imports at most 3 MB" in refusal(newcomer, content)


def test_a_zip_that_hides_its_size_is_called_damaged(newcomer):
    content = bytearray(zipped(big=b" " * 100_000))
    struct.pack_into("<L", content, content.index(b"PK\1\2") + 24, 10)
    assert "damaged" in refusal(newcomer, bytes(content))


def test_a_newer_file_is_called_so_wherever_its_version_stands(newcomer):
    file = edited(["history", 1, "mood"], "grim") | {"version": 2}
    for in_order in (False, True):
        assert "newer Traitsheet" in refusal(
            newcomer, json.dumps(file, sort_keys=in_order).encode()
        )


def test_one_bad_hero_stops_a_whole_zip(newcomer):
    good, bad = VERSION_1.read_bytes(), json.dumps(edited(["portrait"], "AAAA"))
    assert "In “b”: The field portrait" in refusal(newcomer, zipped(a=good, b=bad))


def test_a_hero_edited_by_hand_is_what_undo_and_redo_come_back_to(newcomer):
    file = version_1()
    file["hero"] |= {"name": "Jinx", "coin": 500, "hp": 5}
    sheet = imported(newcomer, file)
    as_edited = sheet.hero
    assert (as_edited.name, as_edited.coin, as_edited.hp) == ("Jinx", 500, 5)
    sheet.do("redo"), sheet.do("undo")
    steps = sheet.character.entries.filter(standing="done").count()
    for verb in ["undo"] * steps + ["redo"] * steps:
        sheet.do(verb)
    assert sheet.hero == as_edited


def test_a_double_click_imports_once(newcomer):
    assert len({imported(newcomer, version_1(), key="once").id for _ in range(2)}) == 1


@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(starting_heroes()), st.data())
def test_any_hero_comes_back_equal_with_their_history(start, data):
    character = store.create(player := Player.objects.create(), start, "Made")
    for _ in range(20):
        hero = rows.load(character)
        verb = data.draw(st.sampled_from([*sorted(ACTIONS), *["undo"] * 15, *["redo"] * 5]))
        try:
            if verb in ACTIONS:
                fields = FIELDS[verb](hero)
                values = st.fixed_dictionaries(fields) if isinstance(fields, dict) else fields
                with pytest.MonkeyPatch.context() as patch:
                    patch.setattr(pipeline, "perform", lambda h, a, _: perform(h, a, RandomDice(1)))
                    apply_change(character, parse_action(verb, data.draw(values)))
            else:
                apply_change(character, CHANGES[verb]())
        except Refusal:
            continue
    with checked_upload(export(character.id)) as upload:
        (copy_id,) = save_upload(upload, None, lambda: player)
    forget_heroes()
    assert rows.load(player.characters.get(id=copy_id)) == rows.load(character)
    assert json.loads(export(copy_id)) == json.loads(export(character.id))


def paths_in(value, path=()):
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield (*path, step)
            yield from paths_in(value[step], (*path, step))


def try_everything(sheet):
    """The test client raises whatever would be a 500."""
    pages_of(sheet)
    sheet.visitor.read(f"{sheet.url}export.md")
    for number in sheet.character.entries.exclude(snapshot=None).values_list("number", flat=True):
        sheet.visitor.get(f"{sheet.url}past/", {"at": number})
    for verb in ("redo", "start_session", "end_session", "next_day", "roll_attack", *["undo"] * 7):
        assert sheet.attempt(verb).status_code in (200, 422)
    imported(sheet.visitor, exported(sheet))


def test_a_damaged_file_is_refused_or_gives_a_hero_that_works():
    chance, visitor = random.Random(1), Visitor()
    paths, accepted = list(paths_in(version_1())), 0
    for _ in range(80):
        response = upload(visitor, edited(chance.choice(paths), chance.choice(ODD)))
        if response.status_code != 422:
            try_everything(Sheet(visitor, response.url))
            accepted += 1
    assert accepted


def test_damaged_bytes_and_text_never_break_the_server(newcomer):
    chance = random.Random(2)
    for whole in (VERSION_1.read_bytes(), zipped(hero=b"{}"), MARA.encode()):
        for _ in range(60):
            content = bytearray(whole)
            for _ in range(3):
                content[chance.randrange(len(content))] = chance.randrange(256)
            if whole == MARA.encode():
                response = newcomer.send("/heroes/paste/", text=bytes(content))
            else:
                response = upload(newcomer, bytes(content))
            assert response.status_code in (302, 422)


def test_rolls_of_unlike_dice_and_an_item_with_dice_travel_in_a_file(sheet, newcomer):
    sheet.do("add_item", line="healing potion 2d4+2, flail d6+d4")
    sheet.do("roll_dice", dice="d4+d20+2dF+d66", faces="4 19 1 3 6 6")
    file = json.dumps(exported(sheet)).encode()
    copy = imported(newcomer, file)
    assert copy.hero.items == sheet.hero.items
    assert 'die d4">4<' in copy.visitor.read(f"{copy.url}journal/")
