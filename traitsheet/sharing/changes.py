"""Changes to the share link."""

import secrets

from pydantic import Field

from rules.base.values import Line
from rules.refusals import Refusal
from traitsheet.characters import store
from traitsheet.characters.changes.base import RecordChange
from traitsheet.characters.models import Character
from traitsheet.sharing.public import EXTRAS


class Share(RecordChange):
    """Make a share link if there is none, or if `replacing` is the present `share_token`."""

    replacing: Line = ""
    unless_revoked: bool = Field(False, description="Make none if a link was ever revoked.")

    def carry_out(self, character: Character, key: str | None) -> None:
        if self.unless_revoked and character.share_revoked:
            return
        if character.share_token in (None, self.replacing):
            character.share_token = secrets.token_hex(12)
            store.save_new_version(character, "share_token")


class ShowOnLink(RecordChange):
    """Say whether the share link also shows an `extra`."""

    extra: Line = Field(json_schema_extra={"enum": list(EXTRAS)})
    on: bool = True

    def carry_out(self, character: Character, key: str | None) -> None:
        if self.extra not in EXTRAS:
            raise Refusal(f"A link can also show only these: {', '.join(EXTRAS)}.")
        others = [shown for shown in character.share_extras if shown != self.extra]
        character.share_extras = [*others, self.extra] if self.on else others
        store.save_new_version(character, "share_extras")


class RevokeShare(RecordChange):
    """Stop the share link working."""

    def carry_out(self, character: Character, key: str | None) -> None:
        character.share_token, character.share_revoked = None, True
        store.save_new_version(character, "share_token", "share_revoked")
