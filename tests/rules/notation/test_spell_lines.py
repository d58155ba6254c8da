import re
from pathlib import Path

import pytest

from rules.actions import perform
from rules.building.review.lines import Line
from rules.building.review.roles import with_role
from rules.building.review.standing import review_rows
from rules.catalogue import parse_action
from rules.notation import read_hero, read_pool, write_hero
from rules.notation.heroes.left_out import LEFT_OUT

MANUAL = (Path(__file__).parents[3] / "docs/notation.md").read_text(encoding="utf-8")
CASTER = re.search(r"specialties\n\n```text\n(.*?)```", MANUAL, re.DOTALL)[1]


def test_the_lines_in_the_manual_are_read_and_written_as_they_stand():
    reading = read_hero(CASTER)
    assert (reading.remarks, reading.notes) == ((), "")
    mana, favours = reading.hero.pools
    assert (mana.magic, mana.follows, favours.left, favours.magic) == (True, "magic", -2, False)
    assert [(p.pool, p.cost) for p in reading.hero.powers] == [(mana.id, 2), (favours.id, 1)]
    assert write_hero(reading.hero).replace("; cost: 1", "") == f"Rules: standard\n{CASTER}"


def test_the_manual_lists_all_that_is_left_out():
    assert [words for words in LEFT_OUT if f"- {words}\n" not in MANUAL] == []


@pytest.mark.parametrize("line", ["luck -2/3", "luck: −2 of 3"])
def test_a_pool_typed_below_0_is_in_debt(line):
    pool = read_pool(line).pool
    assert (pool.name, pool.left, pool.may_owe) == ("luck", -2, True)


def test_a_pools_details_can_stand_in_two_brackets():
    (pool,) = read_hero("Ability: ward\nPool: ward 1/3 [no rest] [apart]").hero.pools
    assert (pool.rest_refills, pool.ability) == (False, None)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("Power: fly", "Write a power as in"),
        ("Power: fly [pool: mana; ac]", "with a trait"),
        ("Power: fly [pool: ki]", "a pool called “ki”"),
        ("Power: fly [pool: mana; trait: wings]", "a trait called “wings”"),
        ("Power: fly [pool: mana; cost: -1]", "ost"),
        ("Power: fly [pool: mana; heals: lots]", "dice"),
        ("Pool: ki 3 [follows: the moon]", "A pool follows"),
        ("Pool: ki 3 [trait: hedge wizard]", "A pool follows"),
        ("Specialty: fire", "its rating"),
        ("Specialty: fire -1", "ating"),
    ],
)
def test_a_faulty_line_goes_to_the_notes_with_its_cause(line, why):
    reading = read_hero(CASTER + line)
    assert (reading.hero, reading.notes) == (read_hero(CASTER).hero, line)
    assert why in reading.lines[-1].remark


def test_only_the_first_pool_that_says_so_pays_for_spells():
    reading = read_hero(f"{CASTER}Pool: ki 3 [pays for spells]")
    assert [pool.magic for pool in reading.hero.pools] == [True, False, False]
    assert "Only one pool" in reading.lines[-1].remark


@pytest.mark.parametrize("line", ["Power: +2", "Power: 2 [attack]", "Power 2", "Power"])
def test_power_is_still_a_name_for_a_trait(line):
    assert read_hero(CASTER + line).hero.traits[-1].name == "Power"


def test_namesakes_are_told_apart():
    text = "a +1\na +2\nPool: ki 1\nPool: Ki 2\nPower: fly [pool: ki again; trait: a again]"
    hero = read_hero(text).hero
    assert (hero.powers[0].pool, hero.powers[0].trait) == (hero.pools[1].id, hero.traits[1].id)
    assert read_hero(write_hero(hero)).hero == hero


def test_a_power_follows_its_pool_through_a_rewording_and_outlasts_its_trait():
    text = "a +1\nAbility: ward\nPool: ward 2\nPower: fly [pool: ward; trait: a; ac]"
    hero = read_hero(text).hero
    hero = hero.put(hero.abilities[0].replace(name="shield")).drop(hero.traits[0])
    assert write_hero(hero).endswith("Power: fly [pool: shield; cost: 1]\n")


def test_the_review_takes_back_a_specialty_and_a_pool_with_its_powers():
    reading = read_hero(CASTER)
    stored = [line.model_dump() for line in reading.lines]
    assert "since removed" not in [row.line.meaning for row in review_rows(reading.hero, stored)]
    lines = [Line(**line) for line in stored]
    hero, _ = with_role(reading.hero, lines, 1, "note")
    hero, _ = with_role(hero, lines, 5, "note")
    assert ([power.name for power in hero.powers], hero.specialties) == (["stone skin"], ())
    assert review_rows(hero, stored)[3].line.meaning == "since removed"


def test_a_pasted_caster_pays_from_their_pool():
    hero = perform(read_hero(CASTER).hero, parse_action("begin_play", {})).hero
    values = {"trait": hero.archetype.id, "level": 2, "specialty": hero.specialties[0].id}
    after = perform(hero, parse_action("cast", values)).hero
    assert (after.pools[0].left, after.hp) == (1, hero.hp)


def test_editing_a_pasted_draft_leaves_its_pools_as_they_were():
    text = "Status: in play\nHP: 20/20\nArchetype: wiz +3\n"
    text += "Pool: mana 5/13 [follows: half HP; trait: wiz]"
    hero = perform(read_hero(text).hero, parse_action("add_trait", {"line": "wiry +1"})).hero
    assert perform(hero, parse_action("begin_play", {})).hero.pools[0].left == 5
