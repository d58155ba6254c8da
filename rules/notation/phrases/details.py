"""The square bracket that ends a line, as in `[from: cleric; no heavy armour]`."""

import re
from collections.abc import Collection, Mapping

_LAST = re.compile(r"\[([^\[\]]*+)\]$")


def take_details(
    sealed: str, *, flags: Collection[str] = (), fields: Collection[str] = ()
) -> tuple[str, dict[str, str]]:
    """The text before the bracket, and what the bracket says, with a flag as an empty text.

    A bracket that holds anything else stays in the text.
    """
    if not (bracket := _LAST.search(sealed)):
        return sealed, {}
    said: dict[str, str] = {}
    for piece in map(str.strip, bracket[1].split(";")):
        lower = piece.lower().replace("armor", "armour")
        field = next((one for one in fields if lower.startswith((f"{one}:", f"{one} "))), None)
        words = [word.strip() for word in lower.split(",")]
        if all(word in flags for word in words):
            said |= dict.fromkeys(words, "")
        elif field:
            said[field] = piece[len(field) + 1 :].strip()
        else:
            return sealed, {}
    return sealed[: bracket.start()].rstrip(), said


def spell_details(details: Mapping[str, object]) -> str:
    """True is a flag; False, None and an empty text are left out."""
    pieces = [
        name if value is True else f"{name}: {value}"
        for name, value in details.items()
        if value is not False and value not in (None, "")
    ]
    return f" [{'; '.join(pieces)}]" if pieces else ""
