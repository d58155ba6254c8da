"""An item as it is typed, such as `enchanted blade d8 +2` or `arrows x20`."""

import re
from typing import Any

from rules.base.values import MINUS
from rules.parts.items import COMMON_ARMOUR, COMMON_GEAR, Item
from rules.refusals import Refusal

_SIGN = rf"[+\-–{MINUS}]"
# Each of these stands apart from its neighbours, anywhere in the line.
_DETAILS = {
    "quantity": r"[x×] ?(\d+)|(\d+) ?[x×]",
    "AC": rf"ac ?({_SIGN}?\d+(?:,? (?:light|medium|heavy))?)",
    "dice": rf"(\d*d\d+(?:{_SIGN}\d+)?)",
    "condition": rf"({_SIGN}\d+)",
    "AC mark": r"(\[ac\])",
}
_LOOSE_SIGN = re.compile(rf"d\d+ ?{_SIGN} \d", re.IGNORECASE)


def read_item(line: str) -> Item:
    """A sign that touches the dice is damage. One that stands apart is a condition.

    >>> blade = read_item("enchanted blade d8+1 +2")
    >>> blade.name, blade.dice, blade.effect.value
    ('enchanted blade', 'd8+1', 2)
    """
    if _LOOSE_SIGN.search(line):
        raise Refusal("Write d8+2 to add to the damage die, or d8 +2 for a condition of +2.")
    name, found = _take_details(line)
    if "dice" in found and "AC" in found:
        raise Refusal("An item has dice or an AC, not both.")
    fields = _known(name)
    if "dice" in found:
        fields = {"kind": "weapon", "dice": found["dice"]}
    elif "AC" in found:
        if fields.get("kind") == "shield":
            raise Refusal("A shield has no AC of its own. For a better one, write shield +1.")
        ac, *weight = found["AC"].replace(",", "").split()
        usual = fields.get("weight", "light")
        fields = {"kind": "armour", "ac": ac, "weight": weight[0] if weight else usual}
    if "condition" in found:
        protects = "AC mark" in found or fields.get("kind") in ("armour", "shield")
        fields["effect"] = {"value": found["condition"], "ac": protects}
    elif "AC mark" in found:
        raise Refusal("The mark [ac] needs a value, as in ring of warding +1 [ac].")
    return Item(id=0, name=name, **fields | {"quantity": found.get("quantity", 1)})


def _take_details(line: str) -> tuple[str, dict[str, str]]:
    found = {}
    for detail, pattern in _DETAILS.items():
        apart = re.compile(rf",? ?(?<!\S)\(?(?:{pattern})\)?(?![^\s,])", re.IGNORECASE)
        matches = list(apart.finditer(line))
        if len(matches) > 1:
            raise Refusal(f"That line gives the {detail} twice. Add one item at a time.")
        for match in matches:
            text = next(filter(None, match.groups()))
            found[detail] = text.lower().replace(MINUS, "-").replace("–", "-")
        line = apart.sub("", line)
    return line.strip(" ,:"), found


def _known(name: str) -> dict[str, Any]:
    """What the name alone says: `leather armour` is armour, and `leather belt` is not."""
    plain = name.casefold()
    if re.search(r"\b(shield|buckler)$", plain):
        return {"kind": "shield"}
    armours = (a for a in COMMON_ARMOUR if re.search(rf"\b{a.name} ?(armou?r|mail)$", plain))
    known = next((item for item in COMMON_GEAR if item.name == plain), next(armours, None))
    return known.model_dump(include={"kind", "dice", "ac", "weight"}) if known else {}
