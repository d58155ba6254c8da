"""The figures of one block, each from its own field. What is taken is marked on its line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rules.base import limits
from rules.base.values import number
from rules.fights.attacks import HITS_AT
from rules.fights.stat_attacks import (
    DICE,
    DICE_OR_RANGE,
    LOOSE_BONUS,
    Attacks,
    attacks_in,
    first_choice,
)
from rules.fights.stat_blocks import Block
from rules.fights.stat_labels import AC_WORD, FRACTION, HD_WORD, Field, pattern
from rules.fights.stat_reading import Figure
from rules.parts.foes import MORALE_DICE, USUAL_ATTACK, FoeKind
from rules.refusals import Refusal, refusing_invalid
from rules.sheet.derived import BASE_AC

# Some books that count down start from 10.
_WORST_AC = BASE_AC + 1
_BEST_MORALE = MORALE_DICE[0] * MORALE_DICE[1]
_HP_OF_A_DIE = 8
_HD = pattern(
    rf"(?:(?P<hp>\d+(?:-\d+)?|\d*d\d+(?:[+-]\d+)?) ?(?:hp|hit points?|points?)\b"
    rf"|(?P<fraction>{FRACTION})|d\d+"
    r"|(?P<hd>\d+)(?:d\d+)?(?:(?P<range> ?(?:to|-|/|or) ?(?P<most>\d+))(?![\dd])"
    r"|(?:\+ ?| \+ )(?:\d*d)?\d+(?:-\d+)?(?: ?(?:hp|(?:hit )?points?)\b)?|\+)?)"
    rf"(?: ?{HD_WORD})?(?: ?\((?P<bonus>\+\d+)\))?"
)
_AC = pattern(
    rf"(?P<ac>[+-]? ?\d+)(?![\dd])(?: ?{AC_WORD})?"
    r"(?P<pair> ?[\[(/] ?(?:aac )?(?P<other>-?\d+)(?: ?[\])]|\b(?! ?[a-z])))?"
)
_THAC0 = pattern(r"(-?\d+)(?: ?[\[(][+-]?\d+[\])])?")
_MORALE = pattern(r"(?:[a-z]+ \()?(\d+)")
_BONUS = pattern(r"([+-]? ?\d+)(?![\dd])(?: ?to[ -]hit)?")
_ASIDE = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_ANOTHER = pattern(
    r" ?(?:or|to|/|-(?=\d+(?![\dd]))) ?[+-]?\d"
    r"|[,; ]+\d+(?![\d-]| ?[x×d]| (?!in |if |or |w)[a-z]| \d*d\d)"
)
_LOOSE_ATTACK = pattern(
    r"\b(?:\d+|two|three|four) attacks\b|^ ?(?:\d+ ?[x×] ?)?\d+ ?$|[a-z] \(\d+(?:\)| ?\+| ?hp)"
)
_CLASS_LEVEL = pattern(
    r"\((?:ftr|fighter|clr|cleric|thf|thief|mu|magic-user|pal|rgr|drd|mnk) ?([1-9]\d?)\)"
)
_MAGIC_WEAPON = pattern(r"\+([1-5]) (?!to |for )[a-z][a-z -]*\d? ?\(\d*d\d+ ?\+")
_LEFT_OVER = pattern(r"\d|\bor (?:more|higher|better)\b")
_OTHER_DICE = pattern(r"(?<!hp )\b\d*d\d")
_NAMED_DICE = pattern(rf"(?:\d+ ?[x×]? ?)?[a-z]+(?: [a-z]+)?(?: {DICE}| ?\({DICE}[^()]*\))\.?")
_WORDS_AND_RANGE = pattern(r"[a-z ]+ \d+-\d")
_SIGNS = re.compile(r"[+-]\d+")
_PIECE = re.compile(r"(?:\([^()]*\)|[^,;])+")


def missing(question: str) -> Figure:
    return Figure(how="missing", why=question)


def settled(field: Field, text: object, doubt: str = "", length: int | None = None) -> Figure:
    """The figure that a field gave, which is a guess if there is any doubt."""
    if field.line.is_unsure:
        doubt = "The row has more or fewer figures than its header."
    field.mark("guessed" if doubt else "used", length)
    return Figure(str(text), "guessed" if doubt else "read", doubt)


def refuse_ascending(ac: int) -> None:
    if ac > _WORST_AC:
        raise Refusal(
            f"AC {ac} looks like an ascending AC; this game counts down from {BASE_AC}. "
            f"If no armour is 10 in your book, write AC {number(BASE_AC + 10 - ac)}; "
            f"if it is 11, AC {number(BASE_AC + 11 - ac)}."
        )


class Figures:
    """Reads a block. What a field holds beyond its figure is `loose`, and may be an attack."""

    def __init__(self, block: Block) -> None:
        self.block = block
        self.remarks: list[str] = []
        self._loose: list[Field] = []
        self._bonuses: list[tuple[int, Field | None, str]] = []
        self.hd = self._hit_dice()
        self.ac = self._armour_class()
        self.morale = self._morale()
        labelled = self._labelled_bonus()
        self.attacks = self._attacks()
        self.bonus = self._bonus(labelled)

    def _head(self, kind: str, shape: re.Pattern[str]) -> tuple[Field, re.Match[str]] | None:
        found = ((field, shape.match(field.value)) for field in self.block.fields(kind))
        return next(((field, match) for field, match in found if match), None)

    def _take(self, field: Field, length: int, text: object, label: str, doubt: str = "") -> Figure:
        aside = _ASIDE.match(field.value, length)
        is_attack = aside and field.kind != "hd" and re.search(r"d\d", aside[0])
        end = aside.end() if aside and not is_attack else length
        if _ANOTHER.match(field.value, end) or self._is_given_twice(field):
            doubt = doubt or f"More than one {label} is given. The first is taken."
        elif left := _left_over(field, end):
            doubt = doubt or f"Beside the {label}, “{left}” is not understood."
        if not field.line.label and not _ANOTHER.match(field.value, end):
            self._loose.append(field.part(end))
        return settled(field, text, doubt, length)

    def _is_given_twice(self, field: Field) -> bool:
        found = (re.search(r"-?\d+", each.value) for each in self.block.fields(field.kind))
        return len({each[0] for each in found if each}) > 1

    def _hit_dice(self) -> Figure:
        if not (head := self._head("hd", _HD)):
            leads = (entry.lead.value for entry in self.block.entries if entry.has_lead)
            if level := _CLASS_LEVEL.search(next(leads, "")):
                return Figure(level[1], "guessed", f"The level in “{level[0]}” is taken as the HD.")
            return missing("The HD is missing. How many hit dice has it?")
        field, found = head
        hd = int(found["hd"] or 1)
        if found["fraction"] and found["fraction"][0].isdecimal() and len(found["fraction"]) == 2:
            hd = int(found["fraction"][0])
        question = ""
        if self._is_given_twice(field):
            question = "The HD is given twice. Give each kind of foe a line of its own."
        elif found["hp"] and max(map(int, re.findall(r"\d+", found["hp"]))) > _HP_OF_A_DIE:
            question = f"“{found[0]}” gives hit points. How many hit dice has it?"
        elif found["range"] and int(found["most"]) > hd:
            question = f"HD {hd}{found['range']} is a range. Choose one number."
        elif hd > limits.VALUE:
            question = f"The HD can be at most {limits.VALUE}."
        figure = self._take(field, found.end(), max(1, hd), "HD", question)
        if found["bonus"]:
            self._bonuses.append((int(found["bonus"]), None, ""))
        return missing(question) if question else figure

    def _armour_class(self) -> Figure:
        if not (head := self._head("ac", _AC) or self._head("aac", _AC)):
            return missing(f"The AC is missing. What is it, counting down from {BASE_AC}?")
        field, found = head
        ac, length, doubt = int(found["ac"].replace(" ", "")), found.end(), ""
        if found["pair"] and ac + int(found["other"]) in (HITS_AT - 1, HITS_AT):
            ac = ac if ac <= _WORST_AC else int(found["other"])
        elif found["pair"]:
            doubt = "More than one AC is given. The first is taken."
        elif field.kind == "aac":
            ac, doubt = BASE_AC + 10 - ac, "The AC is ascending. No armour is taken to be 10."
        elif ac == _WORST_AC and not self.block.fields("thac0"):
            doubt = f"AC {ac} is taken as it is. If it means no armour, ours is {BASE_AC}."
        try:
            refuse_ascending(ac)
            if ac < -limits.VALUE:
                return missing(f"The AC cannot be below {number(-limits.VALUE)}.")
        except Refusal as refusal:
            self._take(field, length, ac, "AC", str(refusal))
            return missing(str(refusal))
        return self._take(field, length, ac, "AC", doubt)

    def _morale(self) -> Figure:
        if not (head := self._head("morale", _MORALE)):
            return Figure(how="default")
        field, found = head
        if MORALE_DICE[0] <= (morale := int(found[1])) <= _BEST_MORALE:
            return self._take(field, found.end(), morale, "morale")
        self._loose.append(field.part(found.end()))
        self.remarks.append(f"A morale of {morale} is from another game, and is left out.")
        return Figure(how="default")

    def _labelled_bonus(self) -> Figure | None:
        figures = []
        if head := self._head("thac0", _THAC0):
            field, found = head
            figures.append(self._take(field, found.end(), HITS_AT - int(found[1]), "THAC0"))
        if head := self._head("bonus", _BONUS):
            field, found = head
            bonus = int(found[1].replace(" ", ""))
            if figures:
                # Books that count from 19 print a bonus that is one lower.
                self._bonuses.append((bonus + (int(figures[0].text) == bonus + 1), field, ""))
            figures.append(self._take(field, found.end(), bonus, "attack bonus"))
        return figures[0] if figures else None

    def _attacks(self) -> Figure:
        named = self.block.fields("attacks") or self.block.fields("ranged")
        damage = self.block.fields("damage")
        pieces, doubts = self._loose_pieces(is_labelled=bool(named or damage))
        lists = [each for each in named if not re.fullmatch(r"[+-]\d+\W*", each.value)]
        if named and lists and named[0] is not lists[0]:
            # `Attack: +4`, and the attacks on a line of their own.
            self._bonuses.append((int(_SIGNS.findall(named[0].value)[0]), named[0], ""))
        taken = [*(lists or named)[:1], *damage[:1]] or pieces
        values = {id(each): first_choice(each.value) for each in taken}
        try:
            if named or damage:
                read = attacks_in(
                    *(each[0].value if each else "" for each in (lists or named, damage))
                )
            else:
                read = attacks_in("", ", ".join(each.value.strip() for each in pieces))
            text = _as_listed(read.dice or [USUAL_ATTACK])
        except Refusal as refusal:
            for each in taken:
                each.mark("guessed")
            return missing(str(refusal))
        self._doubt_attacks(
            read, pieces, is_labelled=bool(named or damage), is_twice=bool(lists[1:] or damage[1:])
        )
        read.doubts += doubts + self._beside(taken)
        self._bonuses += [(bonus, None, self._doubt_of(bonus)) for bonus in read.bonuses]
        if read.unused:
            self.remarks.append(f"Left out, with no damage: {', '.join(read.unused)}.")
        doubt = " ".join(dict.fromkeys(read.doubts))
        figures = [settled(each, text, doubt, len(values[id(each)])) for each in taken]
        if figures and (
            doubt or re.search(r"[\dd]", "".join(_SIGNS.sub("", v) for v in values.values()))
        ):
            return figures[0]
        return Figure(text, "guessed" if doubt else "default", doubt)

    def _doubt_attacks(
        self, read: Attacks, pieces: list[Field], *, is_labelled: bool, is_twice: bool
    ) -> None:
        if is_twice:
            read.doubts.append("Attacks are given more than once. The first are taken.")
        if is_labelled and any(re.search(r"d\d", each.value) for each in pieces):
            read.doubts.append("Dice with no label are passed over, as the attacks have one.")
        if not is_labelled and any(each.value.strip().isdecimal() for each in pieces):
            read.doubts.append("A number with no label is taken as flat damage.")
        if not read.dice and any(_OTHER_DICE.search(e.line.text) for e in self.block.entries):
            read.doubts.append(f"No dice are given as an attack, so it is one {USUAL_ATTACK}.")

    def _beside(self, taken: list[Field]) -> list[str]:
        """Dice on the line below the attacks, with no label, may be more of them."""
        lines = {id(each.line) for each in taken}
        return [
            f"“{below.line.text}” may be more attacks, and is left out."
            for above, below in pairwise(self.block.entries)
            if id(above.line) in lines and below.is_stray and DICE_OR_RANGE.search(below.line.text)
        ]

    def _doubt_of(self, bonus: int) -> str:
        """Beside an attack, some books print only what is added to the usual bonus."""
        if self.hd.text and bonus < int(self.hd.text) // 2:
            return f"{bonus:+} is taken as the whole attack bonus, though it is low for the HD."
        return ""

    def _pieces(self) -> Iterator[tuple[Field, Field]]:
        """What stands between commas with no label, and the stretch that it is part of."""
        for field in self.block.fields("other", "strength"):
            if not field.line.label and ":" not in field.line.text[field.start : field.at]:
                first = _PIECE.match(field.value)
                self._loose.append(field.part(first.end() if first else 0))
        order = {id(entry.line): at for at, entry in enumerate(self.block.entries)}
        for loose in sorted(self._loose, key=lambda each: (order[id(each.line)], each.at)):
            text = re.split(r"\. (?=[A-Z][a-z]* [a-z])", loose.value)[0]
            yield from ((loose.part(*found.span()), loose) for found in _PIECE.finditer(text))

    def _loose_pieces(self, *, is_labelled: bool) -> tuple[list[Field], list[str]]:
        """The first run of attacks with no label. It is plain only if it has no rival."""
        run: list[Field] = []
        doubts: list[str] = []
        stretch, skipped = None, ""
        for whole, loose in self._pieces():
            piece = self._without_bonus(whole, loose, is_labelled=is_labelled)
            text = piece.value.strip()
            if not (DICE_OR_RANGE.search(text) or _LOOSE_ATTACK.search(piece.value)):
                if piece is whole and any(map(str.isalnum, text)):
                    skipped, stretch = text, None
            elif run and loose is not stretch:
                doubts.append(f"“{text}” has no label, and is not taken as an attack.")
            else:
                if (skipped and not _NAMED_DICE.fullmatch(text)) or _WORDS_AND_RANGE.match(text):
                    doubts.append(f"“{text}” has no label, and is taken as an attack.")
                run.append(piece)
                stretch = loose
        return run, [] if is_labelled else doubts

    def _without_bonus(self, piece: Field, loose: Field, *, is_labelled: bool) -> Field:
        """A sign with no label is kept as a bonus."""
        bare = _ASIDE.sub(lambda aside: " " * len(aside[0]), piece.value)
        if not (signed := LOOSE_BONUS.search(bare)):
            return piece
        before, after = bare[: signed.start()].strip(), bare[signed.end() :]
        is_plain = not any(map(str.isalpha, before + after)) or bool(
            DICE_OR_RANGE.search(piece.value, signed.end())
        )
        touches_hd = (
            piece.at == loose.at
            and loose.line.text[: piece.at + signed.start()].rstrip()[-1:].isdigit()
            and self._follows_hd(loose)
        )
        is_sure = is_plain and not is_labelled and not touches_hd
        doubt = "" if is_sure else f"{signed[0]} has no label, and is taken as the attack bonus."
        if is_plain or not is_labelled:
            self._bonuses.append((int(signed[0]), piece.part(*signed.span()), doubt))
        return piece if before else piece.part(signed.end())

    def _follows_hd(self, loose: Field) -> bool:
        """In `HD 4 +1`, the sign may be a hit point."""
        return any(e.line is loose.line and e.end == loose.end for e in self.block.fields("hd")[:1])

    def _is_of_a_magic_weapon(self, bonus: int) -> bool:
        """`+1 sword (1d8+1)`, in the hands of a foe that should hit better than that."""
        found = (_MAGIC_WEAPON.match(field.value) for field in self.block.fields("attacks"))
        is_named = any(each and int(each[1]) == bonus for each in found)
        return is_named and (not self.hd.text or bonus < int(self.hd.text))

    def _bonus(self, labelled: Figure | None) -> Figure:
        values = [int(labelled.text)] if labelled else []
        values += [bonus for bonus, _, _ in self._bonuses]
        if not values:
            if self.block.fields("thac0", "bonus"):
                return Figure(how="guessed", why="No one attack bonus is given, so it is the HD.")
            return Figure(how="default")
        if abs(values[0]) > limits.VALUE:
            return missing(f"The attack bonus can be at most {limits.VALUE}.")
        if not labelled and self._is_of_a_magic_weapon(values[0]):
            why = f"{values[0]:+} looks like a magic weapon’s, so the attack bonus is the HD."
            return Figure(how="guessed", why=why)
        figure = labelled or Figure(str(values[0]))
        doubt = "" if labelled else self._bonuses[0][2]
        if len(set(values)) > 1:
            doubt = f"The attack bonuses differ, and {values[0]:+} is taken."
        for _, field, _ in self._bonuses:
            if field:
                field.mark("guessed" if doubt else "used")
        return replace(figure, how="guessed", why=doubt) if doubt else figure


def _left_over(field: Field, end: int) -> str:
    """What follows a figure in its field, if that holds a number with no other meaning."""
    rest = field.value[end:]
    if not field.line.label:
        # In a stat line the next thing, or an attack with no label, may follow at once.
        rest = re.split(r"[,;]|\. ", rest)[0]
        if DICE_OR_RANGE.search(rest) or _LOOSE_ATTACK.search(rest) or LOOSE_BONUS.search(rest):
            return ""
    return rest.strip(" ,;") if _LEFT_OVER.search(_ASIDE.sub("", rest)) else ""


def _as_listed(dice: list[str]) -> str:
    """`2 × d4, d8`. Raises `Refusal` for dice that cannot be rolled."""
    with refusing_invalid():
        return FoeKind(name="Foe", hd=1, ac=BASE_AC, bonus=0, attacks=tuple(dice)).damage
