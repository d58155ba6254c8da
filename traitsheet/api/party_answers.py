"""What the API says of a party: what its page shows, and nothing more."""

from datetime import datetime
from typing import Any, Literal

from django.http import HttpRequest, QueryDict
from django.urls import reverse
from pydantic import Field

from rules.dice.throws import Roll
from rules.hero import Condition
from rules.parts.house_rules import HouseRules
from rules.sheet.derived import armour_class
from rules.sheet.effects import conditions_in_play
from traitsheet.api.answers import Answer
from traitsheet.lib.links import link_to
from traitsheet.parties import log
from traitsheet.parties.access import Seat
from traitsheet.parties.fight_context import SeenFight, SeenFoe
from traitsheet.parties.models import Party
from traitsheet.parties.party_context import PartyContext


class Invitation(Answer):
    """What anyone who has the invite can see of a party."""

    name: str
    referee_name: str
    rules: HouseRules


class PartyCard(Invitation):
    """A party in brief."""

    id: str
    you_referee: bool
    url: str


class PartyCards(Answer):
    """Parties in brief."""

    parties: list[PartyCard]


class MemberTrait(Answer):
    """A trait, as the referee reads it."""

    name: str
    kind: str
    positive: int
    negative: int


class CalledSave(Answer):
    """A save that the referee is waiting for."""

    dc: int
    about: str


class MemberCard(Answer):
    """A hero, as the party sees them."""

    id: int = Field(description="The `member_id`. It lasts until the hero leaves.")
    hero_id: str | None = Field(description="Null unless the hero is yours.")
    name: str
    archetypes: list[str]
    in_play: bool
    level: int
    xp: int
    hp: int
    max_hp: int
    armour_class: int
    rations: int | None
    conditions: list[Condition] = Field(description="Lights are among them.")
    other_rules: bool = Field(description="Whether their house rules differ from the party’s.")
    consents: bool = Field(description="Whether the referee may give XP, damage and conditions.")
    consents_widely: bool = Field(description="Whether their player has given `widen_consent`.")
    traits: list[MemberTrait] | None = Field(
        description="Null unless you are the referee, and have the wider consent."
    )
    call: CalledSave | None = Field(description="Answer it by `roll_save` with its `dc`.")
    retired: bool
    has_portrait: bool


class PartyRoll(Answer):
    """A roll in a hero's history."""

    id: int
    who: str
    at: datetime
    standing: str
    summary: str
    detail: str
    rolls: list[Roll]
    own_dice: bool
    offline: bool = Field(description="A browser threw the dice while the server was away.")


class PartyEvent(PartyRoll):
    """One line of a party's log."""

    kind: Literal["roll", "gift", "undo", "referee"]
    by: str = Field(description="Who gave a gift.")
    secret: bool = Field(description="Whether only the referee sees it.")


class SharedFoe(Answer):
    """One of a party's foes. For a player, its figures are null until they are `revealed`."""

    id: int
    name: str
    state: str = Field(description="`unhurt`, `wounded`, `slain` or `fled`.")
    revealed: bool
    left: int | None
    hd: int | None = None
    ac: int | None = None
    bonus: int | None = None
    attacks: list[str] | None = None
    morale: int | None = None


class SharedFight(Answer):
    """A party's fight. With no fight, there are no `foes`."""

    id: str = Field("", description="Send it as a step's `fight`, to mean this one and no other.")
    round: int
    foes: list[SharedFoe]
    hidden: list[SharedFoe] = Field(description="Empty unless you are the referee.")


class PartyTable(PartyCard):
    """A party in full."""

    version: str = Field(description="Differs whenever the party or one of its heroes changes.")
    invite: str | None = Field(description="Null unless you are the referee.")
    invite_url: str | None
    members: list[MemberCard]
    log: list[PartyRoll] = Field(description="The latest rolls, newest first.")
    events: list[PartyEvent] = Field(
        description="The same, with gifts, their undoing and the referee’s own rolls and acts."
    )
    fight: SharedFight
    outcome: str = Field("", description="What a referee’s act or a gift to everyone came to.")


def _in_brief(request: HttpRequest, party: Party, player_id: int) -> dict[str, Any]:
    return dict(Invitation.model_validate(party)) | {
        "id": party.id,
        "you_referee": party.referee_id == player_id,
        "url": link_to(request, reverse("party", args=[party.id])).url,
    }


def cards(request: HttpRequest, parties: list[Party], player_id: int) -> PartyCards:
    return PartyCards(parties=[PartyCard(**_in_brief(request, one, player_id)) for one in parties])


def _foe(foe: SeenFoe) -> SharedFoe:
    return SharedFoe.model_validate((dict(foe.kind) if foe.kind else {}) | foe._asdict())


def _fight(fight: SeenFight) -> SharedFight:
    hidden = [_foe(foe) for kind in fight.hidden for foe in kind.foes]
    foes = list(map(_foe, fight.foes))
    return SharedFight(id=fight.id, round=fight.round, foes=foes, hidden=hidden)


def party_table(request: HttpRequest, seat: Seat, outcome: str = "") -> PartyTable:
    overview = PartyContext(request, seat, QueryDict())
    own = {member.pk: member.character_id for member in seat.members if seat.owns(member)}
    members = [
        MemberCard(
            id=card.id,
            hero_id=own.get(card.id),
            name=card.hero.title,
            archetypes=[trait.name for trait in card.hero.archetypes],
            in_play=card.hero.in_play,
            level=card.hero.level,
            xp=card.hero.xp,
            hp=card.hero.hp,
            max_hp=card.hero.max_hp,
            armour_class=armour_class(card.hero).total,
            rations=card.hero.food.rations,
            conditions=list(conditions_in_play(card.hero)),
            other_rules=card.hero.rules != seat.party.rules,
            consents=card.consents,
            consents_widely=card.consents_widely,
            traits=[MemberTrait.model_validate(trait) for trait in card.traits] or None,
            call=card.call and CalledSave.model_validate(card.call),
            retired=card.retired,
            has_portrait=bool(card.portrait),
        )
        for card in overview.cards
    ]
    return PartyTable(
        **_in_brief(request, seat.party, seat.player_id),
        version=overview.version,
        invite=seat.party.invite_token if overview.invite else None,
        invite_url=overview.invite.url if overview.invite else None,
        members=members,
        log=[PartyRoll.model_validate(throw) for throw in log.rolls_of(seat.members)],
        events=[PartyEvent.model_validate(event) for event in overview.log],
        fight=_fight(overview.fight),
        outcome=outcome,
    )
