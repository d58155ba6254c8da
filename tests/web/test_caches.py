"""What a server remembers must never show: its answers equal those of a server just started."""

import random

import pytest

from tests.web.visitors import Visitor, forget_heroes, panels_of
from traitsheet import drawings, jinja

IN_PLAY = [
    ("lose_hp", {"amount": 3}),
    ("gain_hp", {"amount": 2}),
    ("change_xp", {"amount": 1}),
    ("roll_check", {"picks.0.part": 2}),
    ("add_condition", {"line": "winded -2 [ac]"}),
    ("add_light", {}),
    ("find_rations", {"count": 3}),
    ("next_turn", {}),
    ("next_day", {}),
    ("spend_point", {"new": "swims well +1", "reason": "practice"}),
    ("start_session", {}),
    ("end_session", {}),
    ("write_entry", {"text": "We crossed the *ford*."}),
    ("edit_notes", {"text": "a secret"}),
]
IN_A_DRAFT = [
    ("step_trait", {"trait": 2, "by": 1}),
    ("step_trait", {"trait": 3, "by": -1}),
    ("move_trait", {"trait": 3, "direction": "up"}),
    ("add_trait", {"line": "stubborn +1 [hp]"}),
    ("fill_in", {}),
]


def steps_for(sheet, turn):
    character = sheet.character
    return [
        *[("undo", {})] * 4,
        ("redo", {}),
        ("edit_text", {"field": "name", "was": character.name, "text": f"Mara {turn}"}),
        ("mark_deed", {"entry": character.version, "on": "true"}),
    ]


@pytest.mark.parametrize(("hero", "steps"), [("sheet", IN_PLAY), ("draft", IN_A_DRAFT)])
def test_remembered_panels_equal_fresh_ones(request, owner, hero, steps):
    sheet, viewer = request.getfixturevalue(hero), Visitor()
    link = sheet.share()
    sheet.do("show_on_link", extra="log", on="true")
    pages = [(who, at, panels_of(who.read(at))) for who, at in ((owner, sheet.url), (viewer, link))]

    def drawn():
        return [who.read(f"{at}panels/", panels=shown) for who, at, shown in pages]

    chance, accepted = random.Random(3), set()
    verb = ""
    for turn in range(90):
        redoing = verb == "undo" and chance.random() < 0.5
        verb, values = ("redo", {}) if redoing else chance.choice(steps + steps_for(sheet, turn))
        if sheet.attempt(verb, **values).status_code == 200:
            accepted.add(verb)
        remembered = drawn()
        forget_heroes()
        drawings._drawn.clear()
        jinja._kept_rows.clear()
        assert remembered == drawn(), verb
    assert accepted == {verb for verb, _ in steps + steps_for(sheet, 0)}
