"""What an item's name says of it: `longsword` is a weapon, and `leather belt` is no armour."""

import re
from typing import Any

_WEAPONS = {
    "d4": "dagger, knife, knives, dirk, stiletto, club, cudgel, staff, staves, quarter staff, "
    "sling, dart, sap, blackjack, whip, sickle, kukri, shuriken",
    "d6": "short sword, hand axe, throwing axe, hatchet, mace, spear, javelin, rapier, scimitar, "
    "cutlass, machete, gladius, trident, bow, short bow, cross bow",
    "d8": "sword, long sword, broad sword, bastard sword, sabre, saber, katana, falchion, axe, ax, "
    "battle axe, war hammer, war pick, flail, morning star, lance, long bow, heavy cross bow",
    "d10": "great axe, great sword, great club, two handed sword, 2 handed sword, two handed axe, "
    "2 handed axe, claymore, zweihander, halberd, glaive, pike, pole arm, pole axe, maul",
}
_ARMOUR = {
    (8, "light"): "padded armour, quilted armour, gambeson",
    (7, "light"): "leather armour, leather jerkin, leather cuirass, leathers, studded leather, "
    "studded armour, boiled leather, hide armour",
    (6, "medium"): "scale armour, scale mail, ring mail, brigandine, lamellar, lamellar armour",
    (5, "medium"): "chain armour, chain mail, chain shirt, mail shirt, mail armour, coat of mail, "
    "hauberk, elven chain, breast plate, cuirass",
    (4, "heavy"): "splint mail, splint armour, banded mail, banded armour, half plate",
    (3, "heavy"): "plate armour, plate mail, full plate, field plate",
}
# These are armour only as the whole name: a silver plate is not.
_ALONE = {"leather": "leather armour", "chain": "chain mail", "mail": "chain mail"}
_ALONE |= {"plate": "plate mail", "scale": "scale mail", "splint": "splint mail"}
_NO_WEAPON = re.compile(
    r"\b(?:heal\w*|cur(?:e|ing)|potion|elixir|draught|draft|tonic|salve|balm|ointment|poultice|"
    r"herb|berry|berrie|bandage|kit|medkit|medicine|remedy|antidote|philtre|brew|scroll|ration)s?\b",
    re.IGNORECASE,
)
_NATURAL_WEAPON = re.compile(
    r"\b(?:claws|fangs|fists|hands|hooves|horns|jaws|knuckles|talons|tusks)\b", re.IGNORECASE
)
_RATIONS = re.compile(
    r"(?:(?:\d{1,2} )?days?'?’? (?:of )?)?(?:(?:iron|trail) )?rations?(?:,? \(?\d{1,2} days?\)?)?",
    re.IGNORECASE,
)
# The start of `belt pouch: flint`, but not of `pouch: empty`.
CONTAINER = re.compile(
    r"(?:(?:in|on) (?:(?:my|her|his|their|the|a) )?)?"
    r"(?P<name>(?:(?:belt|shoulder|saddle|leather|canvas|small|large|big) )?"
    r"(?:backpack|(?:ruck|knap|haver)?sack|(?:saddle)?bags?|pouch|satchel|quiver))"
    r":(?! ?\(?(?:none|nothing|empty|n/a|[-–—])\W*+$)",
    re.IGNORECASE,
)
_AFTER_THE_NOUN = re.compile(r"[(,:]| (?:of|with|for|from|in|named|called|[-–—]) ")
_MOST_WORDS = 3

_KINDS: list[tuple[str, dict[str, Any]]] = [
    *((names, {"kind": "weapon", "dice": dice}) for dice, names in _WEAPONS.items()),
    *((names, {"kind": "armour", "ac": ac, "weight": w}) for (ac, w), names in _ARMOUR.items()),
    ("shield, buckler, targe", {"kind": "shield"}),
]
# Without spaces, so that `long sword` and `longsword` are one.
_USUAL = {name.replace(" ", ""): fields for names, fields in _KINDS for name in names.split(",")}


def usual(name: str) -> dict[str, Any]:
    """The kind and figures that go with the name's last noun, or nothing."""
    plain = name.casefold().replace("armor", "armour")
    whole = re.sub(r"^(?:an? |the )?(?:suit|set|pair) of |^an? ", "", plain)
    for phrase in (whole, _AFTER_THE_NOUN.split(whole, maxsplit=1)[0].strip()):
        if phrase == whole and _AFTER_THE_NOUN.search(whole):
            words = [whole.replace(" ", "")]
        elif phrase in _ALONE and re.search(r"\d", whole):
            # A chain of 10 ft is no armour.
            words = []
        else:
            words = re.findall(r"\w+", _ALONE.get(phrase, phrase))
        for ending in (words[:-1] if words[-1:] == ["armour"] else [], words):
            for count in range(_MOST_WORDS, 0, -1):
                key = "".join(ending[-count:])
                if found := _USUAL.get(key) or _USUAL.get(key.removesuffix("s")):
                    return dict(found)
    return {}


def is_no_weapon(name: str) -> bool:
    """Whether dice beside this name are something other than damage, as a potion's are."""
    return bool(_NO_WEAPON.search(name)) and usual(name).get("kind") != "weapon"


def is_natural_weapon(name: str) -> bool:
    return bool(_NATURAL_WEAPON.search(name))


def days_of_food(name: str) -> int:
    """`rations (7 days)` is seven, and what is no ration is none."""
    days = re.search(r"\d+", name)
    return (int(days[0]) if days else 1) if _RATIONS.fullmatch(name) else 0
