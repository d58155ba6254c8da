"""What the owner's pages know of the journal. Nothing is read until it is asked for."""

from datetime import timedelta
from functools import cached_property

from django.http import QueryDict
from django.utils import timezone

from rules.hero import Hero
from traitsheet.characters import history
from traitsheet.characters.models import Character, Entry, Standing
from traitsheet.journal import deeds, recaps
from traitsheet.journal.report import Report
from traitsheet.journal.search import Page

_AWAY = timedelta(hours=12)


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
    def backing(self) -> deeds.TraitEvidence:
        return deeds.backing(self._character, self._hero)

    @property
    def was_away(self) -> bool:
        return timezone.now() - self._character.updated_at > _AWAY

    @cached_property
    def last_ending(self) -> Entry | None:
        """The entry that holds the latest recap."""
        if self._hero.session == int(self._hero.in_session):
            return None
        endings = history.lines(self._character).filter(verb="end_session")
        return endings.filter(standing=Standing.DONE).first()

    @property
    def recap_so_far(self) -> str:
        return recaps.recap(self._character, self._hero)

    def entry(self, number: int) -> Entry | None:
        return history.lines(self._character).filter(number=number).first()
