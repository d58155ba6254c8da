"""Text for Discord: users' words kept as words, and cut to the length of a message."""

import re
from collections.abc import Iterator

MESSAGE_LENGTH = 2000
_ZERO_WIDTH_SPACE = "\u200b"

# Discord reads no marks in a web address, and a backslash would break it.
_ADDRESS_OR_MARK = re.compile(r"(?<!\S)https?://\w[\w./~%?=&#+-]+|(?P<mark>[\\*_~|`\[\]<>])")
_LINE_MARK = re.compile(r"^([^\S\n]*)([#-]|\+(?=\s))", re.MULTILINE)
_LIST_NUMBER = re.compile(r"^([^\S\n]*\d+)\.(?=\s)", re.MULTILINE)
_MENTION = re.compile(r"@(?!\s)|(?<=<)(?=[#/:]|\w+:)")
_WORD = re.compile(r"\S+\s*|\s+")
_CHARACTER_OR_ESCAPE = re.compile(r"\\.|.", re.DOTALL)


def escaped(text: str) -> str:
    """The text so that Discord neither formats it nor pings anyone."""
    text = without_mentions(text)
    text = _ADDRESS_OR_MARK.sub(lambda one: f"\\{one[0]}" if one["mark"] else one[0], text)
    text = _LINE_MARK.sub(r"\1\\\2", text)
    return _LIST_NUMBER.sub(r"\1\\.", text)


def without_mentions(text: str) -> str:
    """A backslash does not stop a ping, so a mention is broken by a character that is not seen."""
    return _MENTION.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", text)


def length(text: str) -> int:
    """The length in UTF-16 units, the strictest way in which Discord counts."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def parts(text: str, most: int = MESSAGE_LENGTH) -> list[str]:
    """The text in messages of at most this length, cut between lines where that is possible."""
    found = [""]
    for line in text.split("\n"):
        if length(found[-1]) + length(line) > most:
            found.append("")
        for piece in _pieces(line, most):
            if length(found[-1] + piece) > most:
                found.append("")
            found[-1] += piece
        found[-1] += "\n"
    return [part.strip("\n").rstrip(" ") for part in found if part.strip()]


def _pieces(line: str, most: int) -> Iterator[str]:
    """The line if it fits, or else its words, and the characters of a word that does not."""
    if length(line) <= most:
        yield line
        return
    for word in _WORD.findall(line):
        yield from [word] if length(word) <= most else _CHARACTER_OR_ESCAPE.findall(word)
