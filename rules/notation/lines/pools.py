"""A pool as it is typed, such as `spells 3`, `luck 1/3` or `9: magic tokens`."""

import re
from typing import NamedTuple

from rules.base import limits
from rules.base.numbers import DIGITS, read_whole_number
from rules.hero import Pool
from rules.notation.phrases.quoting import literal, quote_unless_plain, seal
from rules.refusals import Refusal, refusing_invalid

_NO_REST = "[no rest]"
_SIZE = (
    rf"[(\[]?(?:(?P<current>[-−]?{DIGITS}) ?(?:/|of|out of) ?)?[x×+]?(?P<maximum>{DIGITS})[x×]?"
    r"(?: (?:uses?|left))?(?P<period>(?: ?/ ?| per | an? | each )[a-z]+(?: rest)?)?[)\]]?"
)
_SIZE_LAST = re.compile(rf"(?:(?<=[ :,=])|(?=[(\[])){_SIZE}\.?$", re.IGNORECASE)
_SIZE_FIRST = re.compile(rf"{_SIZE}(?: ?:| )", re.IGNORECASE)
_AND_MAXIMUM = re.compile(r"(?<=\d),? \(?max(?:imum)?[.:]? ?(\d++)\)?$", re.IGNORECASE)
_NAME_EDGES = re.compile(r"^[ :,=]*(?:[-–—] )?|(?: [-–—])?[ :,=]{0,3}$")
_LONGEST = 2 * limits.NAME_LENGTH + 50


class ReadPool(NamedTuple):
    """`remark` tells the player of a guess, if there was one."""

    pool: Pool
    remark: str = ""


def read_pool(line: str) -> ReadPool:
    """A name with its maximum, or with `current/maximum`, before or after it. Raises `Refusal`.

    >>> pool = read_pool("level 1 spells: 1 of 3").pool
    >>> pool.name, pool.current, pool.maximum
    ('level 1 spells', 1, 3)
    """
    if len(line := " ".join(line.split())) > _LONGEST:
        raise Refusal(f"A name can be at most {limits.NAME_LENGTH} characters long.")
    text = seal(line)
    refills = not text.lower().endswith(_NO_REST)
    text = text if refills else text[: -len(_NO_REST)].strip()
    text = _AND_MAXIMUM.sub(r"/\1", text)
    found = _SIZE_LAST.search(text) or _SIZE_FIRST.match(text)
    name = found and literal(_NAME_EDGES.sub("", text[: found.start()] + text[found.end() :]))
    if not found or not name:
        raise Refusal("Write a pool as its name and its maximum, such as spells 3.")
    maximum = read_whole_number(found["maximum"])
    left, remark = read_whole_number(found["current"] or found["maximum"]), ""
    if not maximum and not found["current"] and ":" in text:
        maximum, remark = 1, "It is empty and has no maximum, so the maximum was taken as 1."
    elif period := (found["period"] or "").lower():
        refills = refills and period.endswith(("day", "rest", "night"))
        remark = "Rest refills it." if refills else "Rest does not refill it: refill it by hand."
    with refusing_invalid():
        held = {"current": max(0, left), "debt": max(0, -left), "may_owe": left < 0}
        pool = Pool(id=0, name=name, maximum=maximum, rest_refills=refills, **held)
    return ReadPool(pool, remark)


def write_pool(pool: Pool) -> str:
    """A line that `read_pool` gives back with this pool's name, numbers and `rest_refills`."""
    line = f"{quote_unless_plain(pool.name)} {pool.left}/{pool.maximum}"
    return line if pool.rest_refills else f"{line} {_NO_REST}"
