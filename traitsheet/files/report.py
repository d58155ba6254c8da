"""A play report as Markdown, fit to post."""

import re
from collections.abc import Iterable, Iterator

from rules.base.direction import without_loose_direction
from rules.dice.throws import Roll
from rules.hero import Hero
from traitsheet.characters.history import Line
from traitsheet.journal.passages import Passage, SmallChange
from traitsheet.journal.report import Report
from traitsheet.lib import commonmark

_LIST_ITEM = re.compile(r"(?:[-+*]|\d+[.)]) ")


def report_markdown(hero: Hero, report: Report, told: Iterable[Passage] | None = None) -> str:
    """The whole report, or only the passages `told`."""
    passages = report.whole() if told is None else told
    title = f"# {escaped(hero.title)}: {report.chapter.title}"
    return "\n\n".join([title, *_blocks(passages, report.mechanics)]) + "\n"


def escaped(text: str) -> str:
    return commonmark.escaped(without_loose_direction(text))


def _blocks(passages: Iterable[Passage], mechanics: bool) -> Iterator[str]:
    in_list = False
    for passage in passages:
        block = _block(passage, mechanics)
        # Two entries' lists would be numbered as one.
        if in_list and _LIST_ITEM.match(block):
            yield commonmark.END_OF_LIST
        yield block
        in_list = bool(_LIST_ITEM.match(re.findall(r"(?m)^\S.*|\A", block)[-1]))


def _block(passage: Passage, mechanics: bool) -> str:
    entry = passage.entry
    if passage.changes:
        return _quoted(" · ".join(map(_change, passage.changes)))
    if entry.topic == "journal":
        return commonmark.rewritten(entry.text)
    details = [escaped(line) for line in entry.detail.splitlines() if line.strip()]
    if entry.verb == "new_scene":
        heading = f"## {escaped(entry.summary)}"
        return f"{heading}\n\n{_quoted(*details)}" if mechanics and details else heading
    if mechanics and passage.has_telling_dice:
        rolls = (_roll(roll, entry) for roll in entry.rolls)
        return _quoted(_signed(f"*{escaped(entry.summary)}*", entry.actor), *rolls, *details)
    answers = [f"**{escaped(passage.answer)}**"] if passage.answer else []
    return _quoted(f"*{escaped(entry.summary)}*", *answers, *details)


def _quoted(*lines: str) -> str:
    return "  \n".join(f"> {line}" for line in lines)


def _signed(words: str, actor: str) -> str:
    return f"{words} by {escaped(actor)}" if actor else words


def _change(change: SmallChange) -> str:
    words = _signed(escaped(change.words), change.actor)
    return f"{words} ({escaped(change.detail)})" if change.detail else words


def _roll(roll: Roll, entry: Line) -> str:
    is_named_above = len(entry.rolls) == 1 and roll.label in entry.summary
    words = [
        "" if is_named_above else f"{escaped(roll.label)}:",
        *(f"`{face}`" for face in roll.faces),
        # After the faces, a leading sign cannot be taken for a list.
        escaped(roll.working).removeprefix(
            "\\" if roll.working[:1] in "+=-" and roll.faces else ""
        ),
        roll.outcome and f"**{escaped(roll.outcome)}**",
        roll.terms and f"· {escaped(roll.terms)}",
    ]
    return " ".join(filter(None, words))


def whole_report(hero: Hero, report: Report) -> bytes:
    """Written a part at a time, since parsed prose takes many times the room of its text."""
    title = report_markdown(hero, report, ())
    parts = (report_markdown(hero, report, told).removeprefix(title) for told in report.parts())
    return "".join((title, *parts)).encode()
