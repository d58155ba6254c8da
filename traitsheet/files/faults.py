"""Refusals that name a field of a file by its path, as in `hero.traits[2].positive`."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from rules.refusals import Refusal, complaint

Path = tuple[str | int, ...]

_LONGEST_STEP = 40
_WRONG_TYPE = {
    "int_type": "must be a whole number",
    "string_type": "must be text",
    "bool_type": "must be true or false",
    "bool_parsing": "must be true or false",
    "tuple_type": "must be a list",
    "list_type": "must be a list",
    "dict_type": "must be an object",
    "model_type": "must be an object",
}


def fault(path: Path, words: str) -> Refusal:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step[:_LONGEST_STEP]}" for step in path)
    # A field's name comes from the file, and may hold characters that a page cannot show.
    name = "".join(steps).removeprefix(".").encode(errors="replace").decode().replace("\0", "?")
    return Refusal(f"The field {name} {words.removesuffix('.')}.")


@contextmanager
def naming_faults(*path: str | int) -> Iterator[None]:
    try:
        yield
    except ValidationError as invalid:
        error = invalid.errors()[0]
        if error["loc"][-1:] == ("at",) and error["type"] not in ("missing", "extra_forbidden"):
            words = "must be a time from 1970 on, with its zone, such as 2026-03-14T19:30:00Z"
        else:
            words = _WRONG_TYPE.get(error["type"]) or complaint(error)
        raise fault((*path, *error["loc"]), words) from invalid
