"""A whole typed hero, read item by item with nothing dropped or guessed in silence."""

import re

from rules.base import limits
from rules.base.values import signed
from rules.notation.assembly import Assembly
from rules.notation.facts import FACTS, Fact
from rules.notation.layout import Item, items_of
from rules.notation.parts import (
    ability_from,
    condition_from,
    run_together,
    spell_penalties,
    trait_from,
    two_weapon_rank,
)
from rules.notation.phrases import Phrase, take_apart
from rules.notation.quoting import literal, unseal
from rules.notation.reading import Reading, ReadLine
from rules.notation.scores import Score, Unreadable
from rules.parts.traits import STATS, Kind, Trait
from rules.refusals import Refusal
from rules.sheet.twins import had_twice

HIGHEST_UNSIGNED = 20

_SHORTEST_SENTENCE = 3
_LONGEST_PHRASE = 10
_LONGEST_QUOTATION = 60
_FULL_STOP = re.compile(r"[.!?…][\"”’')]?$")
_UNKNOWN_KEY = re.compile(r"[^:]{1,30}:")
_NOTHING = {"none", "n/a", "-", "–", "—"}
_LISTS = {"trait", "flaws", "ability", "abilities", "condition", "description", "belongings"}
_KINDS: dict[str | None, Kind] = {"archetype": "archetype", "second_archetype": "second_archetype"}

_Taken = tuple[str, ...]
"""What an item means, followed by any remarks on it."""


def read_hero(text: str) -> Reading:
    """Read a hero as typed. Only an empty text, or one past a limit, is refused."""
    if len(text.encode(errors="replace")) > limits.PASTED_BYTES:
        raise too_long()
    if not (items := items_of(text)):
        raise Refusal("There is no text to read. Type a name, an archetype and some traits.")
    return _Reader(items).read()


def too_long() -> Refusal:
    return Refusal(f"A typed hero can be at most {limits.PASTED_BYTES // 1000} KB.")


class _Reader:
    def __init__(self, items: list[Item]) -> None:
        self._items = items
        self._keys = {item.key for item in items if not item.heading}
        self._assembly = Assembly()
        self._lines: list[ReadLine] = []
        self._remarks: list[str] = []
        self._line_stating: dict[str, int] = {}
        self._section: str | None = None
        self._at_the_top = True
        self._mid_sentence = False

    def read(self) -> Reading:
        for item in self._items:
            self._read_item(item)
        hero = self._assembly.hero()
        for field, remark in self._assembly.differences(hero):
            place = self._line_stating[field]
            self._lines[place] = self._lines[place].replace(remark=remark)
            self._remarks.append(remark)
        for name in had_twice(hero):
            self._remarks.append(f"“{name}” is there more than once. Remove or reword the others.")
        notes = "\n".join(line.text for line in self._lines if not line.understood)
        if len(notes) > limits.NOTE_LENGTH:
            raise Refusal(
                "The lines that were not understood do not fit in the notes, "
                f"which can be at most {limits.NOTE_LENGTH:,} characters long."
            )
        remarks = tuple(dict.fromkeys(self._remarks))
        return Reading(hero=hero, lines=tuple(self._lines), remarks=remarks, notes=notes)

    def _read_item(self, item: Item) -> None:
        text, understood = unseal(item.text), True
        try:
            meaning, *remarks = self._take(item)
            self._remarks += remarks
        except Unreadable as why:
            meaning, remarks, understood = "kept in the notes", [str(why)], False
            self._remarks.append(f"“{_shortened(text)}” is kept in the notes. {why}")
        except Refusal as why:
            raise Refusal(f"Line {item.number}, “{_shortened(text)}”: {why}") from why
        self._mid_sentence = meaning == "description" and not (item.key or _FULL_STOP.search(text))
        if item.key or (understood and meaning not in {"title", "heading"}):
            self._at_the_top = False
        self._lines.append(
            ReadLine(
                number=item.number,
                text=text,
                meaning=meaning,
                remark=" ".join(remarks),
                understood=understood,
            )
        )

    def _take(self, item: Item) -> _Taken:
        if item.heading:
            self._section = item.key
            return ("heading",)
        section = self._section
        if section not in _LISTS or item.key not in {None, section}:
            self._section = None
        if item.key:
            return self._keyed(item.key, item.rest)
        if (rank := two_weapon_rank(item.text)) is not None:
            return self._two_weapons(rank)
        return self._unkeyed(item, section)

    def _keyed(self, key: str, text: str) -> _Taken:
        if key in FACTS:
            return self._fact(FACTS[key](text))
        if key in {"everyday", "belongings"}:
            raise Unreadable("It is not a trait.")
        if key == "description":
            return self._describe(literal(text))
        if text.lower() in _NOTHING:
            return ("nothing to add",)
        if key not in _KINDS and (rank := two_weapon_rank(text)) is not None:
            return self._two_weapons(rank)
        if key in {"ability", "abilities"}:
            self._assembly.add(ability := ability_from(text))
            return (f"special ability {ability.name}",)
        if key == "condition":
            return self._condition(take_apart(text))
        return self._trait(take_apart(text), key)

    def _unkeyed(self, item: Item, section: str | None) -> _Taken:
        text, phrase = item.text, take_apart(item.text)
        plain = not phrase.score and not phrase.marks
        if plain and self._at_the_top and (taken := self._opening(text)):
            return taken
        if plain and item.set_as_heading:
            self._section = None
            return ("heading",)
        if "archetype" in phrase.marks:
            return self._trait(phrase, None)
        if section and section in _KINDS and not _is_sentence(text):
            remark = f"“{phrase.name}” is read as the {section.replace('_', ' ')} of its heading."
            return (*self._keyed(section, text), remark)
        if section and _belongs_under(section, text, phrase):
            return self._keyed(section, text)
        if plain:
            return self._without_value(text, phrase, section)
        if phrase.score and phrase.score.bare and _is_sentence(text) and text[0].isupper():
            remark = f"“{_shortened(unseal(text))}” is read as description, not as a trait."
            return (*self._describe(unseal(text)), remark)
        if phrase.score:
            _check_unkeyed(phrase.score)
        return self._trait(phrase, section)

    def _opening(self, text: str) -> _Taken:
        """The name or a title, if that is what this valueless line at the top is."""
        if "name" in self._keys:
            if _is_sentence(text) and self._lines:
                return ()
            remark = f"“{_shortened(unseal(text))}” is read as part of the title."
            return ("title", remark) if self._lines else ("title",)
        if _UNKNOWN_KEY.match(text) or (_is_sentence(text) and not text.istitle()):
            return ()
        return self._keyed("name", text)

    def _without_value(self, text: str, phrase: Phrase, section: str | None) -> _Taken:
        if _UNKNOWN_KEY.match(text):
            raise Unreadable("It has no value, and the words before the colon are not a key.")
        if _is_sentence(text) or (self._mid_sentence and _FULL_STOP.search(text)):
            return self._describe(unseal(text))
        if len(text.split()) > _LONGEST_PHRASE:
            remark = f"“{_shortened(unseal(text))}” has no value, and is read as description."
            return (*self._describe(unseal(text)), remark)
        if not any(map(str.isalpha, phrase.name)):
            raise Unreadable("It has no words in it.")
        return self._trait(phrase, section)

    def _describe(self, text: str) -> _Taken:
        self._assembly.description.append(text)
        return ("description",)

    def _fact(self, fact: Fact) -> _Taken:
        self._assembly.state(fact)
        self._line_stating |= dict.fromkeys(fact.fields, len(self._lines))
        return (fact.meaning, fact.remark) if fact.remark else (fact.meaning,)

    def _two_weapons(self, rank: int) -> _Taken:
        meaning = f"two weapon fighting {spell_penalties(rank)}, rank {rank}"
        return self._fact(Fact({"two_weapon_rank": rank}, meaning))

    def _condition(self, phrase: Phrase) -> _Taken:
        self._assembly.add(condition := condition_from(phrase))
        name, value = condition.name, signed(condition.value)
        remarks = [] if phrase.score else [f"“{name}” has no value, so it is read as {value}."]
        marked = ", marked AC" if condition.ac else ""
        return (f"condition {name} {value}{marked}", *remarks, *run_together(phrase))

    def _trait(self, phrase: Phrase, key: str | None) -> _Taken:
        held, remarks = self._assembly.parts, []
        kind = _KINDS.get(key, "archetype" if "archetype" in phrase.marks else "regular")
        if kind == "archetype" and held.archetype:
            if held.second_archetype or "second_archetype" in self._keys:
                raise Unreadable("The hero already has an archetype.")
            kind = "second_archetype"
            remarks.append(f"“{phrase.name}” is read as the second archetype.")
        elif kind == "second_archetype" and held.second_archetype:
            raise Unreadable("The hero already has a second archetype.")
        if key == "flaws" and kind == "regular" and (score := _as_flaw(phrase.score)):
            phrase = phrase._replace(score=score)
            value = signed(score.numbers[0])
            remarks.append(f"“{phrase.name}” is listed as a negative, so it is read as {value}.")
        trait, assumed, ignored = trait_from(phrase, kind)
        if trait.attack and any(other.attack for other in held.traits):
            trait = trait.replace(attack=False)
            remarks.append(f"Only one trait can be the attack bonus, so “{trait.name}” is not.")
        if any(other.name.casefold() == trait.name.casefold() for other in held.traits):
            remarks.append(f"“{trait.name}” appears more than once, and each one counts.")
        self._assembly.add(trait)
        return (_meaning(trait), *remarks, *assumed, *ignored)


def _belongs_under(section: str, text: str, phrase: Phrase) -> bool:
    """Whether an unkeyed item takes the key of the heading above it."""
    if section in {"belongings", "condition"}:
        return True
    if section in {"ability", "abilities", "description"}:
        return not phrase.score or phrase.score.bare
    if section not in FACTS or (section == "name" and phrase.score):
        return False
    try:
        FACTS[section](text)
    except Unreadable:
        return False
    return True


def _check_unkeyed(score: Score) -> None:
    if not any(score.numbers):
        raise Unreadable("Its value is 0. If it is a trait, put “Trait:” in front.")
    if not score.signed and max(score.numbers) > HIGHEST_UNSIGNED:
        raise Unreadable("The number is large for a trait. If it is one, give it a sign.")


def _as_flaw(score: Score | None) -> Score | None:
    """The negative that a missing or unsigned value stands for in a list of flaws."""
    if score and (score.signed or len(score.numbers) > 1):
        return None
    return Score((-score.numbers[0] if score else -1,), signed=True, bare=False)


def _is_sentence(text: str) -> bool:
    typed = unseal(text)
    return bool(_FULL_STOP.search(typed)) and len(typed.split()) >= _SHORTEST_SENTENCE


def _shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTATION else f"{text[:_LONGEST_QUOTATION].rstrip()}…"


def _meaning(trait: Trait) -> str:
    marks = [
        f"{stat.upper()}{' (negative side)' if trait.is_split and side == 'negative' else ''}"
        for stat in STATS
        if (side := trait.marked_side(stat))
    ]
    marks += ["attack"] * trait.attack + ["Quick Death"] * trait.quick_death
    noun = trait.kind.replace("_", " ") if trait.is_archetype else "trait"
    return f"{noun} {trait.label}" + (f", marked {', '.join(marks)}" if marks else "")
