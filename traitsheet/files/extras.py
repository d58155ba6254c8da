"""What a player owns beside heroes, as files in the folder `extras/` of their zip."""

from collections.abc import Callable
from typing import NamedTuple

from traitsheet.accounts.models import Player
from traitsheet.files import tables_file

FOLDER = "extras"
# All the tables that a player can make, were each of their characters escaped.
MOST_BYTES = 41_000_000

Restore = Callable[[Player], None]


class Extra(NamedTuple):
    """One kind of file, of at most `MOST_BYTES`.

    `write` gives a player's file, or None if they have nothing for it. `read` checks a file, and
    raises a `Refusal` or returns what stores it. That runs in the transaction that hands over the
    heroes, so it must be quick, and do no harm if the same zip is sent twice.
    """

    write: Callable[[Player], bytes | None]
    read: Callable[[bytes], Restore]


# By file name, such as "tables.json". An entry here is all that export and import need.
EXTRAS: dict[str, Extra] = {"tables.json": Extra(tables_file.write, tables_file.read)}
