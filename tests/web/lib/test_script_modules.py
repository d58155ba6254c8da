"""The joiner refuses what a browser would refuse of the modules themselves."""

import pytest

from traitsheet.lib.script_modules import join_modules


def joined(folder, **modules):
    for name, text in modules.items():
        (folder / f"{name}.js").write_text(text + "\n")
    return join_modules(folder / "main.js")


def test_a_module_comes_once_and_before_those_that_import_it(tmp_path):
    script = joined(
        tmp_path,
        main='import { twice } from "./maths.js";\nimport "./page.js";\nMAIN();',
        page='import { twice } from "./maths.js";\nPAGE();',
        maths="export const twice = MATHS();",
        unused="UNUSED();",
    )
    assert script.index("MATHS") < script.index("PAGE") < script.index("MAIN")
    assert script.count("MATHS") == 1 and "UNUSED" not in script


@pytest.mark.parametrize(
    ("main", "other", "message"),
    [
        ('import { hidden } from "./other.js";', "const hidden = 1;", "does not export"),
        ('import "./other.js";', 'import "./main.js";', "cycle"),
        ('import * as all from "./other.js";', "", "cannot be joined"),
        ('import "./other.js";', "export let count = 0;", "cannot be joined"),
    ],
)
def test_what_cannot_be_joined_is_an_error(tmp_path, main, other, message):
    with pytest.raises(ValueError, match=message):
        joined(tmp_path, main=main, other=other)
