from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.db import IntegrityError, connection, transaction

from rules.hero import Hero
from tests.web.visitors import everything_stored, forget_heroes, words
from traitsheet.characters import rows
from traitsheet.characters.models import Character, Condition, Entry, Level, Trait


def play_a_while(sheet):
    """Yields after each of a run of changes that touches every table."""
    wiry, dread = sheet.trait("wiry").id, sheet.trait("dreads closed spaces").id
    for verb, fields in [
        ("add_condition", {"line": "behind cover +2 [ac]"}),
        ("mark_trait", {"trait": wiry, "mark": "attack"}),
        ("move_trait", {"trait": dread, "direction": "up"}),
        ("level_up", {"level": 2, "points.0.new": "swims", "points.0.reason": "the weir"}),
        ("spend_point", {"two_weapons": "on", "reason": "drill"}),
        ("story_change", {"change": "lose", "trait": wiry, "reason": "fever"}),
        ("change_house_rules", {"preset": "generous"}),
        ("edit_text", {"field": "description", "text": "Tall.\n\nQuiet."}),
        ("change_xp", {"amount": 3}),
        ("go_back_level", {"level": 2}),
    ]:
        sheet.do(verb, **fields)
        yield


def test_the_tables_give_back_the_hero_that_was_saved(sheet):
    for _ in play_a_while(sheet):
        saved = rows.load(sheet.character)
        assert sheet.hero == saved and sheet.hero is not saved


def test_undo_steps_back_through_every_change_and_redo_forward(sheet):
    heroes = [sheet.hero, *(sheet.hero for _ in play_a_while(sheet))]
    for earlier in reversed(heroes[:-1]):
        sheet.do("undo")
        assert sheet.hero == earlier.replace(next_id=heroes[-1].next_id)
    for later in heroes[1:]:
        sheet.do("redo")
        assert sheet.hero == later.replace(next_id=heroes[-1].next_id)
    assert "nothing to redo" in sheet.refusal("redo")


def test_undo_goes_back_to_the_draft_and_no_further(sheet, draft):
    assert sheet.do("undo")["Hero-Phase"] == "draft"
    assert sheet.hero == draft.hero.replace(next_id=sheet.hero.next_id)
    assert sheet.history == ["Read a pasted hero", "Began play", "Undid: Began play"]
    assert "nothing to undo" in sheet.refusal("undo")


def test_undo_refuses_if_something_newer_has_happened(sheet):
    seen = sheet.do("lose_hp", amount=3)["Hero-Version"]
    sheet.do("change_xp", amount=1)
    assert "“Gained 1 XP”" in sheet.refusal("undo", target=seen)


def test_a_new_change_ends_redo(sheet):
    sheet.do("lose_hp", amount=3)
    sheet.do("undo")
    sheet.do("lose_hp", amount=1)
    assert "nothing to redo" in sheet.refusal("redo")


def test_a_repeated_key_gets_the_first_outcome_and_changes_nothing(sheet):
    first = {}
    for verb, fields in [("lose_hp", {"amount": 3}), ("undo", {}), ("redo", {})]:
        first[verb] = fields, sheet.do(verb, key=verb, **fields).text
    before = everything_stored()
    for verb, (fields, answer) in first.items():
        assert sheet.do(verb, key=verb, **fields).text == answer
    assert everything_stored() == before


def test_an_action_that_changes_nothing_leaves_no_entry(sheet):
    before = everything_stored()
    sheet.do("choose_fray", fray="thief")
    Character.objects.update(receipts=[])
    assert everything_stored() == before


def test_edits_of_one_text_are_one_entry_and_one_undo(draft):
    draft.do("edit_text", was="Mara Voss", text="M", key="first")
    draft.do("edit_text", was="M", text="Mi")
    draft.do("edit_text", was="Mi", text="Mira")
    draft.do("edit_text", was="Mara Voss", text="M", key="first")
    assert draft.history[1:] == ["Named the hero “Mira”"]
    draft.do("undo")
    assert draft.hero.name == "Mara Voss"


def test_edits_do_not_fold_across_another_change(draft):
    draft.do("edit_text", was="Mara Voss", text="Mira")
    draft.do("add_trait", line="swims")
    draft.do("edit_text", was="Mira", text="Moira")
    draft.do("undo")
    assert draft.hero.name == "Mira" and draft.trait("swims")


@pytest.mark.parametrize(
    ("verb", "fields"), [("edit_text", {"field": "description"}), ("edit_notes", {})]
)
def test_a_clash_keeps_the_saved_text_and_sends_it_back(draft, verb, fields):
    draft.do(verb, was="", text='From the "phone"', **fields)
    before = everything_stored()
    response = draft.attempt(verb, was="", text="From the sheet", **fields)
    assert response.status_code == 409
    assert 'data-saved="From the &#34;phone&#34;"' in response.text
    assert everything_stored() == before


def test_notes_sharing_and_the_shelf_are_outside_the_history(sheet):
    before = sheet.history
    sheet.do("edit_notes", text="A secret")
    sheet.share()
    sheet.move("retire")
    assert sheet.history == before
    sheet.do("undo")
    assert sheet.character.notes == "A secret"


def test_milestones_keep_the_whole_hero(sheet):
    sheet.level_up("wiry")
    assert Hero.model_validate(Entry.objects.get(verb="level_up").snapshot) == sheet.hero


def test_an_illegal_draft_cannot_begin_play(draft):
    draft.do("add_trait", line="strong +4")
    assert "over the cap" in draft.refusal("begin_play")


def test_a_fault_halfway_through_saving_leaves_nothing_behind(sheet):
    def fail_at_the_history(execute, sql, *rest):
        if sql.startswith('INSERT INTO "characters_entry"'):
            raise RuntimeError("the disk is full")
        return execute(sql, *rest)

    before = everything_stored()
    with connection.execute_wrapper(fail_at_the_history), pytest.raises(RuntimeError):
        sheet.attempt("add_condition", line="chilled -1")
    assert everything_stored() == before
    assert "8 → 7 HP" in words(sheet.do("lose_hp", amount=1).text)
    assert not sheet.hero.conditions


def test_a_hero_that_changes_while_it_is_read_is_read_again(sheet):
    stale = sheet.character
    sheet.level_up("wiry")
    forget_heroes()
    assert rows.load(stale) == sheet.hero


@pytest.mark.parametrize(
    ("table", "values"),
    [
        (Character, {"hp": -1}),
        (Character, {"bank": -1}),
        (Character, {"shelf": "attic"}),
        (Trait, {"positive": 100}),
        (Trait, {"negative": 1}),
        (Trait, {"kind": "archetype"}),
        (Trait, {"attack": True}),
        (Trait, {"part_id": 1}),
        (Condition, {"value": -100}),
        (Level, {"hp": 0}),
        (Level, {"number": 1}),
        (Entry, {"key": "twice"}),
        (Entry, {"number": 1}),
    ],
)
def test_the_database_refuses_an_impossible_hero(sheet, table, values):
    sheet.do("add_condition", line="chilled -1")
    sheet.level_up()
    with pytest.raises(IntegrityError), transaction.atomic():
        table.objects.update(**values)


def all_at_once(visitor, path, forms):
    def send(tab, fields):
        try:
            return tab.send(path, **fields)
        finally:
            connection.close()

    tabs = [deepcopy(visitor) for _ in forms]
    with ThreadPoolExecutor(8) as pool:
        return list(pool.map(send, tabs, forms))


@pytest.mark.django_db(transaction=True)
def test_writers_at_the_same_moment_lose_nothing_and_repeat_nothing(owner, sheet):
    forms = [{"amount": 1, "key": f"tap-{number // 2}"} for number in range(24)]
    answers = all_at_once(owner, f"{sheet.url}do/change_xp/", forms)
    assert {answer.status_code for answer in answers} == {200}
    assert sheet.hero.xp == 12


@pytest.mark.django_db(transaction=True)
def test_a_newcomers_clicks_at_the_same_moment_make_one_hero(newcomer):
    answers = all_at_once(newcomer, "/heroes/new/", [{"key": "click"}] * 6)
    assert {answer.url for answer in answers} == {f"/heroes/{Character.objects.get().id}/"}


def test_undo_brings_back_a_text_that_was_wiped_or_had_stood_a_while(draft):
    draft.do("edit_text", field="description", was="", text="Tall")
    draft.character.entries.update(at="2020-01-01T00:00Z")
    draft.do("edit_text", field="description", was="Tall", text="Short")
    draft.do("edit_text", field="description", was="Short", text="")
    for earlier in ("Short", "Tall"):
        draft.do("undo")
        assert draft.hero.description == earlier


def test_an_edit_that_comes_back_to_where_it_began_leaves_nothing_to_undo(draft):
    draft.do("edit_text", was="Mara Voss", text="Mara")
    draft.do("edit_text", was="Mara", text="Mara Voss")
    assert "nothing to undo" in draft.refusal("undo")


def test_a_stale_tap_cannot_land_on_a_part_made_after_an_undo(sheet):
    sheet.do("add_condition", line="poisoned -1")
    poisoned = sheet.hero.conditions[0].id
    sheet.do("undo")
    sheet.do("add_condition", line="blessed +2")
    assert "no longer on the sheet" in sheet.refusal("clear_condition", condition=poisoned)


@pytest.mark.parametrize("target", ["", "abc"])
def test_undo_with_a_target_that_names_nothing_is_refused(sheet, target):
    why = "must be a whole number" if target == "abc" else "Something newer"
    assert why in sheet.refusal("undo", target=target)
