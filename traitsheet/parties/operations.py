"""Starting, joining and leaving a party. `access` says who may; each is safe to repeat."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from rules.actions import Outcome, perform
from rules.base.values import Line, Name, Value
from rules.building.editing import ChangeHouseRules
from rules.building.merging import edited_text
from rules.dice import Dice
from rules.hero import Hero
from rules.parts.house_rules import PRESETS, Preset
from rules.refusals import Refusal, refusing_invalid
from traitsheet.accounts.keys import digest
from traitsheet.accounts.models import Player
from traitsheet.characters import rows, store
from traitsheet.characters.changes.pipeline import apply_change
from traitsheet.characters.models import Character, Entry, Shelf
from traitsheet.parties.access import visible_members
from traitsheet.parties.locks import locked_member, locked_move, locked_party
from traitsheet.parties.models import Member, Party, new_invite
from traitsheet.sheet import new_heroes

PARTIES_PER_REFEREE = 50
HEROES_PER_PARTY = 30


class Founding(Value):
    name: Name
    referee_name: Line = ""
    preset: Preset = "standard"


class Consent(Value):
    on: bool = True


class _TakePartyRules(ChangeHouseRules):
    """An entry of its own in the history, never joined with an edit of the same settings."""

    @classmethod
    def verb(cls) -> str:
        return ChangeHouseRules.verb()

    @property
    def field_edited(self) -> None:
        return None

    def apply(self, hero: Hero, dice: Dice) -> Outcome:
        changed = super().apply(hero, dice)
        return Outcome(changed.hero, "Took the party’s house rules", changed.summary)


@transaction.atomic
def start(
    referee: Player, name: str, referee_name: str = "", preset: str = "standard", *, key: str = ""
) -> Party:
    """A new party, or the one already started with this key."""
    with refusing_invalid():
        given = Founding.model_validate(
            {"name": name, "referee_name": referee_name, "preset": preset}
        )
    Player.objects.select_for_update().get(pk=referee.pk)
    if key and (started := referee.parties.filter(creation_key=digest(key)).first()):
        return started
    if referee.parties.count() >= PARTIES_PER_REFEREE:
        raise Refusal(
            f"A referee can have at most {PARTIES_PER_REFEREE} parties. Disband one to make room."
        )
    return referee.parties.create(
        name=given.name,
        referee_name=given.referee_name,
        house_rules=PRESETS[given.preset].model_dump(mode="json"),
        creation_key=key and digest(key),
    )


@contextmanager
def _changing_party(party: Party) -> Iterator[Party]:
    with locked_party(party) as fresh:
        yield fresh
        fresh.version += 1
        fresh.save()


def rename(party: Party, field: Literal["name", "referee_name"], was: str, text: str) -> None:
    """Change the party's name or the referee's. `was` is the text that the edit began from."""
    with _changing_party(party) as fresh, refusing_invalid():
        names = {"name": fresh.name, "referee_name": fresh.referee_name}
        typed = getattr(Founding.model_validate(names | {field: text}), field)
        setattr(
            fresh, field, edited_text(names[field], " ".join(was.split()), typed, one_line=True)
        )
        # Each hero's sheet shows the party's name, so open sheets must refresh.
        if fresh.name != names["name"]:
            heroes = Character.objects.filter(membership__party=fresh).order_by("pk")
            for character in heroes.select_for_update(of=["self"]):
                store.save_new_version(character)


def change_rules(party: Party, change: ChangeHouseRules) -> None:
    """Its heroes keep their own rules until their players take the party's."""
    with _changing_party(party) as fresh:
        changed = perform(Hero().replace(rules=fresh.rules), change).hero.rules
        fresh.house_rules = changed.model_dump(mode="json")


def replace_invite(party: Party, replacing: str) -> None:
    """End the invite `replacing`, if it is still the present one. Those at the table stay."""
    with _changing_party(party) as fresh:
        if fresh.invite_token == replacing:
            fresh.invite_token = new_invite()
            _remove_absent(fresh, fresh.members.all())


def disband(party: Party) -> None:
    with locked_party(party) as fresh:
        for member in fresh.members.order_by("character"):
            _take_out(member)
        fresh.delete()


def disband_parties_of(player: Player, **signal: object) -> None:
    """For an account that is being deleted. A cascade would not update the members' open sheets."""
    for party in player.parties.all():
        disband(party)


def join(party: Party, character: Character) -> Member:
    """A hero who is in another party leaves it, and must consent afresh."""
    with locked_move(character.pk, party) as (locked, left, fresh):
        if locked.shelf == Shelf.DELETED:
            raise Refusal("That hero is deleted. Restore them first.")
        if member := fresh.members.filter(character=locked).first():
            return member
        if visible_members().filter(party=fresh).count() >= HEROES_PER_PARTY:
            raise Refusal(f"This party is full: it can hold {HEROES_PER_PARTY} heroes.")
        Member.objects.filter(character=locked).delete()
        store.save_new_version(locked)
        member = fresh.members.create(
            character=locked, since=locked.version, joined_at=timezone.now()
        )
        if left:
            _remove_absent(left, left.members.filter(character__player=locked.player_id))
        return member


@transaction.atomic
def build(party: Party, player: Player, *, key: str | None = None) -> Character:
    """A new draft under the party's rules, already a member."""
    character = new_heroes.empty_for_party(party.rules).give_to(player, key)
    join(party, character)
    return character


def remove(member: Member) -> None:
    """Leaving and being removed are the same. The hero keeps all that they have."""
    with locked_party(member.party) as party:
        player = _take_out(member).player_id
        _remove_absent(party, party.members.filter(character__player=player))


def _take_out(member: Member) -> Character:
    with locked_member(member) as fresh:
        store.save_new_version(fresh.character)
        fresh.delete()
        return fresh.character


def _remove_absent(party: Party, members: QuerySet[Member]) -> None:
    """The referee cannot see a deleted hero, by which a player with no seat could come back."""
    seated = visible_members().filter(party=party).values("character__player")
    absent = members.exclude(character__player__in=seated).exclude(
        character__player=party.referee_id
    )
    for member in absent.order_by("character"):
        _take_out(member)


def set_consent(member: Member, consents: bool) -> None:
    """A yes covers XP, damage and conditions. A no also ends the wider consent."""
    with locked_member(member) as fresh:
        _refuse_to_bar_oneself(fresh, consents)
        _save_consent(fresh, consents, consents and fresh.consents_widely)


def set_wide_consent(member: Member, consents: bool) -> None:
    """A yes includes the narrower consent. A no leaves that as it is."""
    with locked_member(member) as fresh:
        _refuse_to_bar_oneself(fresh, consents)
        _save_consent(fresh, consents or fresh.consents, consents)


def _refuse_to_bar_oneself(member: Member, consents: bool) -> None:
    if member.is_referees_own and not consents:
        raise Refusal("You are the referee, so your own hero has no consent to withdraw.")


def _save_consent(member: Member, consents: bool, widely: bool) -> None:
    member.consents, member.consents_widely = consents, widely
    member.call = member.call if member.allows_wide_changes else None
    member.save(update_fields=["consents", "consents_widely", "call"])
    store.save_new_version(member.character)


def adopt_rules(member: Member, *, key: str | None = None) -> Entry | None:
    """Put the hero under the party's house rules, as a change that Undo takes back."""
    with locked_member(member) as fresh:
        own = rows.load(fresh.character).rules
        settings = {name: value for name, value in fresh.party.rules if getattr(own, name) != value}
        if not settings:
            return None
        return apply_change(fresh.character, _TakePartyRules(**settings), key=key)
