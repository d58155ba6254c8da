"""The cells of a row, joined into the lines that a player would have typed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.notation.phrases.phrase import is_only_marks
from rules.notation.phrases.scores import is_only_a_score
from rules.notation.text.keys import LISTS, key_named, side_named, take_key
from rules.notation.text.rows import Row

_COLUMNS = {
    "value": "value, score, rating, rank, bonus, modifier, mod, pts, +/-, damage, dmg, dice",
    "count": "qty, quantity, count, amount, number",
    "note": "note, notes, comment, comments, remarks, details, effect, scope, why",
    "kind": "type, kind, category",
    "marks": "marks, mark, counts for, applies to",
    "subject": "field, stat, attribute, key, skill, thing, what",
    "index": "no, no.",
}
_COLUMN = {word: column for column, words in _COLUMNS.items() for word in words.split(", ")}
_KINDS = {"regular": "", "normal": "", "positive": "", "split": "", "negative": "Flaw"}
_BESIDE_A_LIST = {"level": "value", "points": "value", "description": "note"}


class Cell(NamedTuple):
    """`column` is the key that the table's header gives it."""

    text: str
    note: str = ""
    column: str | None = None
    doubt: str = ""


def is_header(row: Row) -> bool:
    cells = [cell for cell in row.cells if cell]
    known = [
        bool(_COLUMN.get(cell.lower()) or key_named(cell) or side_named(cell)) for cell in cells
    ]
    if len(cells) > 1 and all(known):
        return True
    if not cells or any(letter.isdigit() or letter == ":" for letter in "".join(cells)):
        return False
    if len(cells) == 2 and key_named(cells[0]) not in {None, "trait"}:
        return False
    return row.above_a_rule or (row.table and len(cells) > 2 and all(known[:2]))


def cells_of(row: Row, header: Sequence[str]) -> list[Cell]:
    first = next((at for at, cell in enumerate(row.cells) if cell), 0)
    columns = _columns(header)
    keyed = key_named(row.cells[first].rstrip(": ")) and columns[first : first + 1] != ["kind"]
    if not header or keyed or len(row.cells) < 2:
        return list(_by_their_looks([cell for cell in row.cells if cell], row.table))
    if any(row.cells[len(header) :]):
        return _past_its_header(row.cells, header)
    return list(_by_column(row.cells, header, columns))


def _past_its_header(row: Sequence[str], header: Sequence[str]) -> list[Cell]:
    """Such a row was lined up by eye, so its empty cells mean nothing."""
    filled = [cell for cell in row if cell]
    titles = [title for at, title in enumerate(header) if title or (not at and row[0])]
    cells = list(_by_column(filled, titles, _columns(titles)))
    if cells and len(filled) != len(titles):
        cells[0] = cells[0]._replace(doubt="does not line up with its table’s header.")
    return cells


def _columns(header: Sequence[str]) -> list[str]:
    columns = [
        _COLUMN.get(title.lower()) or key_named(title) or side_named(title) or "other"
        for title in header
    ]
    if "name" in columns and {"value", "count", "kind"}.intersection(columns):
        columns[columns.index("name")] = "subject"
    if columns and columns[0] in {"subject", *LISTS}:
        columns[1:] = [_BESIDE_A_LIST.get(column, column) for column in columns[1:]]
    return columns


def _by_column(cells: Sequence[str], header: Sequence[str], columns: list[str]) -> Iterator[Cell]:
    found: list[Cell] = []
    kind = ""
    # A row's value and note may stand to the left of what they belong to.
    subjects = [at for at, one in enumerate(columns) if one in {"subject", *LISTS}]
    first = subjects[0] if len(subjects) == 1 and columns[0] in _COLUMNS else None
    for place, cell in sorted(enumerate(cells), key=lambda placed: placed[0] != first):
        column, title = (columns[place], header[place]) if place < len(header) else ("note", "")
        if not cell or column == "index" or (not place and not title and cell.isdigit()):
            continue
        if column == "kind" and (key_named(cell) or cell.lower() in _KINDS):
            kind = _KINDS.get(cell.lower(), cell)
        elif column in {"traits", "flaws"} and found and is_only_a_score(cell):
            found[-1] = _with_side(found[-1], cell, negative=column == "flaws")
        elif column in LISTS or column == "subject" or (column in _COLUMNS and not found):
            found.append(Cell(cell, column=column if column in LISTS else None))
        elif column == "value" and _is_words(cell) and any(map(_has_value, cells)):
            found[-1] = _joined(found[-1], cell, "note", title)
        elif column in _COLUMNS or (column == "other" and found and "name" not in columns):
            found[-1] = _joined(found[-1], cell, column, title)
        elif found and found[-1].column == "gear":
            found[-1] = _joined(found[-1], f"{title} {cell}", "value" if column == "ac" else "", "")
        else:
            found.append(
                Cell(f"{title}: {cell}" if title and (found or column != "other") else cell)
            )
    if kind and found:
        found[0] = found[0]._replace(text=f"{kind}: {found[0].text}")
    yield from found


def _joined(last: Cell, cell: str, column: str, title: str) -> Cell:
    if column == "count":
        return last._replace(text=f"{last.text} x{cell}")
    if column == "value" or (is_only_a_score(cell) and not _has_value(last.text)):
        return last._replace(text=f"{last.text} {cell}")
    if is_only_marks(cell):
        return last._replace(text=f"{last.text} [{cell.strip('[]()')}]")
    note = f"{title}: {cell}" if column == "other" and title else cell
    return last._replace(note=f"{last.note}; {note}" if last.note else note)


def _with_side(last: Cell, cell: str, *, negative: bool) -> Cell:
    """From a table with a column for each side of a trait."""
    if not cell.strip("0"):
        return last
    side = f"-{cell}" if negative and cell.isdecimal() else cell
    return last._replace(text=f"{last.text}{'/' if _has_value(last.text) else ' '}{side}")


def _is_words(cell: str) -> bool:
    return not is_only_marks(cell) and not any(map(str.isdigit, cell))


def _has_value(text: str) -> bool:
    return text.rstrip(")]")[-1:].isdigit()


def _by_their_looks(cells: list[str], table: bool) -> Iterator[Cell]:
    last: Cell | None = None
    noted = False
    for place, cell in enumerate(cells):
        below = cells[place + 1] if place + 1 < len(cells) else ""
        label = bool(below) and (cell.endswith(":") or bool(key_named(cell)))
        if last is None:
            last = Cell(cell)
        elif (last.text.endswith(":") or key_named(last.text)) and not take_key(cell)[0]:
            last = Cell(f"{last.text.rstrip(': ')}: {cell}")
        elif is_only_a_score(last.text):
            last, noted = Cell(f"{last.text}: {cell}"), True
        elif is_only_a_score(cell) and not _has_value(last.text):
            last, noted = _joined(last, cell, "value", ""), True
        elif is_only_a_score(cell) and (take_key(last.text)[0] == "hp" or cell[0] in "-−–"):
            last = last._replace(text=f"{last.text}/{cell}")
        elif not label and (is_only_marks(cell) or (noted and _is_remark(cell, below, table))):
            last = _joined(last, cell, "note", "")
        elif table and not label and not take_key(cell)[0] and _continues(last.text, cell, below):
            last = last._replace(text=f"{last.text} {cell}")
        else:
            yield last
            last, noted = Cell(cell), False
    if last:
        yield last


def _is_remark(cell: str, below: str, table: bool) -> bool:
    ends_in_a_value = _has_value(cell) and (not table or is_only_a_score(cell.split()[-1]))
    return not ends_in_a_value and not take_key(cell)[0] and not is_only_a_score(below)


def _continues(text: str, cell: str, below: str) -> bool:
    """Whether a tab only stood for a space, as in `sword⇥d8` or in the middle of prose."""
    is_dice = cell.lstrip("0123456789")[:2].lower().rstrip("0123456789") == "d"
    prose = take_key(text)[0] in {"description", "notes"}
    return prose or is_dice or (cell[0] in "+-−–(x×" and not _has_value(text) and not below)
