"""The manual's example, and Schemathesis, against a running server."""

import html
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.web.api.programs import make_token
from tests.web.parties.helpers import Company
from traitsheet.api.openapi import document
from traitsheet.parties.models import Member

pytestmark = pytest.mark.django_db(transaction=True)
# For a longer run: API_EXAMPLES=15 pytest -s tests/web/test_api_live.py
EXAMPLES = int(os.environ.get("API_EXAMPLES", "3"))
ROOT = Path(__file__).parents[3]


def manuals_bot():
    manual = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    (code,) = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    return code


def chat(address, owner, lines):
    bot = (ROOT / "templates/api/bot.txt").read_text(encoding="utf-8")
    given = {"TRAITSHEET_URL": address, "TRAITSHEET_TOKEN": make_token(owner)}
    run = subprocess.run(
        [sys.executable, "-I", "-S", "-X", "utf8", "-c", bot],
        input=lines,
        env=os.environ | given | {"no_proxy": "*"},
        capture_output=True,
        encoding="utf-8",
        timeout=60,
    )
    assert not run.stderr
    return run.stdout.splitlines()


def test_the_reference_shows_the_manuals_bot(newcomer):
    (shown,) = re.findall(r'id="bot-code">(.*?)</code>', newcomer.read("/api/v1/docs"), re.DOTALL)
    assert html.unescape(shown).strip() == manuals_bot().strip()


def test_the_bot_guesses_neither_hero_nor_trait(live_server, owner, sheet):
    tam = owner.paste("Name: Tam\nArchetype: drover")
    tam.do("begin_play")
    lines = "/hit 1\n/hero mara voss\n/check Wiry +2\n/check wily\n/hit 3\n"
    which, _, check, unknown, _ = chat(f"{live_server.url}/", owner, lines)
    assert "which hero" in which and check.startswith("56%") and "knife work" in unknown
    assert (sheet.hero.hp, tam.hero.hp) == (5, tam.hero.max_hp)
    assert sheet.character.entries.filter(topic="roll").count() == 1


def test_the_bot_chooses_between_heroes_of_one_name(live_server, owner, sheet):
    twin = owner.paste("Name: Mara Voss\nArchetype: drover")
    twin.do("begin_play")
    lines = f"/hero Mara Voss\n/hit 1\n/hero {twin.id}\n/hit 2\n"
    choices, which, chosen, _ = chat(live_server.url, owner, lines)
    assert all(f"/hero {one.id} (level 1, last changed 2" in choices for one in (sheet, twin))
    assert "which hero" in which and chosen == "Playing Mara Voss."
    assert (sheet.hero.hp, twin.hero.hp) == (8, twin.hero.max_hp - 2)


def test_the_bot_takes_a_traits_short_name(live_server, owner):
    odo = owner.paste("Name: Odo\nArchetype: drover\nswims like an otter in any river in spring +2")
    odo.do("begin_play")
    trait = odo.hero.regular_traits[0]
    short = odo.hero.short_name(trait)
    assert short != trait.name
    answers = chat(live_server.url, owner, f"/check {short}\n/check {trait.name}\n")
    assert [answer[:3] for answer in answers] == ["56%", "56%"]


def test_the_chat_bot_of_the_manual(live_server, owner, sheet):
    lines = "/check wiry\n/hit 3\n/hit lots\n/undo\n"
    check, hit, refused, undone = chat(live_server.url, owner, lines)
    assert re.fullmatch(r"56% chance\. \[\d, \d\] \+ 2 = \d+ against 11: (Success|Failure)", check)
    assert (hit, refused) == (
        "Mara Voss has 5 HP.",
        "The amount must be a whole number, a sum or dice, such as 5+3 or 2d6.",
    )
    assert undone.startswith("Undid") and sheet.hero.hp == 8


def test_schemathesis_finds_no_server_error(live_server, owner, sheet, draft, tmp_path):
    values = Company(owner).route_values(sheet)
    Member.objects.update(consents=True)
    spare = Company(owner).route_values(owner.paste())
    # Erasing and leaving must not take away what the later operations are tried on.
    (tmp_path / "schemathesis.toml").write_text(
        f"""
        [parameters]
        "path.hero_id" = "{sheet.id}"
        "path.token" = "{sheet.share().split("/")[2]}"
        "path.invite" = "{values["invite"]}"
        "path.party_id" = "{values["party_id"]}"
        "path.member_id" = {values["member_id"]}
        [[operations]]
        include-operation-id = ["disband_party", "remove_member", "leave_party"]
        [operations.parameters]
        "path.party_id" = "{spare["party_id"]}"
        "path.member_id" = {spare["member_id"]}
        [[operations]]
        include-tag = "Creation"
        parameters = {{ "path.hero_id" = "{draft.id}" }}
        [[operations]]
        include-operation-id = "erase_hero"
        parameters = {{ "path.hero_id" = "{owner.paste().id}" }}
        """
    )
    before = sheet.character.version, draft.character.version
    run = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run"),
            f"{live_server.url}/api/v1/openapi.json",
            *("--header", f"Authorization: Bearer {make_token(owner)}"),
            *("--checks", "not_a_server_error,response_schema_conformance"),
            *("--phases", "fuzzing", "--max-examples", str(EXAMPLES), "--seed", "1"),
            *("--generation-database", "none", "--suppress-health-check", "all", "--no-color"),
        ],
        cwd=tmp_path,
        env=os.environ | {"no_proxy": "*", "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=100 * EXAMPLES,
    )
    print(run.stdout, run.stderr)
    assert run.returncode == 0
    assert f"Tested: {sum(map(len, document()['paths'].values()))}" in run.stdout
    assert sheet.character.version > before[0] + 20 and draft.character.version > before[1]
    assert owner.read(sheet.url) and owner.read(draft.url)
