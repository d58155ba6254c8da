import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from traitsheet.cli import main

LEGAL = "Name: Odo 影\nArchetype: tinker +3\nwiry +2 [hp, ac]\nlame -1 [ac]\nGold: 12\n"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="hero.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return str(tmp_path / name)

    return save


def objects(output):
    return [json.loads(line) for line in output.splitlines()]


def test_a_legal_hero_is_reported_with_its_arithmetic(saved, capsys):
    assert main(["check", file := saved(LEGAL)]) == 0
    assert capsys.readouterr().out.splitlines() == [
        f"{file}: Odo 影 is legal",
        "  Budget: 9 points left, 3 of 12 spent, 1 of 6 negative points taken",
        "  HP: 8 (6 + wiry 2)",
        "  AC: 8 (9 − wiry 2 + lame 1)",
        "  Attack: +3 (tinker)",
        "  Note: “Gold: 12” is read as coin.",
    ]


def test_json_holds_the_numbers_the_traits_and_the_notes(saved, capsys):
    assert main(["check", "--json", saved(LEGAL.replace("\n", "\r\n").encode("utf-8-sig"))]) == 0
    (hero,) = objects(capsys.readouterr().out)
    expected = {"name": "Odo 影", "legal": True, "points_left": 9, "hp": 8, "ac": 8, "problems": []}
    assert {field: hero[field] for field in expected} == expected
    assert hero["traits"] == [
        {"name": "tinker", "kind": "archetype", "positive": 3, "negative": 0},
        {"name": "wiry", "kind": "regular", "positive": 2, "negative": 0},
        {"name": "lame", "kind": "regular", "positive": 0, "negative": -1},
    ]
    assert "Gold: 12" in hero["notes"][0]


@pytest.mark.parametrize(
    ("text", "code", "points_left"),
    [
        ("wiry +2", "no_archetype", 9),
        ("tinker 1 (A)", "archetype_too_low", 11),
        ("tinker 14 (A)", "overspent", -1),
        ("tinker (A) | wiry +4", "over_cap", 7),
        ("tinker (A) | lame -3 | shy -3 | vain -1", "too_many_negatives", 18),
        ("tinker (A) | Abilities: heal, hide, howl", "too_many_abilities", 11),
    ],
)
def test_an_illegal_hero_exits_1_and_still_has_numbers(text, code, points_left, saved, capsys):
    assert main(["check", "--json", saved(text)]) == 1
    (hero,) = objects(capsys.readouterr().out)
    assert [problem["code"] for problem in hero["problems"]] == [code]
    assert (hero["legal"], hero["points_left"], hero["hp"]) == (False, points_left, 6)


def test_a_hero_in_play_is_outside_the_budget(saved, capsys):
    assert main(["check", "--json", saved("tinker 20 (A)\nLevel: 5\nHP: 9/30\nPoints: 2")]) == 0
    (hero,) = objects(capsys.readouterr().out)
    assert (hero["level"], hero["hp"], hero["points_left"]) == (5, 30, 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        (LEGAL.encode("utf-16"), "not UTF-8"),
        (b"", "no text"),
        ("é" * 60_000, "100 KB"),
    ],
    ids=["missing", "UTF-16", "empty", "too long"],
)
def test_an_unreadable_file_exits_2_and_the_rest_are_checked(content, cause, saved, capsys):
    bad = saved(LEGAL) + ".missing" if content is None else saved(content, "bad.txt")
    assert main(["check", "--json", saved(LEGAL), bad, saved("wiry +2", "illegal.txt")]) == 2
    output = capsys.readouterr()
    first, second, third = objects(output.out)
    assert (first["legal"], third["points_left"]) == (True, 9)
    assert cause in second["error"]
    assert output.err == f"{bad}: {second['error']}\n"


def test_standard_input_is_checked_without_django_even_on_an_ascii_terminal():
    script = (
        "import sys; from traitsheet.cli import main; "
        "assert main(['check', '-']) == 0; assert 'django' not in sys.modules"
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=LEGAL.encode(),
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(b"standard input: Odo ? is legal")


def test_the_manual_shows_what_the_command_prints(saved, tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "notation.md").read_text(encoding="utf-8")
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", manual, re.DOTALL)[::-1])
    saved(blocks["text"], "odo.txt")
    monkeypatch.chdir(tmp_path)
    assert main(["check", "odo.txt"]) == 0
    assert blocks["console"] == f"$ traitsheet check odo.txt\n{capsys.readouterr().out}"
    main(["check", "--json", "odo.txt"])
    assert [
        field for field in json.loads(capsys.readouterr().out) if f"`{field}`" not in manual
    ] == []
