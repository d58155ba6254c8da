"""A minified script means what its source meant."""

import pytest

from traitsheet.lib.bundles import minified


@pytest.mark.parametrize(
    "literal",
    [
        "`a,  ${b} ( c ) // d`",
        "`${f({ a: 1 })} , ${b}`",
        "`a \\` ,\n  b`",
        '"a , /* b */"',
        "/a , b/g",
    ],
)
def test_comments_go_and_literals_stay(literal):
    assert minified(f"// A `note.\nconst text = {literal};") == f"const text={literal};"


@pytest.mark.parametrize("literal", ["`${a ? `${b} , c` : d}`", "`${a} ${f({ b: `c , d` })}`"])
def test_a_template_literal_inside_another_is_refused(literal):
    with pytest.raises(ValueError, match="variable of its own"):
        minified(f"const text = {literal};")
