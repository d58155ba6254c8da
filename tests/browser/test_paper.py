"""Prints through Chromium's PDF in dark mode, and reads the result with Poppler."""

import shutil
import subprocess
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from tests.browser.helpers import act, axe_findings, button, open_dialog, open_sheet

PAPERS = ("A4", "Letter")
WELL_TRAVELLED = """Name: Mara Voss
Level: 4
Fray: thief
Archetype: river smuggler +6
Description: Raised on a coal barge, and owes money at every lock between the weir and the sea.
knife work, quick death +3 [attack]
wiry and hard to tire +2 [hp, ac]
quick on a wet deck +2 [ac]
reads people, never learned letters +2/-2
knows every ferryman from the weir to the sea, and what each of them drinks +3
lies with a straight face +2
dreads closed spaces -2
swims like an otter +2
ties any knot +1
haggles +1
sleeps lightly +1
wanted in three ports -1
sees well at dusk +1
cannot refuse a wager -1
mends nets +1
Ability: charm of safe passage [from: a river witch; restriction: only over running water]
Ability: vanish in fog
Condition: chilled -1
Condition: behind cover +2 [ac]
Condition: sprained wrist -1
"""
GEAR = ("leather", "dagger d4", "bow d6", "20 arrows", "rope", "tinderbox", "lockpicks", "bedroll")


@pytest.fixture
def page(open_page):
    if not shutil.which("pdftoppm"):
        pytest.skip("These need Poppler (on Debian: sudo apt install poppler-utils).")
    return open_page(color_scheme="dark")


def printed(page, paper, **options):
    page.evaluate("document.fonts.ready")
    return page.pdf(format=paper, **options)


def poppler(pdf, *command):
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


def pages_of(pdf):
    text = poppler(pdf, "pdftotext", "-raw", "-", "-").decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def assert_black_on_white(pdf):
    image = Image.open(BytesIO(poppler(pdf, "pdftoppm", "-r", "80", "-singlefile", "-")))
    red, _, blue = image.split()
    assert ImageChops.difference(red, blue).getextrema()[1] < 8
    assert ImageStat.Stat(red).median == [255] and red.getextrema()[0] < 20


def test_a_hero_with_fifteen_traits_takes_one_page(page):
    address = open_sheet(page, WELL_TRAVELLED)
    for line in GEAR:
        act(page, address, "add_item", line=line)
    act(page, address, "add_light")
    act(page, address, "find_rations", count=3)
    open_dialog(page, "share")
    page.get_by_role("link", name="Print, or save as PDF").click()
    expect(button(page, "Print")).to_be_visible()
    for paper in PAPERS:
        pdf = printed(page, paper, print_background=True)
        (text,) = pages_of(pdf)
        for expected in ("Mara Voss", "Mends nets", "Sprained wrist", "Bedroll", "Has rations"):
            assert expected in text
        assert "Back to the sheet" not in text
        assert_black_on_white(pdf)
    assert axe_findings(page) == []


def test_sixty_traits_break_between_rows(page):
    names = [f"Knack {n} {'that runs on and on ' * (n % 3 * 2)}to its end" for n in range(60)]
    lines = "".join(f'"{name}" +1\n' for name in names)
    page.goto(open_sheet(page, f"Level: 9\nArchetype: sage +3\n{lines}") + "print/")
    for paper in PAPERS:
        pages = pages_of(printed(page, paper))
        first, second = pages
        later = sum(name in second for name in names)
        assert later <= 45 and f"{later} more overleaf" in first
        assert "On the road" in first and "Heroic" in first
        assert "Traits, continued" in second
        for name in names:
            assert sum(text.count(f"+1 {name}") for text in pages) == 1, name


def test_long_lists_of_conditions_and_abilities_go_overleaf(page):
    names = [f"Mark {n} {'that runs on and on ' * (n % 3 * 2)}to its end" for n in range(50)]
    lines = [f"Condition: {name} +1\n" for name in names[:25]]
    lines += [f"Ability: {name}\n" for name in names[25:]]
    address = open_sheet(page, WELL_TRAVELLED + "".join(lines))
    for line in GEAR:
        act(page, address, "add_item", line=line)
    act(page, address, "add_pool", line="luck 2/3")
    page.goto(f"{address}print/")
    for paper in PAPERS:
        first, *rest = pages = pages_of(printed(page, paper))
        assert "On the road" in first and "Heroic" in first
        assert "Conditions, continued" in rest[0]
        for name in (*names, "Luck"):
            assert sum(text.count(name) for text in pages) == 1, name


def test_the_blank_sheet_takes_one_page(page):
    page.goto("/print/blank/")
    for paper in PAPERS:
        (text,) = pages_of(printed(page, paper))
        assert "Traits" in text and "Heroic" in text
    assert axe_findings(page) == []


def test_the_ordinary_sheet_prints_without_its_controls(page):
    open_sheet(page)
    pdf = printed(page, "A4", print_background=True)
    text = " ".join(pages_of(pdf))
    assert "Dreads closed spaces" in text
    assert not any(control in text for control in ("Undo", "Level up", "Next turn", "Roll"))
    assert_black_on_white(pdf)


def test_sixteen_traits_of_two_lines_share_the_first_page(page):
    tail = "that runs on and on, past the weir and the mill, to its end"
    names = [f"Knack {n} {tail}" for n in range(16)]
    lines = "".join(f'"{name}" +1\n' for name in names[1:])
    page.goto(open_sheet(page, f'Level: 9\nArchetype: "{names[0]}" +3\n{lines}') + "print/")
    for paper in PAPERS:
        (text,) = pages_of(printed(page, paper))
        assert all(name in text for name in names)


def test_the_paper_has_the_defy_death_die_the_pack_animal_and_a_hazards_severity(page):
    address = open_sheet(page)
    act(page, address, "find_rations", count=3)
    act(page, address, "keep_pack_animal", on="true")
    act(page, address, "add_hazard", name="cold", severity=6)
    page.goto(f"{address}print/")
    (text,) = pages_of(printed(page, "Letter"))
    for expected in ("Defy Death d4", "Pack animal", "severity 6"):
        assert expected in text
