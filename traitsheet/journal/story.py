"""The story on the play screen: a short live tail, after pages that stay put.

Only the tail is a panel. `static/js/site/story.js` moves passages out of it as they grow old.
"""

from collections.abc import Iterable
from typing import NamedTuple

from traitsheet.characters import history
from traitsheet.characters.history import Line
from traitsheet.characters.models import Character, Standing
from traitsheet.journal.passages import Passage, passages
from traitsheet.lib.paging import pages

_LIVE_ENTRIES = 4
_PAGE_LENGTH = 60


class StoryPage(NamedTuple):
    """The entries numbered from `start` and below `before`."""

    start: int
    before: int
    passages: tuple[Passage, ...]


class Tail(NamedTuple):
    """The entries from `start` on. Those from `live` on are to be drawn again next time.

    `mended` is the latest version that may have altered an earlier line, as Undo or an edit does.
    """

    start: int
    live: int
    mended: int
    passages: tuple[Passage, ...]


def tail(character: Character, since: int) -> Tail:
    """`since` is the `live` of the tail that the page last had, or 0."""
    latest = history.latest(character)
    shown, is_full = _fitting(latest, history.LATEST_LENGTH)
    if not 0 < since <= character.version:
        since = _live_from(_page(latest, 0, 0, history.LATEST_LENGTH).passages, 0)
    elif is_full:
        since = max(since, shown[-1].number)
    told = passages(line for line in reversed(latest) if line.number >= since)
    return Tail(since, _live_from(told, since), _last_mended(latest, character.version), told)


def opening(character: Character, before: int) -> StoryPage:
    """What comes before the tail when the screen opens. It costs no query."""
    return _page(history.latest(character), 0, before, history.LATEST_LENGTH)


def page(character: Character, start: int, before: int) -> StoryPage:
    """The end of that stretch, if it is too long for one page."""
    lines = history.lines(character).filter(number__gte=start, number__lt=before)
    return _page(history.as_lines(lines[:_PAGE_LENGTH]), start, before, _PAGE_LENGTH)


def _fitting(newest_first: Iterable[Line], most: int) -> tuple[list[Line], bool]:
    """The lines that fit a page, and whether there may be earlier ones."""
    shown, beyond = next(pages(newest_first, most, history.line_size))
    return shown, beyond is not None or len(shown) == most


def _page(newest_first: tuple[Line, ...], start: int, before: int, most: int) -> StoryPage:
    shown, is_full = _fitting(newest_first, most)
    lines = []
    for line in shown:
        if not before or line.number < before:
            lines.append(line)
        # The story starts at Begin play, and leaves out the draft's edits.
        if line.verb == "begin_play" and line.standing != Standing.UNDONE:
            break
    else:
        start = shown[-1].number if is_full else start
    return StoryPage(start, before, passages(reversed(lines)))


def _live_from(told: tuple[Passage, ...], otherwise: int) -> int:
    numbers = [passage.entry.number for passage in told]
    return next((n for n in numbers if numbers[-1] - n < _LIVE_ENTRIES), otherwise)


def _last_mended(newest_first: tuple[Line, ...], version: int) -> int:
    for line in newest_first:
        if line.number < version or line.verb in history.UNDO_VERBS:
            return version
        version = line.number - 1
    return 0
