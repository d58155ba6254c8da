"""The lines that are fetched ahead must be those that each tap would then be answered with."""

import re
from html import unescape
from urllib.parse import urlencode

import pytest

from tests.web.visitors import everything_stored


def boxes_of(sheet):
    """Each pick's value, and its name in the form."""
    page = sheet.visitor.read(sheet.url)
    found = re.findall(r'id="pick-\d+" name="(.*?)"\s+value="(.*?)"', page)
    return {unescape(value): name for name, value in found}


def previewed(sheet, form):
    html = sheet.visitor.partial(f"{sheet.url}?preview=roll&panels=tray_line&{urlencode(form)}")
    return html.partition(">")[2].removesuffix("</div>").strip()


def next_picks(sheet, form):
    return sheet.visitor.get(f"{sheet.url}next-picks/?{urlencode(form)}").json()


@pytest.mark.parametrize(
    "chosen",
    [
        {"mode": "check", "dc": 11},
        {"mode": "save", "dc": 13, "purpose": "stealth", "movement": "true"},
        {"mode": "attack", "main.*": "dice=d8"},
        {"mode": "attack", "main.*": "dice=d8", "against": 1},
    ],
)
@pytest.mark.parametrize("rows", [(), (0, 2), (1, 2, 3, 4, 5)])
def test_each_line_is_what_the_preview_gives_after_that_tap(sheet, chosen, rows):
    sheet.do("add_condition", line="<b>soaked</b> -1")
    sheet.do("add_condition", line="behind cover +2")
    if "against" in chosen:
        sheet.do("add_foes", line="2 ghouls, HD 2, AC 6, +2, d6, ML 9")
    boxes = boxes_of(sheet)
    form = [*chosen.items()]
    for row in rows:
        value, name = list(boxes.items())[row]
        form += [(name, value), (name, "flip=true" if row == 2 else "")]
    before = everything_stored()
    lines = next_picks(sheet, form)
    assert lines["line"].strip() == previewed(sheet, form)
    assert lines["taps"].keys() == boxes.keys() and len(boxes) == 8
    for value, name in boxes.items():
        others = [field for field in form if field[0] != name]
        line = lines["taps"][value]
        after = [*others, (name, value)] if others == form else others
        assert line.strip() == previewed(sheet, after)
        assert 'id="terms"' in line and "<b>soaked" not in line
    assert everything_stored() == before


@pytest.mark.parametrize("form", [{"mode": "dice", "dice": "2d6"}, {"mode": "check", "dc": "x"}])
def test_a_roll_that_takes_no_picks_or_cannot_be_read_has_no_taps(sheet, form):
    lines = next_picks(sheet, form)
    assert (lines["line"].strip(), lines["taps"]) == (previewed(sheet, form), {})
