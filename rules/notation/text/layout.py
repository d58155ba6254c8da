"""From a whole text to its entries: one thing each, with its key and the heading above it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.notation.phrases.prose import is_sentence
from rules.notation.phrases.scores import is_only_a_score
from rules.notation.text.cells import Cell, cells_of, fits_below, is_header
from rules.notation.text.figures import at_figures, at_keys, figure_of
from rules.notation.text.keys import LISTS, key_named, list_named, side_named, take_key
from rules.notation.text.lists import Member, at_commas, listed
from rules.notation.text.markup import BULLETS
from rules.notation.text.rows import Row, rows_of

UNKNOWN = "unknown"

_KEPT_WHOLE = {"description", "notes", "everyday", "ability", "gear"}
_WRAPPED = {"gear", "traits", "flaws"}
_AMONG_GEAR = {"coin", "gold", "rations", "gear"}
_LONGEST_HEADING = 5
_LONGEST_PREAMBLE = 8
_DIGIT = re.compile(r"\d")


class Section(NamedTuple):
    """`key` is `UNKNOWN` under a heading that names no kind of list."""

    key: str | None = None
    title: str = ""
    rank: int = 0


class Entry(NamedTuple):
    """`text` and `rest`, the part after the key, are still sealed."""

    number: int
    text: str
    key: str | None
    rest: str
    section: Section = Section()
    heading: bool = False
    note: str = ""
    # The end of a remark that begins with the entry's words.
    doubt: str = ""
    bulleted: bool = False


def entries_of(text: str) -> list[Entry]:
    layout, rows = _Layout(), _with_lone_values(rows_of(text))
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        layout.take(row, below)
    return layout.entries


def _with_lone_values(rows: list[Row]) -> list[Row]:
    """A table that is copied from a page may paste as one cell a line."""
    joined: list[Row] = []
    for row in rows:
        above = joined[-1].cells if joined else ()
        lone = len(row.cells) == len(above) == 1 and is_only_a_score(row.cells[0])
        if lone and not _DIGIT.search(above[0]) and not is_sentence(above[0]):
            joined[-1] = joined[-1]._replace(cells=(*above, *row.cells))
        else:
            joined.append(row)
    return joined


class _Layout:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self._section = Section()
        self._filled = False
        self._header: tuple[str, ...] = ()
        self._parent: Row | None = None
        self._notes_between = False

    def take(self, row: Row, below: Row | None) -> None:
        words = " | ".join(filter(None, row.cells))
        if len(row.cells) < 2 or (row.after_a_gap and not fits_below(row, self._header)):
            self._header = ()
        if row.after_a_gap and self._filled and not self._outlasts_a_gap(words):
            self._open(Section())
        if row.struck:
            self.entries.append(Entry(row.number, words, "struck", words))
        elif is_header(row):
            self._header, self._parent = row.cells, None
            self.entries.append(Entry(row.number, words, None, words, heading=True))
        elif not self._take_as_note(row, words, below):
            self._take_cells(row, below)
        self.entries += [Entry(row.number, link, "everyday", link) for link in row.links]

    def _outlasts_a_gap(self, words: str) -> bool:
        """Private notes run on over paragraphs, so that none ends up in the description."""
        return self._section.key == "notes" and bool(self._section.rank or is_sentence(words))

    def _open(self, section: Section) -> None:
        self._section, self._filled, self._parent = section, False, None

    def _take_as_note(self, row: Row, words: str, below: Row | None) -> bool:
        """Words that are indented below a trait, or stand between bullets, are about that trait."""
        parent = self._parent
        if not parent or row.after_a_gap or len(row.cells) > 1:
            return False
        goes_on = bool(below and below.bulleted and is_sentence(words))
        plain = not (row.bulleted or row.rank or row.bold or list_named(words))
        between = parent.bulleted and plain and (goes_on or self._notes_between)
        if row.indent <= parent.indent and not between:
            return False
        if words.endswith(":") or take_key(words)[0] or _has_value(words):
            return False
        last = self.entries[-1]
        self.entries[-1] = last._replace(note=f"{last.note}; {words}" if last.note else words)
        if row.indent <= parent.indent:
            self._notes_between, self._parent = True, None
        return True

    def _take_cells(self, row: Row, below: Row | None) -> None:
        cells = cells_of(row, self._header)
        for cell in cells:
            if section := self._heading(cell.text, row, below if len(cells) == 1 else None):
                self._open(section)
                key = section.key if section.key != UNKNOWN else None
                self.entries.append(Entry(row.number, cell.text, key, cell.text, heading=True))
                continue
            found = list(self._entries(row, cell))
            found[-1] = found[-1]._replace(note=cell.note)
            found[0] = found[0]._replace(doubt=found[0].doubt or cell.doubt)
            self.entries += found
            last = found[-1]
            is_trait = last.key in {None, "archetype", "second_archetype", "trait", "flaw"}
            is_parent = is_trait and _has_value(last.text) and not row.links and not row.rank
            in_prose = last.section.key in {"notes", "description"}
            self._parent = row if is_parent and not in_prose else None
            if row.runs_over and last.key in _WRAPPED:
                self._open(Section(last.key))
                self._filled = True

    def _heading(self, text: str, row: Row, below: Row | None) -> Section | None:
        title, section = text.rstrip(": "), self._section
        if section.key == "notes" and 0 < section.rank < row.rank and not key_named(title):
            return None
        key, rest = take_key(text)
        if key and rest:
            return None
        set_apart = bool(row.rank or row.bold) and not row.bulleted
        leads = bool(below and (below.bulleted > row.bulleted or below.indent > row.indent))
        short = len(title.split()) <= _LONGEST_HEADING and not is_sentence(title)
        valueless = not _has_value(title)
        if key or text.endswith(":"):
            return Section(key or list_named(title) or UNKNOWN, title, row.rank) if short else None
        named = key_named(title) or (
            side_named(title) if below and self._starts_a_list(row) else None
        )
        # A bullet among others is an entry, and so is a backpack among gear.
        unlike = bool(below and below.bulleted and below.bullet != row.bullet)
        if named and (leads or unlike or set_apart or not (row.bulleted or named == section.key)):
            return Section(named, title, row.rank)
        if not short or not (set_apart or leads) or len(row.cells) > 1:
            return None
        if not _has_value(title.partition("(")[0]) and (named := list_named(title)):
            return Section(named, title, row.rank)
        opens = all(entry.heading for entry in self.entries[:_LONGEST_HEADING])
        opens |= row.rank == 1 and self._only_a_preamble()
        stands_out = row.rank or (leads and not row.bulleted and (row.bold or row.after_a_gap))
        return Section(UNKNOWN, title, row.rank) if valueless and stands_out and not opens else None

    def _starts_a_list(self, row: Row) -> bool:
        """`Good` heads a list after a gap, a key or another such list, but not among traits."""
        after_a_key = bool(self.entries and self.entries[-1].key and not self.entries[-1].heading)
        after_its_like = bool(side_named(self._section.title))
        return not row.bulleted and (row.after_a_gap or after_a_key or after_its_like)

    def _only_a_preamble(self) -> bool:
        """A greeting or a note's front matter, which may stand above the name."""
        return len(self.entries) <= _LONGEST_PREAMBLE and all(
            entry.key not in {"name", "archetype", *LISTS}
            and (":" in entry.text or is_sentence(entry.text))
            for entry in self.entries
        )

    def _entries(self, row: Row, cell: Cell) -> Iterator[Entry]:
        for text in at_keys(cell.text):
            key, rest = take_key(text)
            section = self._section_of(key, cell)
            entry = Entry(row.number, text, key, rest, section, bulleted=row.bulleted)
            if section.key == "notes" and not key:
                yield entry
            else:
                yield from _members(entry, above=len(self.entries)) or [entry]

    def _section_of(self, key: str | None, cell: Cell) -> Section:
        """The section that this entry is in. A key ends it, and so does a single key's entry."""
        section = self._section
        if cell.column not in {None, "trait"}:
            return Section(cell.column)
        stays = key is None or section.key in {key, f"{key}s", "notes" if section.rank else None}
        stays |= section.key == "gear" and key in _AMONG_GEAR
        many = section.key in {*LISTS, UNKNOWN} or section.title.lower() == "archetypes"
        self._filled = True
        if not stays or not many:
            self._open(Section())
        return section if stays else Section()


def _has_value(text: str) -> bool:
    words = text.strip(":").split()
    return any(is_only_a_score(word.strip(",:")) for word in (*words[:1], *words[-1:])) or any(
        is_only_a_score(word) and not word.isdigit() for word in words
    )


def _members(entry: Entry, *, above: int) -> list[Entry]:
    """The things that one cell holds, when so many entries stand `above` it."""
    key, kind = entry.key, entry.key or entry.section.key
    if key in _KEPT_WHOLE or kind == "gear":
        return [entry]
    may_be_named = key == "name" or not (above or key)
    may_be_classed = above <= 1 and not kind
    if pieces := at_figures(entry.text, may_be_named=may_be_named, may_be_classed=may_be_classed):
        return [_piece(entry, text, given) for text, given in pieces]
    if kind in {"abilities", "pool"}:
        members = [Member(piece) for piece in at_commas(entry.rest)] if key else listed(entry.rest)
    elif key is None or key in LISTS or key.endswith("archetype"):
        members = listed(entry.rest, expected=key in {"traits", "flaws", "conditions"})
    else:
        return [entry]
    if len(members) < 2:
        return [entry]
    found = [
        _piece(entry, BULLETS.sub("", text, count=1) or text, None)._replace(doubt=doubt)
        for text, doubt in members
    ]
    shared = len(found) if key in LISTS else 1
    found[:shared] = [
        one if one.key else one._replace(key=key, rest=one.text) for one in found[:shared]
    ]
    return found


def _piece(entry: Entry, text: str, given: str | None) -> Entry:
    key, rest = (given, figure_of(text)) if given else take_key(text)
    return entry._replace(text=text, key=key, rest=rest)
