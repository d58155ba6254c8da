"""mypy cannot see into templates, so these check the names that they use."""

import pytest
from django.template import engines
from jinja2 import nodes

from traitsheet.lib import template_rules
from traitsheet.site import rulebook_figures

JINJA = engines["jinja2"].env
TREES = {
    name: JINJA.parse(JINJA.loader.get_source(JINJA, name)[0]) for name in JINJA.list_templates()
}


def asked_of(variable, tree):
    """The attributes that a template reads. Any other use of the variable would hide some."""
    asked = [
        node.attr
        for node in tree.find_all(nodes.Getattr)
        if isinstance(node.node, nodes.Name) and node.node.name == variable
    ]
    assert len(asked) == sum(node.name == variable for node in tree.find_all(nodes.Name))
    return set(asked)


@pytest.mark.parametrize(
    ("variable", "surface"), [("game", template_rules), ("rulebook", rulebook_figures)]
)
def test_templates_use_each_name_of_the_rules_that_is_offered_and_no_other(variable, surface):
    used = set().union(*(asked_of(variable, tree) for tree in TREES.values()))
    assert used == set(surface.__all__)


def test_no_template_reaches_into_the_rules_themselves():
    assert [name for name, tree in TREES.items() if asked_of("rules", tree)] == []


def test_each_macro_that_a_template_imports_exists():
    wanted = []
    for tree in TREES.values():
        wanted += [(i.template, asked_of(i.target, tree)) for i in tree.find_all(nodes.Import)]
        wanted += [(i.template, set(i.names)) for i in tree.find_all(nodes.FromImport)]
    assert wanted
    for source, macros in wanted:
        assert macros <= set(vars(JINJA.get_template(source.value).module)), source.value
