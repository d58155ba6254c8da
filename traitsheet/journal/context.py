"""What the owner's pages know of the journal. Nothing is read until it is asked for."""

from datetime import date
from functools import cached_property

from django.http import QueryDict

from rules.hero import Hero
from traitsheet.characters import history
from traitsheet.characters.models import Character, Entry
from traitsheet.journal import deeds, recaps, sessions
from traitsheet.journal.report import Report
from traitsheet.journal.search import Page
from traitsheet.journal.timeline import Row, timeline


class Journal:
    def __init__(self, character: Character, hero: Hero, view: QueryDict) -> None:
        self._character = character
        self._hero = hero
        self._view = view

    @cached_property
    def page(self) -> Page:
        return Page(self._character, self._view)

    @cached_property
    def report(self) -> Report:
        return Report(self._character, self._view)

    @cached_property
    def timeline(self) -> list[Row]:
        return timeline(self._character, self._hero)

    @cached_property
    def backing(self) -> deeds.TraitEvidence:
        return deeds.backing(self._character, self._hero)

    @property
    def recap_so_far(self) -> recaps.Recap:
        return recaps.recap(self._character, self._hero)

    @property
    def undone_ending(self) -> Entry | None:
        """If the session under way was ended before, its title and summary are offered again."""
        marks = history.lines(self._character).filter(verb__in=("start_session", "end_session"))
        last = marks.first()
        return last if last and last.verb == "end_session" else None

    @property
    def latest_day(self) -> date:
        return recaps.latest_day()

    def ending(self, number: int) -> Entry | None:
        endings = history.lines(self._character).filter(verb__in=sessions.ENDINGS)
        return endings.filter(number=number).first()

    def entry(self, number: int) -> Entry | None:
        return history.lines(self._character).filter(number=number).first()
