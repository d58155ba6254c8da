"""What a server remembers must never show: its answers equal those of a server just started."""

import pytest

from tests.web.visitors import Visitor, forget_heroes, panels_of
from traitsheet.live import render_cache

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


def with_afterthoughts(sheet, steps):
    """Each step, then the changes that rewrite lines already in the log."""
    for number, step in enumerate(steps):
        yield step
        if step[0] not in ("write_entry", "edit_notes"):
            yield from (("undo", {}), ("redo", {}))
        for name in (f"Mara {number}", f"Mara no. {number}"):
            yield "edit_text", {"field": "name", "was": sheet.character.name, "text": name}
        if number % 3 == 0:
            yield "mark_deed", {"entry": sheet.character.version, "on": "true"}


@pytest.mark.parametrize(("hero", "steps"), [("sheet", IN_PLAY), ("draft", IN_A_DRAFT)])
def test_remembered_panels_equal_fresh_ones(request, owner, hero, steps):
    sheet, viewer = request.getfixturevalue(hero), Visitor()
    link = sheet.share()
    sheet.do("show_on_link", extra="log", on="true")
    pages = [(who, at, panels_of(who.read(at))) for who, at in ((owner, sheet.url), (viewer, link))]

    def drawn():
        return [who.read(f"{at}panels/", panels=shown) for who, at, shown in pages]

    for verb, values in with_afterthoughts(sheet, steps):
        sheet.do(verb, **values)
        remembered = drawn()
        forget_heroes()
        render_cache._drawn.clear()
        assert remembered == drawn(), verb
