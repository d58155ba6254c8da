"""Values that a player fills in, where a form sends everything as text."""

from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from pydantic import model_validator

from rules.base.values import MINUS, Value


class Typed(Value):
    """Outside free text, a blank means "not given" and either minus sign will do."""

    @model_validator(mode="before")
    @classmethod
    def _read_form_text(cls, given: Any) -> Any:
        if not isinstance(given, Mapping):
            return given
        values = dict(given)
        for field, value in given.items():
            if field not in cls.model_fields or not isinstance(value, str):
                continue
            accepted = _accepted(cls, field)
            if str in accepted:
                continue
            if text := value.strip().replace(MINUS, "-"):
                choices = {str(choice): choice for choice in accepted if isinstance(choice, int)}
                values[field] = choices.get(text, text)
            elif NoneType in accepted:
                values[field] = None
            else:
                del values[field]
        return values


@cache
def _accepted(model: type[Value], field: str) -> tuple[object, ...]:
    """The types and the literal choices that a field takes."""
    return tuple(_leaves(model.model_fields[field].annotation))


def _leaves(annotation: object) -> Iterator[object]:
    if get_origin(annotation) is None:
        yield annotation
    elif get_origin(annotation) is Literal:
        yield from get_args(annotation)
    else:
        for argument in get_args(annotation):
            yield from _leaves(argument)
