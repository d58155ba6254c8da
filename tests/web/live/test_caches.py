"""What a server remembers must never show: its answers equal those of a server just started."""

import gc
from functools import cache

import pytest
from cachetools import Cache
from django.db import transaction
from jinja2 import Template

from rules.base import limits
from tests.web.visitors import Visitor, panels_of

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


def every_cache():
    """A function to empty each cache. They are found in memory, so that a new one is too."""
    of_functools = type(cache(len))
    return [
        found.clear if issubclass(type(found), Cache) else found.cache_clear
        for found in gc.get_objects()
        if issubclass(type(found), Cache)
        or (type(found) is of_functools and is_for_pages(found.__module__ or ""))
    ]


def is_for_pages(module):
    # The commands' one cache holds a lock open.
    return module.startswith(("rules.", "traitsheet.")) and ".commands." not in module


@pytest.mark.parametrize(("hero", "steps"), [("sheet", IN_PLAY), ("draft", IN_A_DRAFT)])
def test_remembered_panels_equal_fresh_ones(request, owner, hero, steps):
    sheet, viewer = request.getfixturevalue(hero), Visitor()
    link = sheet.share()
    sheet.do("show_on_link", extra="log", on="true")
    pages = [(who, at, panels_of(who.read(at))) for who, at in ((owner, sheet.url), (viewer, link))]

    def drawn():
        return [who.read(f"{at}panels/", panels=shown) for who, at, shown in pages]

    # The warm server plays the whole game first, so that nothing empties its caches.
    played = []
    for verb, values in with_afterthoughts(sheet, steps):
        sheet.do(verb, **values)
        played.append((verb, drawn(), transaction.savepoint()))

    caches = every_cache()
    for verb, remembered, moment in reversed(played):
        transaction.savepoint_rollback(moment)
        for (who, at, shown), answer in zip(pages, remembered, strict=True):
            for empty in caches:
                empty()
            assert who.read(f"{at}panels/", panels=shown) == answer, verb


@pytest.fixture
def drawn(monkeypatch):
    """The names of the templates that are drawn from now on."""
    names, render = [], Template.render

    def noting(template, *context, **named):
        names.append(template.name)
        return render(template, *context, **named)

    monkeypatch.setattr(Template, "render", noting)
    return names


def test_a_step_on_the_longest_sheet_draws_one_row(owner, draft, drawn):
    for number in range(limits.TRAITS - 20):
        draft.do("add_trait", line=f"knows the ferry trick number {number} +1")
    shown = panels_of(owner.read(draft.url))
    drawn.clear()
    draft.do("step_trait", trait=draft.hero.traits[-1].id, by=1, panels=shown)
    assert drawn.count("sheet/includes/draft_row.html") == 1


def test_lost_hp_does_not_draw_a_viewers_whole_sheet(sheet, drawn):
    viewer, link = Visitor(), sheet.share()
    shown = panels_of(viewer.read(link))
    sheet.do("lose_hp", amount=1)
    drawn.clear()
    viewer.read(f"{link}panels/", panels=shown)
    assert drawn == ["sharing/panels/vitals.html"]
