"""The end of a party's fight, as a line in the story of each hero who was in it."""

from rules.events import FoughtWithParty, as_stored, of_kind
from rules.fights.fighting import AttackFoe, EndFight, FightRound, FoesAttack, FrayFoe, ending
from rules.parts.foes import Fight
from traitsheet.characters import rows, store
from traitsheet.characters.models import Entry, Standing
from traitsheet.parties.locks import lock_members
from traitsheet.parties.models import Member, Party

_EXCHANGES = [kind.verb() for kind in (FightRound, AttackFoe, FrayFoe, FoesAttack)]


def tell_heroes(party: Party, ended: Fight) -> None:
    """The party is locked. No sheet changes, so this needs no consent and cannot be undone."""
    for member in lock_members(party):
        if _took_part(member, ended):
            hero = rows.load(member.character)
            event = ending(ended, hero.hp).replace(with_party=True)
            entry = Entry(
                standing=Standing.FIXED,
                topic=EndFight.topic,
                verb=EndFight.verb(),
                summary=event.words,
                events=as_stored([event]),
            )
            store.commit(member.character, hero, hero, entry)


def _took_part(member: Member, fight: Fight) -> bool:
    exchanges = member.character.entries.filter(verb__in=_EXCHANGES, standing=Standing.DONE)
    latest = exchanges.order_by("-number").values_list("events", flat=True).first() or []
    return any(event.fight == fight.id for event in of_kind(FoughtWithParty, latest))
