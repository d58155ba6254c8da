"""Every change that a referee makes at the table. Listing one gives it to the page and the API."""

from collections.abc import Mapping

from rules.actions import by_verb
from traitsheet.parties import foes
from traitsheet.parties.calls import CallForSave
from traitsheet.parties.foe_attacks import SharedFoesAttack
from traitsheet.parties.refereeing import RefereeChange, RollAsReferee

_KINDS: tuple[type[RefereeChange], ...] = (
    RollAsReferee,
    CallForSave,
    foes.AddHiddenFoes,
    foes.RenameHiddenFoes,
    foes.DiscardFoes,
    foes.ShowFoes,
    foes.RevealFoes,
    foes.WoundSharedFoe,
    foes.HealSharedFoe,
    foes.RenameSharedFoe,
    foes.SendOffSharedFoe,
    foes.RemoveSharedFoe,
    foes.CheckSharedMorale,
    SharedFoesAttack,
    foes.EndSharedFight,
)

REFEREE_CHANGES: Mapping[str, type[RefereeChange]] = by_verb(_KINDS)
