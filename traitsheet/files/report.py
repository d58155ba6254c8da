"""A play report as text, fit to post."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from rules.dice.throws import Roll
from rules.hero import Hero
from rules.story.sessions import session_told
from traitsheet.characters.history import Line
from traitsheet.journal.passages import Passage, SmallChange
from traitsheet.journal.report import Report
from traitsheet.lib import commonmark
from traitsheet.sharing.marks import MARKDOWN, Marks
from traitsheet.sharing.prose import prose

_LIST_ITEM = re.compile(r"(?:[-+*]|\d+[.)]) ")


def report_text(
    hero: Hero, report: Report, told: Iterable[Passage], marks: Marks = MARKDOWN
) -> str:
    title = marks.title(f"{marks.line(hero.title)}: {marks.line(report.chapter.title)}")
    summary = [prose(report.summary, marks)] if report.summary else []
    blocks = chain(summary, (_block(passage, report.mechanics, marks) for passage in told))
    return "\n\n".join([title, *(_lists_apart(blocks) if marks is MARKDOWN else blocks)]) + "\n"


def escaped(text: str) -> str:
    return MARKDOWN.line(text)


def _lists_apart(blocks: Iterable[str]) -> Iterator[str]:
    in_list = False
    for block in blocks:
        # Two entries' lists would be numbered as one.
        if in_list and _LIST_ITEM.match(block):
            yield commonmark.END_OF_LIST
        yield block
        in_list = bool(_LIST_ITEM.match(re.findall(r"(?m)^\S.*|\A", block)[-1]))


def _block(passage: Passage, mechanics: bool, marks: Marks) -> str:
    entry = passage.entry
    if passage.changes:
        return marks.quoted(" · ".join(_change(change, marks) for change in passage.changes))
    if entry.topic == "journal":
        return prose(entry.text, marks)
    summary = marks.line(entry.summary)
    details = [marks.line(line) for line in entry.detail.splitlines() if line.strip()]
    if entry.topic == "session":
        told = session_told(entry.events)
        heading = marks.italic(summary + (told.title and f": {marks.line(told.title)}"))
        recap = [*map(marks.line, told.recap.lines), *details]
        return marks.quoted("\n".join([heading, *recap]))
    if entry.verb == "new_scene":
        below = [marks.quoted("\n".join(details))] if mechanics and details else []
        return "\n\n".join([marks.heading(summary), *below])
    if mechanics and passage.has_telling_dice:
        rolls = (_roll(roll, entry, marks) for roll in entry.rolls)
        lines = [_signed(marks.italic(summary), entry.actor, marks), *rolls]
    else:
        answers = [marks.bold(marks.line(passage.answer))] if passage.answer else []
        lines = [marks.italic(summary), *answers]
    return marks.quoted("\n".join([*lines, *details]))


def _signed(words: str, actor: str, marks: Marks) -> str:
    return f"{words} by {marks.line(actor)}" if actor else words


def _change(change: SmallChange, marks: Marks) -> str:
    words = _signed(marks.line(change.words), change.actor, marks)
    return f"{words} ({marks.line(change.detail)})" if change.detail else words


def _roll(roll: Roll, entry: Line, marks: Marks) -> str:
    is_named_above = len(entry.rolls) == 1 and roll.label in entry.summary
    words = [
        "" if is_named_above else f"{marks.line(roll.label)}:",
        *(marks.face(str(face)) for face in roll.faces),
        # After the faces, a leading sign cannot be taken for a list.
        marks.line(roll.working).removeprefix(
            "\\" if roll.working[:1] in "+=-" and roll.faces else ""
        ),
        roll.outcome and marks.bold(marks.line(roll.outcome)),
        roll.terms and f"· {marks.line(roll.terms)}",
    ]
    return " ".join(filter(None, words))


def whole_report(hero: Hero, report: Report) -> bytes:
    """Written a part at a time, since parsed prose takes many times the room of its text."""
    title = report_text(hero, report, ())
    parts = (report_text(hero, report, told).removeprefix(title) for told in report.parts())
    return "".join((title, *parts)).encode()
