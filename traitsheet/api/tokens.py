"""Personal tokens: making one, and finding whose it is."""

import secrets

from django.db import transaction
from django.utils import timezone

from rules.base.values import Name, Value
from rules.refusals import Refusal, refusing_invalid
from traitsheet.accounts.keys import digest
from traitsheet.accounts.models import Player
from traitsheet.api.models import Token

TOKENS_PER_PLAYER = 20


class _Naming(Value):
    name: Name


@transaction.atomic
def issue(player: Player, name: str) -> str:
    """Returns the secret, which is not stored. A name is unique, so a repeated form is refused."""
    with refusing_invalid():
        name = _Naming(name=name).name
    Player.objects.select_for_update().get(pk=player.pk)
    if player.tokens.filter(name=name).exists():
        raise Refusal(
            f"You already have a token called “{name}”. If you have lost it, revoke it first."
        )
    if player.tokens.count() >= TOKENS_PER_PLAYER:
        raise Refusal(f"You can have at most {TOKENS_PER_PLAYER} tokens. Revoke one first.")
    secret = f"traitsheet_{secrets.token_hex(20)}"
    player.tokens.create(digest=digest(secret), name=name)
    return secret


def holder_of(secret: str) -> Player | None:
    token = Token.objects.select_related("player").filter(digest=digest(secret)).first()
    if token is None:
        return None
    # By the day, so that reading does not keep taking the writers' lock.
    if token.last_used_on != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(last_used_on=today)
    return token.player
