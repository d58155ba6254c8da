"""Values that a player fills in, where a form sends everything as text."""

from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType
from typing import Any, Literal, NewType, get_args, get_origin

from pydantic import ValidationInfo, field_validator, model_validator
from pydantic_core import PydanticCustomError

from rules.base.numbers import NotANumber, read_whole_number
from rules.base.values import MINUS, Value

# Dice in place of a number. A field that takes them reads its own text.
Expression = NewType("Expression", str)


def unreadable(complaint: str) -> PydanticCustomError:
    """The complaint ends a sentence that begins with the field's name."""
    return PydanticCustomError("unreadable", "{complaint}", {"complaint": complaint})


class Typed(Value):
    """Outside free text, a blank means "not given" and a number is read as people type it."""

    @classmethod
    def takes_dice(cls, field: str) -> bool:
        return Expression in _accepted(cls, field)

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
            if text := value.strip():
                values[field] = text
            elif NoneType in accepted:
                values[field] = None
            else:
                del values[field]
        return values

    @field_validator("*", mode="before")
    @classmethod
    def _read_number(cls, given: Any, info: ValidationInfo) -> Any:
        if not isinstance(given, str):
            return given
        accepted = _accepted(cls, info.field_name)
        if str in accepted or Expression in accepted:
            return given
        if not any(kind in (int, float) or isinstance(kind, int) for kind in accepted):
            return given
        try:
            return read_whole_number(given)
        except NotANumber as why:
            if int in accepted:
                raise unreadable(why.complaint) from why
            return given.replace(MINUS, "-")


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
