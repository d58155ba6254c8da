"""A party's fight as it is stored: the foes unwounded, and the blows that stand.

Each `Blow` names the history entry that dealt it, and counts unless that is undone. So Undo needs
no patch across two owners. Hidden foes are a second `Fight`, which no player's request reads.
"""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef

from rules.parts import foes
from rules.parts.foes import Fight
from traitsheet.characters.models import Entry, Standing
from traitsheet.parties.models import Blow, Member, Party

_UNDONE = Exists(
    Entry.objects.filter(
        character=OuterRef("member__character"),
        number=OuterRef("entry_number"),
        standing=Standing.UNDONE,
    )
)


def shown(party: Party) -> Fight:
    """So an Undo heals the foe by marking the hero's own entry, and needs no lock on the party."""
    fight = Fight.model_validate(party.fight)
    if not fight.foes:
        return fight
    standing = party.blows.exclude(_UNDONE).order_by("pk").values_list("wounds", flat=True)
    return fight.struck(foes.Blow(*wound) for wounds in standing for wound in wounds)


def hidden(party: Party) -> Fight:
    return Fight.model_validate(party.hidden_foes)


def set_shown(party: Party, fight: Fight) -> None:
    """Takes all but the wounds, which are for `add_blows`. The party is still to be saved."""
    unwounded = fight.put(*(foe.replace(left=foe.kind.hd) for foe in fight.foes))
    party.fight = unwounded.model_dump(mode="json")


def set_hidden(party: Party, fight: Fight) -> None:
    party.hidden_foes = fight.model_dump(mode="json")


def add_blows(
    party: Party, blows: Iterable[foes.Blow], by: Member | None = None, entry: Entry | None = None
) -> None:
    party.blows.create(
        member=by,
        entry_number=entry.number if entry else None,
        round=Fight.model_validate(party.fight).round,
        wounds=[list(blow) for blow in blows],
    )


def have_attacked(party: Party, in_round: int) -> set[int]:
    """The ids of those members, hit or miss."""
    blows = party.blows.filter(round=in_round, member__isnull=False).exclude(_UNDONE)
    return set(blows.values_list("member", flat=True))


def settle_blows(instance: Member, **signal: object) -> None:
    """For a hero who is leaving. What stands stays, whatever they undo elsewhere."""
    Blow.objects.filter(_UNDONE, member=instance).delete()
