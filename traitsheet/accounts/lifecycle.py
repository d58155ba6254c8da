"""An account from its making to its deletion. Each browser that signs in gets a key of its own."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import IntegrityError, transaction
from django.views.decorators.debug import sensitive_variables

from rules.refusals import Refusal
from traitsheet.accounts import recovery_codes
from traitsheet.accounts.keys import held_player, issue_key, player_with, revoke_key
from traitsheet.accounts.merging import lock_player_and_heroes, merge, revoke_keys_and_tokens
from traitsheet.accounts.models import Player
from traitsheet.accounts.signals import deleting_account

NAME_TAKEN = "That name is taken. If it is yours, sign in."


@sensitive_variables()
def sign_up(user: User, password: str, old_key: str, seed: str = "") -> tuple[str, str]:
    """The guest that `old_key` opens, if any, gets the account. Returns a key and recovery code."""
    # Hashing is slow, so it is done before any lock is taken.
    user.set_password(password)
    with transaction.atomic():
        player = held_player(old_key)
        try:
            user.save()
        except IntegrityError:
            raise Refusal(NAME_TAKEN) from None
        if player is None or player.user_id:
            player = Player()
        player.user, player.knows_of_key = user, True
        player.save()
        revoke_keys_and_tokens(player)
        return issue_key(player), recovery_codes.renew(player, seed)


@transaction.atomic
def sign_in(user: User, old_key: str) -> str:
    """Returns this browser's new key. A guest is merged in; another account is signed out."""
    player = _locked_account(user)
    while (here := player_with(old_key)) and not here.user_id and not merge(here, into=player):
        pass  # The guest was merged meanwhile, so the key now opens a different player.
    revoke_key(old_key)
    return issue_key(player)


@sensitive_variables()
def set_password(
    user: User, password: str, old_key: str, *, code_seed: str = "", end_tokens: bool = False
) -> tuple[str, str]:
    """Sign out all other browsers. Returns this one's key and, given a seed, a recovery code."""
    hashed = make_password(password)
    with transaction.atomic():
        player = _locked_account(user)
        user.password = hashed
        user.save(update_fields=["password"])
        player.keys.all().delete()
        if end_tokens:
            player.tokens.all().delete()
        return sign_in(user, old_key), recovery_codes.renew(player, code_seed) if code_seed else ""


@transaction.atomic
def delete(user: User) -> None:
    player = _locked_account(user)
    lock_player_and_heroes(player)
    deleting_account.send(Player, player=player)
    user.delete()


def _locked_account(user: User) -> Player:
    """Refused if the password has changed since the check, so a recovery code works only once."""
    unchanged = User.objects.select_for_update(no_key=True).filter(
        pk=user.pk, password=user.password
    )
    if not unchanged.first():
        raise Refusal("The account has just been changed elsewhere. Sign in again.")
    return Player.objects.get(user=user)
