"""An amount that may be a number, a sum or dice: `5`, `5+3`, `3d6x10`."""

from typing import Annotated, Any, NamedTuple

from pydantic import Field, PlainValidator, TypeAdapter, WithJsonSchema

from rules.base import limits
from rules.base.numbers import NotANumber, UnclearNumber, read_whole_number
from rules.base.typed import Expression, unreadable
from rules.dice.damage import roll_damage
from rules.dice.expressions import NotDice, read_sum
from rules.dice.sources import Dice
from rules.dice.throws import Roll, roll_total
from rules.refusals import Refusal


def _read(text: str) -> int | Expression:
    """What has no dice is worked out at once."""
    try:
        try:
            return read_whole_number(text)
        except UnclearNumber:
            raise
        except NotANumber:
            throw = read_sum(text)
    except NotANumber as why:
        raise unreadable(why.complaint) from why
    except NotDice as why:
        raise unreadable("must be a whole number, a sum or dice, such as 5+3 or 2d6") from why
    except Refusal as why:
        raise unreadable(f"cannot be rolled. {str(why).removesuffix('.')}") from why
    if not throw.groups:
        return throw.plus * throw.times
    if abs(throw.plus) > limits.COUNT:
        raise unreadable(f"cannot add or take away more than {limits.COUNT:,}")
    return Expression(text.strip())


def _from(least: int) -> tuple[PlainValidator, WithJsonSchema]:
    whole = TypeAdapter[int](Annotated[int, Field(ge=least, le=limits.COUNT)])

    def validate(given: Any) -> int | Expression:
        read = _read(given) if isinstance(given, str) else given
        return Expression(read) if isinstance(read, str) else whole.validate_python(read)

    return PlainValidator(validate), WithJsonSchema(
        whole.json_schema()
        | {"type": ["integer", "string"], "description": "As text, a sum or dice: `2d6+1`."}
    )


Amount = Annotated[int | Expression, *_from(1)]
AmountOrNothing = Annotated[int | Expression, *_from(0)]


class Settled(NamedTuple):
    """An amount as a number, with the roll that it took, if any."""

    total: int
    rolls: tuple[Roll, ...] = ()


def settle(amount: int | str, dice: Dice, purpose: str, *, table: bool = False) -> Settled:
    """Dice never come to less than 0. With `table`, they are read on the damage table."""
    if isinstance(amount, int):
        return Settled(amount)
    throw = read_sum(amount)
    label = f"{purpose} ({throw})"
    total, roll = roll_damage(dice, throw, label) if table else roll_total(dice, throw, purpose)
    return Settled(max(0, total), (roll.replace(label=label),))
