"""Every change that a referee makes at the table. Listing one gives it to the page and the API."""

from collections.abc import Mapping

from rules.actions import by_verb
from traitsheet.parties.calls import CallForSave
from traitsheet.parties.refereeing import RefereeChange, RollAsReferee

_KINDS: tuple[type[RefereeChange], ...] = (RollAsReferee, CallForSave)

REFEREE_CHANGES: Mapping[str, type[RefereeChange]] = by_verb(_KINDS)
