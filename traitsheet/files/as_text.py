"""Copy as text: a hero or a play report in each form, as the parts that are copied one by one."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.hero import Hero
from rules.notation.heroes.writer import write_hero
from traitsheet.characters.models import Character
from traitsheet.files.markdown import shared_markdown
from traitsheet.files.report import report_text
from traitsheet.journal.report import Report
from traitsheet.sharing import discord_text
from traitsheet.sharing.marks import DISCORD, FORUM, MARKDOWN, PLAIN, Marks
from traitsheet.sharing.outline import Outline, Row, outline
from traitsheet.sharing.public import public_hero

_MARKS = {"plain": PLAIN, "markdown": MARKDOWN, "forum": FORUM, "discord": DISCORD}


class Copyable(NamedTuple):
    form: str
    parts: list[str]


def hero_as_text(character: Character, hero: Hero, form: str | None) -> Copyable:
    if form == "markdown":
        return _copyable(form, shared_markdown(character))
    if form in ("forum", "discord"):
        return _copyable(form, "\n\n".join(_sheet(outline(hero), _MARKS[form])) + "\n")
    return _copyable("plain", write_hero(public_hero(hero)))


def report_as_text(hero: Hero, report: Report) -> Copyable:
    """As much of the report as its page shows."""
    form = report.form if report.form in _MARKS else "markdown"
    return _copyable(form, report_text(hero, report, report.part[0], _MARKS[form]))


def _copyable(form: str, text: str) -> Copyable:
    return Copyable(form, discord_text.parts(text) if form == "discord" else [text])


def _sheet(sheet: Outline, marks: Marks) -> Iterator[str]:
    vitals = " · ".join([sheet.stage, *(_row(row, marks) for row in sheet.vitals)])
    yield f"{marks.title(marks.line(sheet.title))}\n{vitals}"
    for section in sheet.sections:
        rows = marks.listed([_row(row, marks) for row in section.rows], None)
        yield f"{marks.heading(marks.line(section.heading))}\n{rows}"
    if sheet.about.strip():
        yield "\n".join([marks.heading("About"), *map(marks.line, sheet.about.splitlines())])


def _row(row: Row, marks: Marks) -> str:
    figures = marks.line(f"{row.score} {row.figure}")
    detail = row.detail and f"({marks.line(row.detail)})"
    return " ".join(filter(None, (marks.line(row.name), figures and marks.bold(figures), detail)))
