"""The API has each address, verb and field that docs/api.md shows."""

import re
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[3] / "docs" / "api.md").read_text(encoding="utf-8")
HERO, PARTY, MEMBER = "/heroes/ID", "/parties/ID", "/parties/ID/members/ID"
GIFTS = "change_xp lose_hp add_condition gain_hp add_item gain_coin"
WITH_AMOUNTS = "lose_hp gain_hp rest gain_coin spend_coin spend_pool refill_pool"

# The method and the start of the addresses, and how each of them ends.
ADDRESSES = {
    "get ": "/heroes /parties /invites/ID",
    "post ": "/heroes /heroes/random /heroes/from-text /heroes/import /shared/ID/copy /parties",
    "delete ": f"{HERO} {PARTY}",
    f"get {HERO}/": "export.json export.html export.md export.txt report.md history fight portrait",
    f"put {HERO}/": "portrait",
    f"post {HERO}/": "duplicate odds/check odds/save odds/attack odds/fight",
    f"post {HERO}/do/": (
        "begin_play level_up roll_check roll_save roll_attack fight_round shelve add_item "
        "cast roll_last_saves give_success end_story"
    ),
    "post /invites/ID/": "bring build",
    f"get {MEMBER}/": "portrait",
    f"post {MEMBER}/do/": (
        "consent widen_consent decline_call adopt_rules leave remove withdraw_call "
        f"clear_condition {GIFTS}"
    ),
    f"post {PARTY}/everyone/do/": GIFTS,
    f"post {PARTY}/do/": (
        "rename change_house_rules replace_invite roll_dice call_for_save add_foes discard_foes "
        "rename_hidden_foes show_foes reveal_foes foes_attack check_morale end_fight"
    ),
}
# Fields of the body, and parameters. A dot leads into a field.
TAKES = {
    "get /heroes": "shelf",
    f"get {HERO}/report.md": "session mechanics",
    f"get {HERO}/export.html": "growth reports mechanics",
    f"get {HERO}/history": "before",
    f"post {HERO}/do/ask_oracle": "question likelihood",
    f"post {HERO}/odds/check": "picks.part every_roll",
    f"post {HERO}/do/roll_check": "picks.part every_roll faces Idempotency-Key",
    f"post {HERO}/do/roll_save": "dc",
    f"post {HERO}/do/add_condition": "negative",
    "post /invites/ID/bring": "hero_id",
}
SHARED_FIELDS = {
    "edit_text edit_notes edit_entry edit_session rename_scene": "text was",
    "undo redo": "target target_key",
    WITH_AMOUNTS: "amount",
    "roll_dice roll_item lose_hp gain_hp": "table",
}
GIVES = {
    "get /heroes": "heroes.id heroes.name heroes.in_play",
    f"get {HERO}": (
        "hero.traits.id hero.traits.name hero.last_saves hero.pools.current hero.pools.debt"
    ),
    f"get {HERO}/history": "next_before entries.number",
    f"post {HERO}/odds/check": "odds.percent",
    f"post {HERO}/do/roll_check": (
        "sheet.name sheet.hero.hp entry.summary entry.detail entry.topic entry.rolls.faces "
        "entry.rolls.working entry.rolls.outcome entry.rolls.sides entry.rolls.mixed_sides"
    ),
    f"get {PARTY}": "log events fight members.id members.call.dc",
    f"post {PARTY}/everyone/do/change_xp": "outcome",
}


@pytest.fixture
def spec(newcomer):
    return newcomer.get("/api/v1/openapi.json").json()


@pytest.fixture
def operations(spec):
    return {
        f"{method} {re.sub('{.*?}', 'ID', address.removeprefix('/api/v1'))}": operation
        for address, methods in spec["paths"].items()
        for method, operation in methods.items()
    }


def fields(part, spec):
    """The dotted names of all the fields in this part of the spec."""
    if isinstance(part, list):
        return {name for each in part for name in fields(each, spec)}
    if not isinstance(part, dict):
        return set()
    if "$ref" in part:
        return fields(spec["components"]["schemas"][part["$ref"].rpartition("/")[2]], spec)
    if "properties" not in part:
        return fields(list(part.values()), spec)
    own = part["properties"]
    return {*own} | {f"{name}.{inner}" for name in own for inner in fields(own[name], spec)}


def test_the_addresses_and_verbs(operations):
    shown = {start + end for start, ends in ADDRESSES.items() for end in ends.split()}
    assert shown - operations.keys() == set()


def test_the_fields_of_requests(spec, operations):
    shared = [
        (f"post {HERO}/do/{verb}", names)
        for verbs, names in SHARED_FIELDS.items()
        for verb in verbs.split()
    ]
    for request, names in [*TAKES.items(), *shared]:
        operation = operations[request]
        parameters = {parameter["name"] for parameter in operation["parameters"]}
        assert {*names.split()} <= parameters | fields(operation.get("requestBody"), spec), request


def test_the_fields_of_answers(spec, operations):
    for request, names in GIVES.items():
        assert {*names.split()} <= fields(operations[request]["responses"]["200"], spec), request


def test_the_manual_shows_no_verb_or_field_that_is_missing_above():
    tested = re.findall(r"\w+", str([ADDRESSES, TAKES, SHARED_FIELDS, GIVES]))
    shown = re.findall(r"`([a-z]+(?:_[a-z]+)+)`", MANUAL.partition("## Errors")[0])
    assert {*shown} - {*tested} == set()
