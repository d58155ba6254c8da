"""Text as a search compares it."""

import unicodedata

_ACCENTS = map(chr, range(0x300, 0x370))
_UNSEEN = "\xad\u200b\u200c\u200d\u2060\ufe0f\ufeff"
_AS_TYPED = {
    "'": "‘’‚‛ʼʻ′`",
    '"': "“”„‟«»",
    "-": "‐‒–—―−",
    "x": "×✕✖",
    # Letters whose mark Unicode does not count as an accent.
    "ae": "æ",
    "d": "đð",
    "h": "ħ",
    "i": "ı",
    "l": "ł",
    "o": "ø",
    "oe": "œ",
    "th": "þ",
    "": (*_ACCENTS, *_UNSEEN),
}
_TABLE = {ord(letter): typed for typed, letters in _AS_TYPED.items() for letter in letters}


def folded(text: str) -> str:
    """Without capitals or accents, and with the quotes and signs of a plain keyboard.

    >>> folded("Zoë’s arrows ×20, −1")
    "zoe's arrows x20, -1"
    """
    # Some keyboards have the acute where others have the apostrophe. NFKD would make it a space.
    apart = unicodedata.normalize("NFKD", text.replace("´", "'")).casefold()
    return unicodedata.normalize("NFC", apart.translate(_TABLE))
