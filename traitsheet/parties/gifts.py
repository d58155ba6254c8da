"""What a referee may do to a hero, and the consent that each thing needs."""

from django.db import transaction

from rules.actions import Action
from rules.growth.advancement import ChangeXp
from rules.play.conditions import AddCondition, ClearCondition
from rules.play.gear import AddItem, GainCoin
from rules.play.health import GainHp, LoseHp
from rules.refusals import Refusal
from traitsheet.accounts.keys import digest
from traitsheet.characters import rows
from traitsheet.characters.changes.pipeline import apply_change
from traitsheet.characters.models import Entry, Shelf
from traitsheet.parties.locks import lock_members, locked_member, locked_party
from traitsheet.parties.models import Member, Party

# Players have agreed to exactly these lists. Anything more needs a consent of its own.
_WITH_CONSENT = (ChangeXp, LoseHp, AddCondition)
_WITH_WIDE_CONSENT = (GainHp, ClearCondition, AddItem, GainCoin)

GIFTS: tuple[type[Action], ...] = (*_WITH_CONSENT, *_WITH_WIDE_CONSENT)
# A condition's id means something else on each sheet.
GIFTS_FOR_EVERYONE = tuple(gift for gift in GIFTS if gift is not ClearCondition)


def require_consent(member: Member, *, wide: bool = False) -> None:
    if not member.allows_changes:
        raise Refusal(f"The player of {member.title} has not agreed to changes by the referee.")
    if wide and not member.allows_wide_changes:
        raise Refusal(f"The player of {member.title} has agreed only to XP, damage and conditions.")


def signed_change(member: Member, change: Action, key: str | None) -> Entry | None:
    """Change a locked hero in the referee's name."""
    # Kept apart from the player's keys, whose repeat would show the referee a private entry.
    own_key = key and digest(f"party {member.party_id} {key}")
    return apply_change(member.character, change, key=own_key, actor=member.party.signature)


def at_the_table(members: list[Member]) -> list[Member]:
    """Those whom “everyone” means: no draft, and nobody retired."""
    active = [member for member in members if member.character.shelf == Shelf.ACTIVE]
    if playing := [member for member in active if rows.load(member.character).in_play]:
        return playing
    raise Refusal("No hero of the party is in play yet.")


def _check(gift: Action) -> None:
    if not isinstance(gift, GIFTS):
        raise Refusal("A referee can give only XP, damage, healing, conditions, items and coin.")
    if isinstance(gift, ChangeXp) and gift.amount < 1:
        raise Refusal("Give 1 XP or more. Only the player can take XP back.")


def _give_locked(member: Member, gift: Action, key: str | None) -> Entry | None:
    require_consent(member, wide=not isinstance(gift, _WITH_CONSENT))
    return signed_change(member, gift, key)


def give(member: Member, gift: Action, *, key: str | None = None) -> Entry | None:
    _check(gift)
    with locked_party(member.party), locked_member(member) as fresh:
        return _give_locked(fresh, gift, key)


def give_everyone(party: Party, gift: Action, *, key: str | None = None) -> str:
    """Says what each hero got, or why not. Dice are rolled for each. Refused if nobody can."""
    _check(gift)
    if not isinstance(gift, GIFTS_FOR_EVERYONE):
        raise Refusal("Clear a condition for one hero at a time.")
    given, refused = [], []
    with locked_party(party) as fresh:
        for member in at_the_table(lock_members(fresh)):
            try:
                with transaction.atomic():
                    entry = _give_locked(member, gift, key)
                given.append(f"{member.title}: {entry.summary if entry else 'No change'}.")
            except Refusal as refusal:
                refused.append((member.title, str(refusal)))
    passed_over = [why if name in why else f"{name}: {why}" for name, why in refused]
    if not given:
        reasons = {why for _, why in refused}
        raise Refusal(reasons.pop() if len(reasons) == 1 else "\n".join(passed_over))
    return "\n".join(given + passed_over)
