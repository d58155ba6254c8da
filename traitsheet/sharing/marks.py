"""How each form of text writes bold words, a heading, a quotation and so on."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import quote

from rules.base.direction import without_loose_direction
from traitsheet.lib import commonmark
from traitsheet.sharing import discord_text

_Mark = Callable[[str], str]


def _each_line(pattern: str) -> _Mark:
    """So that no mark is left open where a text is cut between lines."""
    return lambda text: "\n".join(line and pattern.format(line) for line in text.split("\n"))


def _spelt_out(words: str, address: str) -> str:
    return words if words == address else f"{words} ({address})"


def _items(items: list[str], first: int | None) -> str:
    markers = ("- " if first is None else f"{first + at}. " for at in range(len(items)))
    return "\n".join(
        marker + item.replace("\n", "\n" + " " * len(marker))
        for marker, item in zip(markers, items, strict=True)
    )


class Marks(NamedTuple):
    """The defaults are plain text. `literal` and the two for code take users' words as typed."""

    literal: _Mark = str
    code: _Mark = str
    code_block: _Mark = str
    bold: _Mark = str
    italic: _Mark = str
    struck: _Mark = "(struck out: {})".format
    title: _Mark = str
    heading: _Mark = str
    subheading: _Mark = str
    quoted: _Mark = _each_line("  {}")
    face: _Mark = "[{}]".format
    link: Callable[[str, str], str] = _spelt_out
    # The items, and the first one's number if they are numbered.
    listed: Callable[[list[str], int | None], str] = _items

    def line(self, text: str) -> str:
        """Users' words on one line, to be shown just as they are."""
        return self.literal(" ".join(without_loose_direction(text).split()))


def _forum_literal(text: str) -> str:
    # Forums have no escape in common, but none reads a tag that starts with a zero-width space.
    return re.sub(r"\[(?!\s)", "[\u200b", text)


def _forum_link(words: str, address: str) -> str:
    return f"[url={quote(address, safe='%/:?#@!$&()*+,;=')}]{words}[/url]"


def _forum_list(items: list[str], first: int | None) -> str:
    if first not in (None, 1):
        # A forum's list cannot start at another number.
        return _items(items, first)
    return "\n".join(["[list=1]" if first else "[list]", *(f"[*]{i}" for i in items), "[/list]"])


def _discord_code(text: str) -> str:
    return "\n".join(
        discord_text.escaped(line) if "`" in line or not line else f"`{line}`"
        for line in discord_text.without_mentions(text).split("\n")
    )


def _discord_link(words: str, address: str) -> str:
    return _spelt_out(words, discord_text.escaped(address))


PLAIN = Marks()
# It has only what a report needs, since `commonmark.rewritten` writes the prose.
MARKDOWN = Marks(
    literal=commonmark.escaped,
    bold="**{}**".format,
    italic="*{}*".format,
    title="# {}".format,
    heading="## {}".format,
    quoted=lambda text: "  \n".join(f"> {line}" for line in text.split("\n")),
    face="`{}`".format,
)
FORUM = Marks(
    literal=_forum_literal,
    code=_forum_literal,
    code_block=lambda text: f"[code]{_forum_literal(text)}[/code]",
    bold="[b]{}[/b]".format,
    italic="[i]{}[/i]".format,
    struck="[s]{}[/s]".format,
    # Forums disagree about sizes, and few have headings.
    title="[b][u]{}[/u][/b]".format,
    heading="[b]{}[/b]".format,
    subheading="[b]{}[/b]".format,
    quoted="[quote]{}[/quote]".format,
    link=_forum_link,
    listed=_forum_list,
)
DISCORD = Marks(
    literal=discord_text.escaped,
    code=_discord_code,
    code_block=_discord_code,
    bold=_each_line("**{}**"),
    italic=_each_line("*{}*"),
    struck=_each_line("~~{}~~"),
    title="# {}".format,
    heading="## {}".format,
    subheading="### {}".format,
    quoted=_each_line("> {}"),
    face="`{}`".format,
    link=_discord_link,
)
