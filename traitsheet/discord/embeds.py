"""Public words as Discord's messages, escaped and within its limits."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.base.direction import without_loose_direction
from traitsheet.discord.client import Message
from traitsheet.sharing.discord_text import escaped, length, parts
from traitsheet.sharing.outline import Outline, Row

_TITLE = 256
_DESCRIPTION = 4096
_FIELD = 1024
_FIELDS = 25
_WHOLE = 6000
_COLOUR = 0x9A3B26
_SHORT_ABOUT = 500
_SHORT_DETAIL = 60


def words(text: str) -> str:
    return escaped(without_loose_direction(text))


def cut(markdown: str, most: int) -> str:
    return markdown if length(markdown) <= most else f"{parts(markdown, most - 1)[0]}…"


def of_lines(title: str, lines: Sequence[str]) -> Message:
    """The lines are already escaped. The last are left out if there is no room."""
    description = cut("\n".join(lines), _DESCRIPTION)
    return {"embeds": [{"title": _title(title), "description": description, "color": _COLOUR}]}


def of_outline(outline: Outline) -> Message:
    return {"embeds": [next(embed for embed in _ever_shorter(outline) if _fits(embed))]}


def _title(text: str) -> str:
    return cut(words(text), _TITLE)


def _ever_shorter(outline: Outline) -> Iterator[dict[str, Any]]:
    """Notes go before any row does, and then the longest sections lose rows."""
    yield _embed(outline, about=_DESCRIPTION)
    note = {"footer": {"text": "Shortened to fit one Discord message"}}
    yield _embed(outline, detail=_SHORT_DETAIL) | note
    rows = max((len(section.rows) for section in outline.sections), default=0)
    while rows:
        yield _embed(outline, detail=0, rows=rows) | note
        rows = rows * 9 // 10
    yield _embed(outline, detail=0, rows=0) | note


def _embed(
    outline: Outline, about: int = _SHORT_ABOUT, detail: int | None = None, rows: int | None = None
) -> dict[str, Any]:
    vitals = " · ".join(_row(row, None) for row in outline.vitals)
    head = f"{words(outline.stage)}\n{vitals}\n\n{cut(words(outline.about), about)}"
    fields = []
    for section in outline.sections:
        lines = [_row(row, detail) for row in section.rows[:rows]]
        if left_out := len(section.rows) - len(lines):
            lines.append(f"… and {left_out} more")
        for place, value in enumerate(parts("\n".join(lines), _FIELD)):
            heading = f"{section.heading}, continued" if place else section.heading
            fields.append({"name": _title(heading), "value": value})
    return {
        "title": _title(outline.title),
        "description": cut(head.strip(), _DESCRIPTION),
        "fields": fields,
        "color": _COLOUR,
    }


def _row(row: Row, most_detail: int | None) -> str:
    score, figure = (text and f"**{words(text)}**" for text in (row.score, row.figure))
    said = " ".join(filter(None, (score, words(row.name), figure)))
    if not row.detail or most_detail == 0:
        return said
    detail = words(" ".join(row.detail.split()))
    return f"{said} ({cut(detail, most_detail) if most_detail else detail})"


def _fits(embed: dict[str, Any]) -> bool:
    texts = [embed["title"], embed["description"], embed.get("footer", {}).get("text", "")]
    texts += [text for field in embed["fields"] for text in field.values()]
    return len(embed["fields"]) <= _FIELDS and sum(map(length, texts)) <= _WHOLE
