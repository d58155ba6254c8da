"""From a whole text to its entries: one thing each, with its key and the heading above it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.notation.phrases.prose import has_full_stop, is_sentence
from rules.notation.phrases.scores import is_only_a_score
from rules.notation.text.attributes import NAMES, at_scores, has_scores
from rules.notation.text.cells import Cell, cells_of, is_header
from rules.notation.text.figures import at_figures, at_keys, figure_of
from rules.notation.text.keys import (
    LISTS,
    is_a_companion,
    key_named,
    list_named,
    side_named,
    take_key,
)
from rules.notation.text.lists import Member, at_commas, listed
from rules.notation.text.markup import BULLETS
from rules.notation.text.rows import Row, rows_of

UNKNOWN = "unknown"

_KEPT_WHOLE = {"description", "notes", "everyday", "ability", "gear"}
_WRAPPED = {"gear", "traits", "flaws"}
_AMONG_GEAR = {"coin", "gold", "rations", "gear"}
_LONGEST_HEADING = 5
_LONGEST_PREAMBLE = 8
_BOLD_RANK = 8
_OF_TRAITS = {"trait", "traits", "flaw", "flaws"}
_MINUS_BULLETS = ("[-]", "(-)", *"❌✗✘✖➖👎🔻")
_DIGIT = re.compile(r"\d")
# In a list of traits, `Experience 2` and `Age: -1` are more likely traits than facts.
_LIKE_A_TRAIT = re.compile(r"(?!gold|total)[^\W\d]{3,}(?: [1-6]|:? [-+−–][1-6])", re.IGNORECASE)
_GOES_ON_AS_A_LIST = re.compile(r"[\d)][,;] (?:[A-Z]|[^,;]++[,;])")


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
    rows = _with_values_from_below(rows_of(text))
    layout = _Layout(rows)
    for row, below in zip(rows, [*rows[1:], None], strict=False):
        layout.take(row, below)
    return layout.entries


def _with_values_from_below(rows: list[Row]) -> list[Row]:
    """A copied table may paste as one cell a line, and scores may stand below their names."""
    joined: list[Row] = []
    for row in rows:
        above = joined[-1].cells if joined else ()
        lone = len(row.cells) == len(above) == 1 and is_only_a_score(row.cells[0])
        if lone and not _DIGIT.search(above[0]) and not is_sentence(above[0]):
            joined[-1] = joined[-1]._replace(cells=(*above, *row.cells))
        elif len(row.cells) == len(above) > 1 and NAMES.fullmatch(" ".join(above)):
            joined[-1] = row._replace(cells=sum(zip(above, row.cells, strict=True), ()))
        else:
            joined.append(row)
    return joined


class _Layout:
    def __init__(self, rows: list[Row]) -> None:
        self.entries: list[Entry] = []
        self._section = Section()
        self._filled = False
        self._header: tuple[str, ...] = ()
        self._parent: Row | None = None
        self._notes_between = False
        self._scored = any(has_scores(" ".join(row.cells)) for row in rows)
        # Where some lines start with a plus, a dash in its place is a minus.
        self._plus_indents = {row.indent for row in rows if row.bullet == "+"}

    def take(self, row: Row, below: Row | None) -> None:
        words = " | ".join(filter(None, row.cells))
        if len(row.cells) < 2 or (row.after_a_gap and not self._fits_the_header(row)):
            self._header = ()
        if self._ends_the_list(row, words):
            self._open(Section())
        if row.struck:
            self.entries.append(Entry(row.number, words, "struck", words))
        elif is_header(row):
            self._header, self._parent = row.cells, None
            self.entries.append(Entry(row.number, words, None, words, heading=True))
        elif not self._take_scores(row, below) and not self._take_as_note(row, words, below):
            self._take_cells(row, below)
        self.entries += [Entry(row.number, link, "everyday", link) for link in row.links]

    def _fits_the_header(self, row: Row) -> bool:
        return len(row.cells) == len(self._header) and any(map(is_only_a_score, row.cells))

    def _ends_the_list(self, row: Row, words: str) -> bool:
        """Only a heading ends a heading's list. A gap ends any other, unless it has paragraphs."""
        if self._section.rank:
            return 0 < row.rank <= self._section.rank
        # No private note may end up in the description.
        private = self._section.key == "notes" and is_sentence(words)
        last = self._parent
        spaced = last and (last.bold or last.after_a_gap or self._notes_between)
        goes_on = private or (last and spaced and last.bullet == row.bullet and _has_value(words))
        return row.after_a_gap and self._filled and not goes_on

    def _open(self, section: Section) -> None:
        self._section, self._filled, self._parent = section, False, None

    def _take_scores(self, row: Row, below: Row | None) -> bool:
        scores, rest = at_scores(" ".join(row.cells).strip()) if self._scored else ([], "")
        for text, trait in scores:
            doubt = "is read by its modifier, and the score is passed over." * bool(trait)
            key = "trait" if trait else "score"
            self.entries.append(Entry(row.number, text, key, trait or text, doubt=doubt))
            self._filled, self._parent = True, None
        if scores and take_key(rest)[0]:
            self._take_cells(row._replace(cells=(rest,)), below)
        elif scores and rest:
            self.entries.append(Entry(row.number, rest, "everyday", rest))
        return bool(scores)

    def _take_as_note(self, row: Row, words: str, below: Row | None) -> bool:
        """Words that are indented below an entry, or are its paragraph, are about that entry."""
        parent = self._parent
        if not parent or len(row.cells) > 1 or words.endswith(":") or take_key(words)[0]:
            return False
        among_traits = self._section.key in _OF_TRAITS
        titled = bool(self.entries[-1].section.key and (parent.bold or parent.rank))
        titled &= not parent.cells[0].isupper()
        if has_full_stop(words):
            is_about = titled or among_traits or bool(parent.bulleted and below and below.bulleted)
        else:
            is_about = titled and among_traits and not row.after_a_gap
        plain = not (row.bulleted or row.rank or row.bold or list_named(words))
        between = plain and (is_about or (parent.bulleted and self._notes_between))
        if (row.after_a_gap and not (titled and is_about)) or _has_value(words):
            return False
        if row.indent <= parent.indent and not between:
            return False
        last = self.entries[-1]
        self.entries[-1] = last._replace(note=f"{last.note}; {words}" if last.note else words)
        self._notes_between |= row.indent <= parent.indent
        return True

    def _take_cells(self, row: Row, below: Row | None) -> None:
        cells = cells_of(row, self._header)
        for cell in cells:
            if section := self._heading(cell.text, row, below if len(cells) == 1 else None):
                # A heading within a list, such as `### Social` under `## Flaws`, only sorts it.
                within = section.key == UNKNOWN and 0 < self._section.rank < row.rank
                self._open(self._section if within else section)
                key = section.key if section.key != UNKNOWN else None
                heading = Entry(row.number, cell.text, key, cell.text, heading=True)
                doubted = len(cells) == 1 and _may_be_an_entry(row, key, below)
                self.entries.append(heading._replace(doubt="is read as a heading." * doubted))
                continue
            found = list(self._entries(row, cell))
            found[-1] = found[-1]._replace(note=cell.note)
            found[0] = found[0]._replace(doubt=found[0].doubt or cell.doubt)
            self.entries += found
            last = found[-1]
            is_trait = last.key in {None, "archetype", "second_archetype", "trait", "flaw"}
            is_titled = (row.bold or row.rank) and last.section.key in LISTS
            is_parent = is_trait and (_has_value(last.text) or is_titled) and not row.links
            in_prose = last.section.key in {"notes", "description"}
            self._parent = row if is_parent and not in_prose else None
            if row.runs_over and last.key in _WRAPPED:
                self._open(Section(last.key))
                self._filled = True

    def _heading(self, text: str, row: Row, below: Row | None) -> Section | None:
        title, section = text.rstrip(": "), self._section
        key, rest = take_key(text)
        if key and rest:
            return None
        set_apart = bool(row.rank or row.bold) and not row.bulleted
        leads = bool(below and (below.bulleted > row.bulleted or below.indent > row.indent))
        short = len(title.split()) <= _LONGEST_HEADING and not is_sentence(title)
        valueless = not _has_value(title)
        if key or text.endswith(":"):
            key = key or list_named(title) or (UNKNOWN if valueless else None)
            return Section(key, title, row.rank) if key and short else None
        named = key_named(title) or (
            side_named(title) if below and self._starts_a_list(row) else None
        )
        # A bullet among others is an entry, and so is a backpack among gear.
        unlike = bool(below and below.bulleted and below.bullet != row.bullet)
        is_entry = row.bulleted or named == section.key or title.lower() == "backpack"
        if named and (leads or unlike or set_apart or not is_entry):
            return Section(named, title, row.rank)
        if not short or not (set_apart or leads) or len(row.cells) > 1:
            return None
        # `My flaws (3)` heads a list, but `Pack rat (1)` is an entry.
        words = title.partition("(")[0]
        within = section.key in LISTS and 0 < section.rank < (row.rank or row.bold * _BOLD_RANK)
        ends_in_a_key = any(map(key_named, (words, *words.split()[-1:])))
        sure = ends_in_a_key or (valueless and not within)
        if sure and not _has_value(words) and (named := list_named(title)):
            return Section(named, title, row.rank)
        if within and (section.key == "notes" or not leads):
            return None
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
        if is_a_companion(self._section.title, cell.text) and not take_key(cell.text)[0]:
            self._filled = True
            yield Entry(row.number, cell.text, "companion", cell.text, self._section)
            return
        for text in at_keys(cell.text):
            key, rest = take_key(text)
            doubt, among_traits = "", self._section.key in _OF_TRAITS
            if among_traits and key in {"xp", "gold", "everyday"} and _LIKE_A_TRAIT.fullmatch(text):
                key, rest, doubt = None, text, "is read as a trait, like its heading."
            section = self._section_of(key, cell)
            dash = row.bullet in {"-", "–"} and row.indent in self._plus_indents
            minus = dash or row.bullet.startswith(_MINUS_BULLETS)
            if minus and section.key in {None, "traits", UNKNOWN} and _has_value(text):
                section = Section("flaws")
            entry = Entry(row.number, text, key, rest, section, doubt=doubt, bulleted=row.bulleted)
            if section.key == "notes" and not key:
                yield entry
            else:
                yield from _members(entry, above=len(self.entries)) or [entry]

    def _section_of(self, key: str | None, cell: Cell) -> Section:
        """The section that this entry is in. A key ends it, unless it is a heading's list."""
        section = self._section
        if cell.column not in {None, "trait"}:
            return Section(cell.column)
        stays = key is None or section.key in {key, f"{key}s"}
        stays |= section.key == "gear" and key in _AMONG_GEAR
        many = section.key in {*LISTS, UNKNOWN} or section.title.lower() == "archetypes"
        self._filled = True
        if not many or not (stays or section.rank):
            self._open(Section())
        return section if stays else Section()


def _may_be_an_entry(row: Row, key: str | None, below: Row | None) -> bool:
    """A plain `Bag` over nothing may be gear, and `History` over a word or two may be a trait."""
    if row.rank or row.bold or ":" in row.cells[0]:
        return False
    if not below:
        return key in {"gear", "description"}
    return key == "description" and len(" ".join(below.cells).split()) <= 2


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
        expected = kind in {"traits", "flaws", "conditions"}
        expected &= bool(key or _GOES_ON_AS_A_LIST.search(entry.rest))
        members = listed(entry.rest, expected=expected)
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
