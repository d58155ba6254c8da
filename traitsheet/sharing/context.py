"""What the pages behind a share link know: the public hero, and what the owner has switched on."""

from functools import cached_property

from django.http import QueryDict

from rules.hero import Hero
from traitsheet.characters import history, rows
from traitsheet.characters.models import Character, Entry
from traitsheet.journal.growth import Growth
from traitsheet.lib.caches import VersionCache
from traitsheet.lib.numerals import whole_number
from traitsheet.lib.paging import Pager
from traitsheet.live.panels import Panels
from traitsheet.sharing.public import (
    EXTRAS,
    public_entries,
    public_hero,
    public_lines,
    shared_portrait,
)
from traitsheet.sharing.report import SharedReport

# All the viewers of a version get the same object, which lets its panels be drawn once.
_heroes: VersionCache[Hero] = VersionCache(megabytes=6)


def _public(character: Character) -> Hero:
    stamp = rows.stamp(character)
    return _heroes.get(stamp) or _heroes.put(stamp, public_hero(rows.load(character)))


class SharedContext:
    """Templates get this and never the character. Only `growth` holds more than the public hero."""

    phase = "shared"

    def __init__(self, character: Character, view: QueryDict) -> None:
        self._character = character
        self._view = view
        self.version = character.version
        self._start = whole_number(view.get("from")) or None
        self.hero = _public(character)
        self.portrait = shared_portrait(character)
        self.extras = tuple(extra for extra in EXTRAS if extra in character.share_extras)
        self.tab = tab if (tab := view.get("tab")) in self.extras else "sheet"

    @property
    def panels(self) -> Panels:
        return Panels("sharing/panels", self._character.id, shared=self, hero=self.hero)

    @cached_property
    def log(self) -> tuple[history.Line, ...]:
        lines = history.latest_of_play(self._character) if "log" in self.extras else ()
        return public_lines(lines)

    @cached_property
    def page(self) -> tuple[list[Entry], int | None]:
        """The entries of the Log tab, and the number at which the next page starts."""
        if self.tab != "log":
            return [], None
        pager = Pager(history.lines(self._character).exclude(history.OF_THE_JOURNAL), self._start)
        return public_entries(pager.rows), pager.older_start

    @cached_property
    def report(self) -> SharedReport | None:
        return SharedReport(self._character, self._view) if self.tab == "journal" else None

    @cached_property
    def growth(self) -> Growth | None:
        shown = "growth" in self.extras and self.hero.in_play
        return Growth(self._character, rows.load(self._character)) if shown else None
