"""From the flat fields of a form to the nested values of an action.

`points.0.reason` nests, and numbered steps make a list. `picks[]` is a list. A name that ends
in `*` holds a query string, so that one option of a menu can set several values.
"""

from collections.abc import Iterator
from typing import Any, TypeVar
from urllib.parse import parse_qsl

from django.http import QueryDict

from rules.actions import Action
from rules.base.values import Value
from rules.catalogue import ACTIONS, parse_action
from rules.refusals import Refusal, refusing_invalid
from traitsheet.lib.numerals import whole_number

# What the outbox and Django send beside the action's own values.
_ENVELOPE = {
    "key",
    "panels",
    "preview",
    "view",
    "phase",
    "faces",
    "like_dice_together",
    "roll_the_rest",
    "offline",
    "csrfmiddlewaretoken",
}
_DEEPEST = 4
_MOST_VALUES = 10_000
_Flat = TypeVar("_Flat", bound=Value)


def action_from(verb: str, form: QueryDict) -> Action:
    """An empty field means its default; if that is None, it is sent as a deliberate None."""
    fields = ACTIONS[verb].model_fields if verb in ACTIONS else {}
    emptied = {name: None for name in form if name in fields and fields[name].default is None}
    return parse_action(verb, emptied | nested(form))


def flat_from(kind: type[_Flat], form: QueryDict) -> _Flat:
    """For a value with no nesting. An empty text stays empty, and unknown fields are ignored."""
    with refusing_invalid():
        return kind.model_validate({name: form[name] for name in kind.model_fields if name in form})


def own_faces(form: QueryDict) -> list[int] | None:
    """The player's own dice so far, or None if the server is to roll."""
    if "faces" not in form:
        return None
    faces = [whole_number(face) for face in form.get("faces", "").replace(",", " ").split()]
    if None in faces:
        raise Refusal("Type the number that each die shows.")
    return [face for face in faces if face is not None]


def nested(form: QueryDict) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for count, (name, value) in enumerate(_pairs(form)):
        if count == _MOST_VALUES:
            raise Refusal(f"A form can hold at most {_MOST_VALUES:,} values.")
        *steps, last = name.removesuffix("[]").split(".", _DEEPEST)
        try:
            branch = tree
            for step in steps:
                branch = branch.setdefault(step, {})
            if name.endswith("[]"):
                branch.setdefault(last, []).append(value)
            else:
                branch[last] = value
        except (AttributeError, TypeError):
            raise Refusal(f"The field “{name[:40]}” does not fit with the others.") from None
    return {name: _with_lists(branch) for name, branch in tree.items()}


def _pairs(form: QueryDict) -> Iterator[tuple[str, str]]:
    for name, values in form.lists():
        for value in values:
            if name.endswith("*"):
                yield from ((name[:-1] + inner, part) for inner, part in parse_qsl(value))
            elif value != "" and name not in _ENVELOPE:
                yield name, value


def _with_lists(branch: Any) -> Any:
    if not isinstance(branch, dict):
        return branch
    if all(step.isdecimal() for step in branch):
        # By length first, which is numeric order without converting a huge number.
        return [_with_lists(branch[step]) for step in sorted(branch, key=lambda s: (len(s), s))]
    return {step: _with_lists(twig) for step, twig in branch.items()}
