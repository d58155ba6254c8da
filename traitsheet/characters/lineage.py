"""Which hero took up whose story.

Heroes are linked by a random tag and not by id, since an import gives each a new id. Only a
player's own heroes are ever matched.
"""

import secrets
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.base.values import Line, Value
from traitsheet.characters import rows, store
from traitsheet.characters.models import Character, Shelf

_Tag = Annotated[str, Field(pattern=r"^[0-9a-f]{0,16}$")]


class Lineage(Value):
    """A successor `follows` the `tag` of the hero before, whose name outlasts them here."""

    tag: _Tag = ""
    follows: _Tag = ""
    follows_name: Line = ""

    @property
    def columns(self) -> dict[str, str]:
        return {f"lineage_{name}": value for name, value in self}


class Kin(NamedTuple):
    """The deleted are left out. A file that was imported twice gives two heroes `before`."""

    before: list[Character]
    after: list[Character]


def lineage_of(character: Character) -> Lineage:
    return Lineage(**{name: getattr(character, f"lineage_{name}") for name in Lineage.model_fields})


def kin_of(character: Character) -> Kin:
    own = Character.objects.filter(player=character.player_id).exclude(shelf=Shelf.DELETED)
    own = own.only("name").order_by("name", "id")
    tag, follows = character.lineage_tag, character.lineage_follows
    return Kin(
        before=list(own.filter(lineage_tag=follows)) if follows else [],
        after=list(own.filter(lineage_follows=tag)) if tag else [],
    )


def link(heir: Character, predecessor_id: str) -> None:
    """For a new character."""
    try:
        with store.locked(Character.objects.filter(id=predecessor_id)) as predecessor:
            if not predecessor.lineage_tag:
                predecessor.lineage_tag = secrets.token_hex(8)
                store.save_new_version(predecessor, "lineage_tag")
    except Character.DoesNotExist:
        raise rows.Erased from None
    heir.lineage_follows = predecessor.lineage_tag
    heir.lineage_follows_name = rows.load(predecessor).title
    heir.save(update_fields=["lineage_follows", "lineage_follows_name"])
