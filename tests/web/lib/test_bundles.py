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


def test_every_style_is_listed(settings):
    folder = settings.STATICFILES_DIRS[0] / "css/site"
    listed = (folder / "main.css").read_text()
    unlisted = [path.name for path in folder.glob("*.css") if f'"{path.name}"' not in listed]
    assert unlisted == ["main.css"]
