"""The attacks of a stat block: `2 x d4`, `2 claws (1d3), bite (1d8)`, `#AT 2, D 1-6`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.base import limits
from rules.base.numbers import MINUSES
from rules.fights.stat_labels import depths, pattern
from rules.parts.foes import USUAL_ATTACK
from rules.refusals import Refusal

DICE = r"(?<![a-wyz\d])\d*d\d+(?:[+-]\d*d?\d+)*"
_RANGE = r"(?<![\dd+-])(?P<least>\d+)-(?P<most>\d+)(?![d\d])"
DICE_OR_RANGE = pattern(rf"{DICE}|{_RANGE}")
_UNITS = r"(?: ?(?:['’\"%]|(?:f(?:ee|oo)?t|yards?|rounds?|turns?|days?|hours?|min\w*|targets?)\b))"
# In `1d8 + 1` and `(1d8 +1)` the sign belongs to the die, and in `1d8 +4` it may not.
_DAMAGE = pattern(
    rf"(?:{DICE}(?: ?[+-] (?:\d*d)?\d+(?!\d|-\d| (?:points?|levels?)\b)"
    r"| [+-]\d+(?= ?[)+]| or))*(?: ?[x×] ?10\b)?"
    rf"|{_RANGE}(?: ?\+ ?(?P<plus>\d+)(?![\dd-]))?)(?![\d+-]*{_UNITS})(?!\d)"
)
_FLAT = r"([1-9]\d?)(?= ?(?:$|[)+,]|/\d|hp\b|hit p|points?\b|pts?\b|damage|dmg|or\b|plus\b|each\b))"
_FLAT_IN_BRACKETS = pattern(rf"\({_FLAT}")
_FLAT_ALONE = pattern(rf"(?:^|(?<=\d)(?: ?[x×] ?)){_FLAT}")
_WORDS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "eight": 8, "ten": 10}
_TIMES_BEFORE = pattern(
    rf"(?:[a-z ]+: |up to |att )?(\d+|{'|'.join(_WORDS)})(?!{_UNITS})"
    r"(?: ?[x×]|(?= [a-z(+d]|\(| \d+[d-]|$))"
)
_TIMES_AFTER = pattern(r"(?:(?<![a-z])x|×) ?(\d+)(?![\dd])")
LOOSE_BONUS = pattern(r"(?<![\w)+-])[+-]\d+(?![\dd-])")
# In `bite or breath, 1 tail` the choice is within the list.
_OR = pattern(r"\bor\b(?! [a-z ]{1,20}, \d)|\. (?=[a-z]+ [a-z]+ )")
_BETWEEN = pattern(
    r"[,;&]|/(?!r(?:ou)?n?d|turn|day)|\band\b|(?<=\)) ?\+ |(?<=[a-z]) \+ (?=\d+ [a-z×])"
    r"|(?<=\))[ +](?=(?:\d+ ?[x×]? ?)?(?!plus |with )[a-z][a-z ]{1,24}\(\d*d\d)"
)
# `1 × tusk/bite (2d6)` is one attack.
_EITHER_NAME = re.compile(r"(\b(?:1|\d+ ?[x×]) [a-z]+)(?:/| or )[a-z]+(?= \([^()/]*\))")
_BRACKETS = re.compile(r"\([^()]*\)")
_LIST_GOES_ON = re.compile(r", \d")
# `#AT 2 1d8`
_COUNT_THEN_DICE = pattern(rf"(\d+) ({DICE}.*)")
# A bonus, a measure, or a saving throw such as `F4`.
_UNDERSTOOD = pattern(rf"{LOOSE_BONUS.pattern}|\d[\d/-]*{_UNITS}|\b(?:[cflt]|mu)\d+\b")
_SIDES = (4, 6, 8, 10, 12, 20, 3, 2)
_NO_DAMAGE = f"No damage is given, so it is taken as {USUAL_ATTACK}."


@dataclass
class Attacks:
    """`doubts` are the reasons why this is a guess, and `unused` the attacks with no damage."""

    dice: list[str] = field(default_factory=list)
    bonuses: list[int] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    has_damage: bool = False


@dataclass(frozen=True)
class _Item:
    """What stands between two commas: `2 claws (1d3)`. `times` is None if it is not said."""

    text: str
    times: int | None
    dice: list[str]


def read_attacks(text: str) -> tuple[str, ...]:
    """The damage of each attack, from a list such as `2 x d4, d6`. Empty is the usual one."""
    read = attacks_in("", text.translate(str.maketrans(dict.fromkeys(MINUSES, "-"))))
    if text.strip() and not read.has_damage:
        raise Refusal("Write the attacks as their dice, such as d8 or 2 x d4, d6.")
    return tuple(read.dice or [USUAL_ATTACK])


def first_choice(text: str) -> str:
    """Of alternatives the first counts, unless only a later one does damage."""
    ends = [found.start() for found in _outside_brackets(_OR, text)]
    damage = _DAMAGE.search(text) or _FLAT_IN_BRACKETS.search(text)
    return text[: next((end for end in ends if not damage or end > damage.start()), None)]


def attacks_in(attacks: str, damage: str) -> Attacks:
    """From the values of the two fields, of which either may be empty."""
    read = Attacks()
    if not damage and (both := _COUNT_THEN_DICE.match(attacks)):
        attacks, damage = both.groups()
    if re.search(r"\) ?/ ?[\w ×]+\(", first_choice(attacks or damage)):
        read.doubts.append("“/” is taken as “and”. It may mean “or”.")
    hits = _items(damage, read, is_damage=True)
    has_damage = any(item.dice for item in hits)
    named = _items(attacks, read, is_counts=has_damage)
    if has_damage and not any(item.dice for item in named):
        has_choices = first_choice(attacks) != attacks
        if not _match_by_name(named, hits, read, has_choices=has_choices):
            _match(named, _paired(hits, read), read)
    else:
        listed = _paired(named, read)
        read.dice = _each(listed)
        if has_damage and read.dice != _each(_paired(hits, read)):
            read.doubts.append("The attacks and the damage disagree. The attacks are taken.")
    if _LIST_GOES_ON.search(attacks, len(first_choice(attacks))) and len(named) > 1:
        read.doubts.append("All that follows “or” is taken as another choice, and left out.")
    read.has_damage = bool(read.dice)
    if not read.dice and (attacks or damage):
        read.dice = _repeated(USUAL_ATTACK, sum(item.times or 0 for item in named + hits) or 1)
        read.unused, read.doubts = [], []
        if re.search(r"[a-z]{3}", attacks + damage, re.IGNORECASE) or damage:
            read.doubts.append(_NO_DAMAGE)
    _check_number(len(read.dice) or 1)
    return read


def _outside_brackets(separator: re.Pattern[str], text: str) -> list[re.Match[str]]:
    deep = depths(text)
    return [found for found in separator.finditer(text) if not deep[found.start()]]


def _split(separator: re.Pattern[str], text: str) -> list[str]:
    cuts = [0, *(at for found in _outside_brackets(separator, text) for at in found.span()), None]
    return [text[start:end].strip(" .") for start, end in zip(cuts[::2], cuts[1::2], strict=True)]


def _items(
    text: str, read: Attacks, *, is_damage: bool = False, is_counts: bool = False
) -> list[_Item]:
    text = _EITHER_NAME.sub(r"\1", first_choice(text.lower()))
    text = re.sub(r"^ ?\[([^\[\]]*)\]", r"\1", text).replace("[", "(").replace("]", ")")
    if len(choices := _split(_OR, text)) > 1:
        read.doubts.append(f"“{choices[0]}” gives no damage, so a later choice is taken.")
        read.bonuses += map(int, LOOSE_BONUS.findall(_BRACKETS.sub("", choices[0])))
        text = choices[-1]
    items = []
    for each in _split(_BETWEEN, text):
        each = each if "(" in each else each.rstrip(")")
        if any(map(str.isalnum, each)):
            items.append(_item(each, read, is_damage=is_damage, is_counts=is_counts))
    return items


def _item(text: str, read: Attacks, *, is_damage: bool, is_counts: bool) -> _Item:
    if varies := re.match(r"(\d+)(?: to |-)\d+(?= ?[x×] ?\D| [a-z]+ \(d?\d)", text) or (
        is_counts and re.match(r"(\d+)(?: to |-|d)\d+", text)
    ):
        read.doubts.append(f"There are {varies[0]} attacks. The fewest are taken.")
        text = varies[1] + text[varies.end() :]
    dice, rest = _damage(text, read)
    if not dice and not is_counts:
        flat = _FLAT_IN_BRACKETS.search(text) or (is_damage and _FLAT_ALONE.search(text))
        if flat:
            dice, rest = [flat[1]], f"{text[: flat.start(1)]}…{text[flat.end(1) :]}"
            if re.search(r"s \([2-9]\)|\d or \d", text):
                read.doubts.append(f"In “{text}”, {flat[1]} is taken as the damage.")
    bare = _BRACKETS.sub("()", rest)
    if not is_damage or not dice or re.match(r"[^…]*[+-]\d[^…]*(?:…|\(\))", bare):
        read.bonuses += map(int, LOOSE_BONUS.findall(bare))
    elif LOOSE_BONUS.search(bare):
        read.doubts.append(f"In “{text}”, the sign is not taken as part of the damage.")
    read.bonuses += map(
        int, re.findall(r"\(([+-]\d+)(?: to hit)?[),]", rest if not is_damage else "")
    )
    counted = _TIMES_BEFORE.match(rest) or _TIMES_AFTER.search(bare)
    counted = counted or re.search(r"\((?:[x×] ?)?(\d+)\)", rest)
    if not counted and re.match(r"[a-z]+ × [a-z]", text):
        read.doubts.append(f"“{text}” does not give a number of attacks, so it is one.")
    if not counted and (inside := _TIMES_AFTER.search(rest)):
        counted = inside
        read.doubts.append(f"In “{text}”, “{inside[0]}” is taken as the number of attacks.")
    elif counted and dice and re.search(r"\(… ?[x×] ?\d", rest):
        read.doubts.append(f"In “{text}”, the multiplier is left out.")
    if counted and is_damage and not dice and not re.search(r"[x×]|s\b", text):
        read.doubts.append(f"“{text}” is not taken as damage.")
    if dice:
        _doubt_the_rest(text, rest.replace(counted[0], "", 1) if counted else rest, read)
    return _Item(text, (_WORDS.get(counted[1]) or int(counted[1])) if counted else None, dice)


def _doubt_the_rest(text: str, rest: str, read: Attacks) -> None:
    """An attack is plain only if every number in it was understood, bar a remark in brackets."""
    rest = re.sub(r"(?<=…)[^()]*(?=\))|\([^()…]*\)", "", rest)
    if left := re.search(r"\d[\dd+-]*", _UNDERSTOOD.sub("", rest)):
        read.doubts.append(f"In “{text}”, {left[0]} is not understood, and is left out.")


def _damage(text: str, read: Attacks) -> tuple[list[str], str]:
    """The dice in one item, and its text with `…` in their place."""
    dice: list[str] = []
    start = end = 0
    for found in _DAMAGE.finditer(text):
        if dice and not re.fullmatch(r"[a-z ]*/ ?|, ?", text[end : found.start()]):
            is_restated = text[end : found.start()] == " (" and _as_dice(found) == dice[-1]
            if not is_restated and not re.search(r"\bor\b", text[end : found.start()]):
                read.doubts.append(f"In “{text}”, only the first dice are taken as damage.")
            break
        start, end = start if dice else found.start(), found.end()
        dice.append(_as_dice(found))
    if any(each.count("d") > 1 for each in dice):
        read.doubts.append(f"In “{text}”, the dice are added up as one attack.")
    return dice, f"{text[:start]}…{text[end:]}" if dice else text


def _as_dice(found: re.Match[str]) -> str:
    """`1-6` is a d6, `2-8` is 2d4 and `2-7` is d6+1."""
    if not found["least"]:
        return found[0].replace(" ", "")
    least, most = (int(found[end]) + int(found["plus"] or 0) for end in ("least", "most"))
    spread = most - least
    if spread < 1 or not least:
        raise Refusal(f"{found[0]} is not a range of damage. Write its dice.")
    fits = [(spread // (sides - 1), sides) for sides in _SIDES if spread % (sides - 1) == 0]
    fits = [fit for fit in fits if fit[0] <= least] or [(1, spread + 1)]
    count, sides = min(fits, key=lambda fit: (fit[0] != least or fit[1] not in _SIDES[:6], fit[0]))
    return f"{count}d{sides}" + (f"+{least - count}" if least > count else "")


def _paired(items: list[_Item], read: Attacks) -> list[_Item]:
    """Those with damage, one die each. `claw/claw/bite (d4/d4/d8)` lists its dice at the end."""
    paired: list[_Item] = []
    waiting: list[_Item] = []
    for at, item in enumerate(items):
        if not item.dice:
            waiting.append(item)
            continue
        after = items[at + 1 : at + 2]
        is_alone = not (after and after[0].dice) and not paired
        if item.dice[1:]:
            counts = [*waiting, item] if waiting or item.times else []
            listed = Attacks()
            _match(counts, [_Item("", None, [each]) for each in item.dice], listed)
            paired += [_Item(item.text, None, [each]) for each in listed.dice]
            read.doubts += listed.doubts
        elif waiting and is_alone and _DAMAGE.match(item.text) and waiting[-1].times:
            # `2 attacks, d6`
            paired.append(_Item(item.text, sum(each.times or 0 for each in waiting), item.dice))
        else:
            _set_aside(waiting, read, is_last=False)
            paired.append(item)
        waiting = []
    _set_aside(waiting, read, is_last=True)
    return paired


def _set_aside(items: list[_Item], read: Attacks, *, is_last: bool) -> None:
    for item in items:
        if LOOSE_BONUS.match(item.text) and not item.times:
            continue
        read.unused.append(item.text)
        # One with its effect in brackets is known to do no damage.
        if "weapon" in item.text or ("(" not in item.text and (item.times or not is_last)):
            read.doubts.append(f"“{item.text}” has no damage of its own, and is left out.")


def _match_by_name(
    named: list[_Item], hits: list[_Item], read: Attacks, *, has_choices: bool
) -> bool:
    """`2 claws, 1 bite` with `d8 bite, d4 claw`. False if the damage does not name them."""
    found = [[hit for hit in hits if _stems(hit) & _stems(item)] for item in named]
    if not any(hit.dice for each in found for hit in each):
        return False
    if not all(found) or any(hit.dice[1:] for hit in hits):
        read.doubts.append("The damage does not name each attack, so they are matched in order.")
        return False
    taken: list[_Item] = []
    for item, each in zip(named, found, strict=True):
        times, harmful = item.times or 1, [hit for hit in each if hit.dice]
        if not harmful:
            read.unused.append(item.text)
        elif len(harmful) == times and all(_stems(hit) == _stems(harmful[0]) for hit in harmful):
            read.dice += [hit.dice[0] for hit in harmful]
            taken += harmful
        else:
            read.dice += _repeated(harmful[0].dice[0], times)
            taken.append(harmful[0])
    if not has_choices and (left := [hit.text for hit in hits if hit.dice and hit not in taken]):
        read.doubts.append(f"“{', '.join(left)}” is not taken as an attack of its own.")
    elif len(set(map(id, taken))) < len(taken):
        read.doubts.append("The same damage is taken for more than one kind of attack.")
    return True


def _match(named: list[_Item], hits: list[_Item], read: Attacks) -> None:
    """Match the dice under Damage with the numbers under Attacks."""
    dice = _each(hits)
    if len(named) == 1 and (inside := _BRACKETS.search(named[0].text)):
        # `3 (2 claws, bite)`
        parts = _items(inside[0][1:-1], Attacks(), is_counts=True)
        if sum(part.times or 1 for part in parts) == named[0].times:
            named = parts
    counts = [item.times or 1 for item in named]
    is_counted = any(item.times for item in named) or len(named) > 1
    if not is_counted or sum(counts) == len(dice):
        read.dice = dice
    elif len(hits) == len(dice) == len(named):
        read.dice = _each([_Item("", n, hit.dice) for n, hit in zip(counts, hits, strict=True)])
    else:
        read.doubts.append("The number of attacks does not fit the damage that is listed.")
        if len(dice) == 1:
            is_alike = all(LOOSE_BONUS.match(item.text) for item in named)
            read.dice = _repeated(dice[0], sum(counts) if is_alike else counts[0])
            if is_alike:
                read.doubts.pop()
        else:
            read.dice = dice[: sum(counts)]


def _stems(item: _Item) -> set[str]:
    return {word[:3] for word in re.findall(r"[a-z]{3,}", _BRACKETS.sub("", item.text))}


def _each(items: Sequence[_Item]) -> list[str]:
    times = (1 if item.times is None else item.times for item in items)
    return [die for item, n in zip(items, times, strict=True) for die in _repeated(item.dice[0], n)]


def _repeated(dice: str, times: int) -> list[str]:
    _check_number(times)
    return [dice] * times


def _check_number(attacks: int) -> None:
    if not 1 <= attacks <= limits.FOE_ATTACKS:
        raise Refusal(f"A foe has from 1 to {limits.FOE_ATTACKS} attacks, not {attacks}.")
