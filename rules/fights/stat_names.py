"""What the foes of a block are called, and how many there are."""

import re
from dataclasses import replace

from rules.base import limits
from rules.base.plurals import singular
from rules.fights.stat_attacks import DICE
from rules.fights.stat_blocks import Block
from rules.fights.stat_figures import missing, settled
from rules.fights.stat_labels import Field, kind_of, pattern
from rules.fights.stat_reading import Figure

_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_COUNTS = {"a": 1, "an": 1, "a dozen": 12} | {word: n for n, word in enumerate(_WORDS, 1)}
_HOW_MANY = rf"(?P<count>{DICE}|\d+(?:-\d+)?)"
_LEADING = pattern(
    rf"(?:{_HOW_MANY}(?: ?[x×])?|(?P<word>{'|'.join(sorted(_COUNTS, reverse=True))}))"
    r"(?: (?P<name>.+)|$)"
)
_TRAILING = pattern(rf"(?P<name>.+?),? ?(?:\(?(?:\bx|×) ?|\((?=[^()]*\)$)){_HOW_MANY}\)?")
_BEFORE_THE_NAME = re.compile(r"[-\s,#•\"]*(?:\d+[a-z]?[.)] )?")
_NAME_WORDS = 6


def name_and_count(block: Block) -> tuple[Figure, Figure]:
    field, doubt = _naming(block)
    name, count = Figure("Foe", "default"), Figure("1", "default")
    if field:
        skipped = _BEFORE_THE_NAME.match(field.value)
        if skipped and skipped[0]:
            field = field.part(skipped.end())
        text = field.value.rstrip(' ,;:.([-"')
        if found := _LEADING.fullmatch(text) or _TRAILING.fullmatch(text):
            text = found["name"] or ""
            count = _count(found["count"] or str(_COUNTS[found["word"].lower()]))
        if count.how != "default" and count.text != "1" and text:
            text = singular(text)
        has_number = not field.line.is_heading and re.search(
            r"(?<!\S)(?:[\d+]+\b|\([^()]*\d)", text
        )
        if has_number or kind_of(text.partition(": ")[2]) or len(text.split()) > _NAME_WORDS:
            doubt = "The name may hold more than a name. Check it, and how many there are."
        text = (text[:1].upper() + text[1:])[: limits.NAME_LENGTH]
        figure = settled(field, text, doubt)
        name = figure if text else name
    for field in block.fields("count")[:1]:
        if given := re.match(_HOW_MANY, field.value):
            count = _count(given[0])
            field.mark("used", given.end())
    if name.how == "default" and any(not entry.fields for entry in block.entries):
        name = replace(name, how="guessed", why="No name was found.")
    return name, count


def _naming(block: Block) -> tuple[Field | None, str]:
    """The words that name it, and any doubt of that."""
    if labelled := block.fields("name"):
        return labelled[0], ""
    titles = []
    for entry in block.entries:
        if entry.kinds - {"other", "wordy"}:
            if entry.has_lead:
                return entry.lead, ""
            break
        if entry.is_title:
            titles.append(entry)
    if headings := [entry for entry in titles if entry.line.is_heading]:
        return headings[-1].lead, ""
    if not titles:
        return None, ""
    return titles[0].lead, "More than one line could be the name." if titles[1:] else ""


def _count(text: str) -> Figure:
    if not text.isdecimal():
        return missing(f"How many are there? Roll the {text}, and type the number.")
    if not 1 <= int(text) <= limits.FOES:
        return missing(f"A fight can have from 1 to {limits.FOES} foes.")
    return Figure(str(int(text)))
