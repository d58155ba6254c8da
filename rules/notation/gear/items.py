"""Gear as it is typed, such as `enchanted blade d8 +2, 20 arrows, 15 gp`, and its writer."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rules.base import limits
from rules.base.numbers import COIN, DIGITS, MINUSES, read_whole_number
from rules.base.values import MINUS
from rules.notation.gear.item_details import (
    Details,
    has_stray_figure,
    only_describes,
    take_details,
    with_ac_bonus_marked,
    with_signs_closed,
)
from rules.notation.gear.usual_gear import CONTAINER, is_natural_weapon, is_no_weapon, usual
from rules.notation.phrases.quoting import literal, quote, seal, unseal
from rules.parts.items import COMMON_GEAR, Item
from rules.refusals import Refusal, refusing_invalid

_HANDS = 2
_WORST_AC = 9
_LONGEST = 4 * limits.NAME_LENGTH
# A comma inside brackets, or between the thousands of a number, parts nothing.
_PIECE = re.compile(
    r"(?:\([^()]*+\)|\[[^\[\]]*+\]|[dD]\d++|\d++(?:,\d{3}(?!\d))*+|[^,;|、，])++",
)
# Outside brackets: a slash or a dot, the space in `15 gp 3 sp`, and the `w/` before ammunition.
_OTHER_BREAK = re.compile(
    r"(?P<kept>\([^()]*+\)|\[[^\[\]]*+\])| [·•] | / (?!\d*+d\d)|(?<=gp) (?=\d++ ?[sc]p\b)"
    r"|(?i: (?:w/ ?|with )(?=\d++ (?:arrow|bolt|quarrel|bullet|dart|stone)s\b))"
)
_SUM = rf"([{MINUSES}+]?{DIGITS})"
_PURSE = re.compile(rf"{_SUM} ?{COIN}\.?|(?:gp|gold|coins?):? [x×]?{_SUM}", re.IGNORECASE)
_PAIR = re.compile(r"((?:\([^()]*+\)|[^()])+?) (?:and|&|\+(?= \S+ \D| \D)) (.+)")
_ROLLED_COUNT = re.compile(r"\d*+d\d++(?:[-+]\d++)? \D*[^\W\dsu]s(?: of \D++)?", re.IGNORECASE)
_BARE_COUNT = re.compile(r"([^\W\d]++(?: [^\W\d]++)?) ([1-9]\d?)")
_FULL_STOP = re.compile(r"(?:(?<=[^\W\d]{4})|(?<=[\d)]))\.$")
_BULLET = re.compile(r"^(?:[•◦▪☐☑✓*-] |\d\d?[.)] |and |& )(?:\[[ x]\] )?")


class Gear(NamedTuple):
    """What a line holds. `remarks` tell the player of each guess."""

    items: tuple[Item, ...]
    coin: int = 0
    remarks: tuple[str, ...] = ()


def read_items(line: str, held: Sequence[Item] = ()) -> Gear:
    """Every item of a line, each in use if `held` leaves room for it. Raises `Refusal`.

    A sign that touches the dice is damage. One that stands apart is a condition.

    >>> blade, arrows = read_items("enchanted blade d8+1 +2, 20 arrows").items
    >>> blade.name, blade.dice, blade.effect.value, arrows.quantity
    ('enchanted blade', 'd8+1', 2, 20)
    """
    items: list[Item] = []
    coin, remarks = 0, []
    for text in _split(line):
        if purse := _PURSE.fullmatch(text):
            if (amount := read_whole_number(purse[1] or purse[2])) < 0:
                raise Refusal(f"Gear cannot hold {text}. To pay, use Spend in the purse.")
            coin += amount
            continue
        if holder := CONTAINER.fullmatch(text):
            remarks.append(f"Took {holder['name']} for an item, apart from what it holds.")
        with refusing_invalid():
            item, said = _read_item(holder["name"] if holder else text, (*held, *items))
        items.append(item)
        remarks += said
    if not items and not coin and not re.search(r"\d", line):
        raise Refusal("Type an item, such as “rope” or “20 arrows”.")
    return Gear(tuple(items), coin, tuple(remarks))


def _split(text: str) -> list[str]:
    """The sealed text of each item."""
    found: list[str] = []
    for line in text.splitlines():
        first = len(found)
        for piece in _pieces(line):
            if len(found) > first and _describes(piece, found[-1]):
                found[-1] = _check_length(f"{found[-1]}, {piece}")
            elif len(found) == limits.LIST_LENGTH:
                raise Refusal(f"A hero can have at most {limits.LIST_LENGTH} items.")
            else:
                found.append(piece)
    return found


def _describes(piece: str, before: str) -> bool:
    return not (_PURSE.fullmatch(piece) or _PURSE.fullmatch(before)) and only_describes(piece)


def _pieces(line: str) -> Iterator[str]:
    text = _FULL_STOP.sub("", " ".join(seal(line).split()))
    for piece in _PIECE.findall(_OTHER_BREAK.sub(lambda found: found["kept"] or ", ", text)):
        if not (piece := _check_length(_BULLET.sub("", piece.strip()))):
            continue
        holder = CONTAINER.match(piece)
        if holder and (inside := piece[holder.end() :].strip()) and not only_describes(inside):
            yield holder[0]
            piece = inside
        pair = _PAIR.fullmatch(piece)
        yield from pair.groups() if pair and _are_two(*pair.groups()) else [piece]


def _are_two(first: str, second: str) -> bool:
    """`sword and shield` is two items. `flint and steel` is one, as is `axe of fire and ice`."""
    if only_describes(second):
        return False
    name, found = take_details(first)
    apart = second[0].isdecimal() or ("quantity" in found and second.startswith(("a ", "an ")))
    return apart or "dice" in found or bool(usual(name) and " of " not in name)


def _check_length(sealed: str) -> str:
    if len(unseal(sealed)) > _LONGEST:
        raise Refusal(f"A name can be at most {limits.NAME_LENGTH} characters long.")
    return sealed


def _read_item(text: str, held: Sequence[Item]) -> tuple[Item, list[str]]:
    closed = with_signs_closed(text)
    marked = with_ac_bonus_marked(closed)
    details = take_details(marked)
    guessed = "quantity" not in details.found and _BARE_COUNT.fullmatch(details.name)
    if guessed:
        details = Details(guessed[1], details.found | {"quantity": guessed[2]})
    name, found, marks = literal(details.name), details.found, details.marks
    if "dice" in found and re.fullmatch(COIN, details.name, re.IGNORECASE):
        raise Refusal("To roll for coin, type the dice as the amount in the purse.")
    fields, remarks = _figures(name, details)
    if fields.get("kind") == "weapon" and not marks and _is_a_rolled_count(text, name):
        fields["kind"] = "item"
        remarks = [f"Took {found['dice']} for how many {name}: roll it in Gear, and set the count."]
    if guessed:
        remarks.append(f"Took {guessed[2]} for a count of {name}. Put a name in quotes to keep it.")
    if has_stray_figure(details.name):
        remarks.append(f"Took all of “{name}” for the name, figures too.")
    if marked != closed:
        remarks.append(f"Took {found['condition']} for a condition of {name} that betters AC.")
    if fields.get("ac", 0) > _WORST_AC:
        remarks.append(
            f"AC {fields['ac']} looks like an ascending AC; this game counts down from 9."
        )
    if closed != text and fields.get("kind") == "weapon":
        raise Refusal("Write d8+2 to add to the damage die, or d8 +2 for a condition of +2.")
    if "condition" in found:
        protects = "ac" in marks or (
            fields.get("kind") in ("armour", "shield") and "no ac" not in marks
        )
        value = read_whole_number(found["condition"])
        fields["effect"] = {"value": value, "ac": protects, "always": "always" in marks}
    elif stray := marks & {"ac", "always"}:
        mark = min(stray)
        raise Refusal(f"The mark [{mark}] needs a value, as in ring of warding +1 [{mark}].")
    accustomed = "accustomed" in marks
    item = Item(id=0, name=name, quantity=details.quantity, accustomed=accustomed, **fields)
    in_use = sum(other.in_use and other.kind == item.kind for other in held)
    if item.is_protection and in_use and "in use" in marks:
        remarks.append(f"Only one {item.kind} is {item.use} at a time, so {name} is packed.")
    if item.is_protection:
        room = not in_use
    else:
        room = "in use" in marks or (item.has_use and (item.kind == "item" or in_use < _HANDS))
    return item.replace(in_use=room and "packed" not in marks).checked(), remarks


def _is_a_rolled_count(text: str, name: str) -> bool:
    """`2d6 arrows` is, but not `d4 daggers` or `d6 claws`."""
    return bool(_ROLLED_COUNT.fullmatch(text)) and not (usual(name) or is_natural_weapon(name))


def _figures(name: str, details: Details) -> tuple[dict[str, Any], list[str]]:
    """The kind, with its dice or its AC. What is typed comes before what the name suggests."""
    found, known = details.found, usual(name)
    kinds = details.marks & {"item", "weapon", "armour", "shield"}
    if len(kinds) > 1:
        raise Refusal(f"An item is of one kind, not {' and '.join(sorted(kinds))}.")
    kind = next(iter(kinds), None)
    if "dice" in found and ("AC" in found or kind in ("armour", "shield")):
        raise Refusal("An item has dice or an AC, not both.")
    if "dice" in found:
        fields = {
            "kind": kind or ("item" if is_no_weapon(name) else "weapon"),
            "dice": found["dice"],
        }
        if kind or known.get("kind") == "weapon":
            return fields, []
        if fields["kind"] == "item":
            return fields, [f"Took {name} for no weapon: its dice can be rolled from Gear."]
        return fields, [f"Took {name} for a weapon, since it has dice."]
    if "AC" in found:
        if (kind or known.get("kind")) == "shield":
            raise Refusal("A shield has no AC of its own. For a better one, write shield +1.")
        if kind not in (None, "armour"):
            raise Refusal("Only armour has an AC.")
        ac, *weight = found["AC"].replace(",", "").split()
        weight.append(known.get("weight", "light"))
        return {"kind": "armour", "ac": read_whole_number(ac), "weight": weight[0]}, []
    if kind and kind != known.get("kind"):
        return {"kind": kind}, []
    if not known or any(name.casefold() == common.name for common in COMMON_GEAR):
        return known, []
    if known["kind"] == "shield":
        return known, [] if kind else [f"Took {name} for a shield."]
    what = "a weapon, with its usual dice" if "dice" in known else "armour, with its usual AC"
    return known, [f"Took {name} for {what}."]


def write_item(item: Item) -> str:
    """A line that `read_items` gives back as this item, but for its id and its private notes."""
    parts = [item.dice if item.kind != "armour" else f"AC {item.ac} {item.weight}"]
    parts += [f"{item.effect.value:+}"] if item.effect else []
    parts += [f"x{item.quantity}"] if item.quantity != 1 else []
    figures = " ".join(filter(None, parts)).replace(MINUS, "-")
    marks = [mark for mark in ("ac", "always") if item.effect and getattr(item.effect, mark)]
    marks += ["no ac"] if item.is_protection and item.effect and not item.effect.ac else []
    marks += ["accustomed"] * item.accustomed
    marks += [item.use] if item.in_use else ["packed"] * item.has_use
    wanted = Gear((item.replace(id=0, description=""),))
    # The plainest spelling that needs no guess.
    for name in (item.name, quote(item.name)):
        for said in (marks, [item.kind, *marks]):
            line = " ".join(filter(None, (name, figures, f"[{', '.join(said)}]" * bool(said))))
            with suppress(Refusal):
                if read_items(line) == wanted:
                    return line
    return line
