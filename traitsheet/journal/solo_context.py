"""What the dialogs of tables, people and threads read. None of it is read for a closed dialog."""

from rules.tables.grid import MOST_COLUMNS
from traitsheet.characters.models import Character, OwnTable, RosterItem
from traitsheet.journal import own_tables
from traitsheet.journal.mentions import Mention, mentions_of


class Solo:
    MOST_COLUMNS = MOST_COLUMNS

    def __init__(self, character: Character) -> None:
        self._character = character

    def tables(self) -> list[OwnTable]:
        return own_tables.listed(self._character.player_id)

    def table(self, table_id: int) -> OwnTable | None:
        return own_tables.find(self._character.player_id, table_id)

    def items(self, kind: str) -> list[RosterItem]:
        """The open ones first, in the order in which a die picks them."""
        return list(self._character.roster.filter(kind=kind).order_by("closed", "-pk"))

    def item(self, item_id: int) -> RosterItem | None:
        return self._character.roster.filter(pk=item_id).first()

    def mentions(self, item_id: int) -> list[Mention]:
        return mentions_of(self._character, item_id)
