"""A cached drawing is what the template would give without the cache."""

from types import SimpleNamespace

import pytest
from django.template import engines
from markupsafe import Markup

from rules.hero import Hero
from traitsheet.live.render_cache import draw

VALUES = [
    *(False, 0, True, 1, 1.0, None, "", "<b>", Markup("<b>"), (), (1,), (True,), [1], [], {"a": 1}),
    *(Hero(), Hero(name="Mara"), Hero(name="Mara", xp=1), SimpleNamespace(name=1)),
    SimpleNamespace(name=True),
]
USES = [
    *("x", "x ~ ''", "[x]", "'{}'.format(x)", "x.name", "x['a']", "x|list", "x|length", "x + 1"),
    *("1 if x else 2", "x == 1", "x == y", "y == x", "x != y", "x == hero", "x in [y]", "1 in x"),
    *("x is none", "x is true", "x is string", "x is number", "x is mapping", "x is iterable"),
    *("x.name is defined", "x|int", "x|default('no', true)", "kind_of(x)", "x is sameas y"),
]


def template(source, **more):
    return engines["jinja2"].env.from_string(source, more)


def outcome(render, *arguments):
    try:
        return render(*arguments)
    except Exception as error:
        return type(error)


@pytest.mark.parametrize("use", USES)
def test_any_use_of_any_value_is_as_without_the_cache(use):
    drawn = template(f"{{{{ {use} }}}}", hero=Hero(), kind_of=lambda x: isinstance(x, Hero))
    for value in VALUES:
        for other in (value, value, Hero(name="Mara")):
            context = {"x": value, "y": other}
            assert outcome(draw, drawn, context, "kept") == outcome(draw, drawn, context), context


def test_a_context_with_other_names_is_drawn_again():
    drawn = template("{{ hero.name if hero is defined else 'nobody' }}")
    contexts = [{}, {"hero": Hero(name="Mara")}, {"other": Hero()}]
    assert [draw(drawn, c, "kept").html for c in contexts] == ["nobody", "Mara", "nobody"]


def test_a_change_inside_a_mutable_value_shows():
    drawn, names = template("{{ names|join }}"), ["a"]
    assert draw(drawn, {"names": names}, "kept").html == "a"
    names.append("b")
    assert draw(drawn, {"names": names}, "kept").html == "ab"


@pytest.mark.parametrize("use", ["one_shot_key()", "range(10 ** 18)|random"])
def test_what_differs_at_each_call_is_never_frozen(use):
    drawn = template(f"{{{{ {use} }}}}")
    assert draw(drawn, {}, "kept") != draw(drawn, {}, "kept")


def test_a_drawing_is_reused_until_what_it_read_changes():
    drawn = template("{{ hero.name }}")
    first = draw(drawn, {"hero": Hero(name="Mara")}, "kept")
    assert draw(drawn, {"hero": Hero(name="Mara", xp=3)}, "kept") is first
    assert draw(drawn, {"hero": Hero(name="Tam")}, "kept").html == "Tam"


@pytest.fixture
def with_row(monkeypatch):
    """Makes a panel that hands its `x` and `y` to a cached include."""

    def panel(row, **more):
        rows = {"row": template(row, **more)}
        monkeypatch.setattr(engines["jinja2"].env, "get_template", rows.get)
        return template("{{ include_cached('row', x=x, y=y) }}")

    return panel


@pytest.mark.parametrize("use", USES)
def test_any_use_in_an_include_is_as_without_the_cache(with_row, use):
    drawn = with_row(f"{{{{ {use} }}}}", hero=Hero(), kind_of=lambda x: isinstance(x, Hero))
    for value in (value for value in VALUES if not isinstance(value, list | dict)):
        for other in (value, value, Hero(name="Mara")):
            context = {"x": value, "y": other}
            assert outcome(draw, drawn, context, "kept") == outcome(draw, drawn, context), context


def test_an_include_is_drawn_again_only_for_what_it_read(with_row):
    drawings = []
    with_row("{{ note(x.name) if x }}", note=lambda name: drawings.append(name) or name)
    heroes = [Hero(name="Mara"), Hero(name="Mara", xp=1), Hero(name="Tam", xp=1)]
    panel = template("{{ x.xp }} {{ include_cached('row', x=x) }}")
    assert [draw(panel, {"x": hero}, "kept").html for hero in heroes] == [
        "0 Mara",
        "1 Mara",
        "1 Tam",
    ]
    assert drawings == ["Mara", "Tam"]


def test_a_panel_follows_what_its_remembered_include_read(with_row):
    with_row("{{ x.name }}")
    panel = template("{{ x.xp }} {{ include_cached('row', x=x) }}")
    for name, xp in (("Mara", 0), ("Mara", 1), ("Tam", 1)):
        assert draw(panel, {"x": Hero(name=name, xp=xp)}, "kept").html == f"{xp} {name}"


def test_a_key_in_an_include_is_never_frozen(with_row):
    drawn, context = with_row("{{ one_shot_key() }}"), {"x": 1, "y": 2}
    assert draw(drawn, context, "kept") != draw(drawn, context, "kept")


def test_an_include_refuses_a_value_that_could_change(with_row):
    with pytest.raises(TypeError, match="unhashable"):
        draw(with_row("{{ x }}"), {"x": [], "y": 2}, "kept")
