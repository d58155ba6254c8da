"""Double quotes, which keep a name from being read as notation.

A quoted span is sealed before anything else looks at a line: it is spelt as one opaque word, so
no pattern can find a value, a comma or a key in it. `unseal` and `literal` bring it back.
"""

import re

_SPAN = r'"(?:[^"]|"")*+"'
_QUOTED = re.compile(rf'(?<![^\W_])(?<!"){_SPAN}(?![^\W_])|“[^“”]*+”')
_SEAL = re.compile("\x01([a-p]*)\x02")
_CONTROL_CHARACTERS = re.compile(r"\x1b\[[\d;]*+m|[\x00-\x08\x0e-\x1f\x7f]")
_TO_LETTERS = str.maketrans("0123456789", "ghijklmnop")
_TO_DIGITS = str.maketrans("ghijklmnop", "0123456789")


def printable(text: str) -> str:
    """The text without colour codes or control characters, and `?` for half a surrogate."""
    return _CONTROL_CHARACTERS.sub("", text).encode(errors="replace").decode()


def seal(text: str) -> str:
    return _QUOTED.sub(
        lambda span: f"\x01{span[0].encode().hex().translate(_TO_LETTERS)}\x02", printable(text)
    )


def unseal(text: str) -> str:
    return _SEAL.sub(lambda word: bytes.fromhex(word[1].translate(_TO_DIGITS)).decode(), text)


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def quote_unless_plain(text: str) -> str:
    plain = re.fullmatch(r"[^\W\d_]+(?:(?: \d+)?[ '’-][^\W\d_]+)*", text)
    return text if plain else quote(text)


def unquote(text: str) -> str:
    """Take off a pair of double quotes that encloses the whole text, if there is one."""
    inside = text[1:-1]
    if re.fullmatch(_SPAN, text):
        return inside.replace('""', '"')
    for opening, closing in ('""', "“”"):
        if len(text) > 1 and text[0] == opening and text[-1] == closing:
            # In `"Lucky" Jim "Junior"` the first quote is closed long before the end.
            before, found, _ = inside.partition(closing)
            nested = before.endswith(" ") if opening == closing else opening in before
            if nested or not found:
                return inside
    return text


def literal(sealed: str) -> str:
    """A name as the player meant it."""
    return unquote(unseal(sealed.strip()))
