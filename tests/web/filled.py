"""A hero with everything filled in, and the way to import a file."""

import io
import json
import secrets
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.web.visitors import MARA, Sheet, everything_stored, words
from traitsheet.characters import store
from traitsheet.characters.models import Character
from traitsheet.portraits import storage

JINX = 'Jinx "Chef" O\'Hare & <b>影</b>'
NOTE = ("The ferryman’s price was 影 and a song. " * 200)[:4999] + "."
# Never make this file again: it stands for the files that players already have.
VERSION_1 = Path(__file__).parent / "files" / "version-1.json"


def filled_in(owner):
    sheet = owner.paste(MARA.replace("Mara Voss", JINX))
    do = sheet.do
    do("edit_text", field="description", was="", text="Born on a barge.\n\n# Not a heading")
    do("change_house_rules", dc_after_failure="resets")
    do("begin_play")
    do("edit_notes", was="", text=NOTE)
    do("start_session")
    for line in ("leather", "shield", "sword", "rope"):
        do("add_item", line=line)
    do("gain_coin", amount=40, reason="a wager")
    do("add_pool", line="luck 2/3")
    do("count_uses", ability=sheet.hero.abilities[0].id, maximum=2)
    luck, first = sheet.hero.pools[0].id, sheet.hero.traits[0].id
    do("describe_pool", pool=luck, may_owe="true", rest_refills="true")
    do("add_growing_pool", name="mana", follows="magic", **{"traits[]": first})
    do("add_power", name="second wind", pool=luck, cost=4, trait=first, heals="d6")
    do("use_power", power=sheet.hero.powers[0].id)
    do("add_specialty", line="healing 1")
    do("cast", spell="Mend", trait=first, specialty=sheet.hero.specialties[0].id)
    do("add_companion", line="Old Tib HD 3, AC 6, +2, 2 x d4, ML 8")
    do("wound_companion", companion=sheet.hero.companions[0].id)
    do("keep_companion_out", companion=sheet.hero.companions[0].id, on="true")
    do("add_light", source="lantern")
    do("add_condition", line="frozen -1")
    do("add_hazard", name="frozen")
    do("buy_rations", count=3)
    do("find_area", name="reed beds", dc=9, attempts=3)
    do("set_load", weight=-1, size=0)
    wiry = sheet.trait("wiry").id
    do("roll_check", about="Swim the weir", dc=9, **{"picks.0.part": wiry})
    do("mark_deed", entry=sheet.character.version, on="true")
    do("roll_attack", foe_ac=7, foe_hd=9)
    do("add_foes", line="3 bog ghouls HD 3, AC 7, +3, 2 x d4, ML 8")
    do("fight_round", faces="1 1 1 1 1 1 1")
    do("write_entry", text="## The weir\n\nWe **nearly** drowned.\n\n```\nleft open")
    do("end_session", xp=3)
    sheet.level_up("wiry")
    do("story_change", change="gain", line="lame -1", reason="a fall")
    do("take_second_archetype", name="ferry pilot", reason="took the oath")
    do("lose_hp", amount=2)
    do("gain_coin", amount=5)
    do("undo")
    Image.new("RGB", (32, 32), "teal").save(picture := io.BytesIO(), "PNG")
    with store.locked(Character.objects.filter(id=sheet.id)) as character:
        storage.save_portrait(character, storage.restored(picture.getvalue()))
    return sheet


def exported(sheet):
    return json.loads(sheet.visitor.read(f"{sheet.url}export.json"))


def upload(visitor, content, key=None):
    if not isinstance(content, bytes):
        content = json.dumps(content).encode()
    form = {"file": SimpleUploadedFile("hero.json", content), "key": key or secrets.token_hex(8)}
    return visitor.post("/heroes/import/", form, headers={"x-csrftoken": visitor.token})


def imported(visitor, content, key=None):
    response = upload(visitor, content, key)
    assert response.status_code == 302, words(response.text)
    return Sheet(visitor, response.url)


def refusal(visitor, content):
    before = everything_stored()
    response = upload(visitor, content)
    assert response.status_code == 422
    assert everything_stored() == before
    return words(response.text)
