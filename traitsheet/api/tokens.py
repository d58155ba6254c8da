"""Personal tokens: making one, and finding whose it is."""

import secrets

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from rules.base.values import Name, Value
from rules.refusals import Refusal, refusing_invalid
from traitsheet.accounts.keys import digest
from traitsheet.accounts.models import Player
from traitsheet.api.models import Token

TOKENS_PER_PLAYER = 20


class _Naming(Value):
    name: Name


@transaction.atomic
def issue(player: Player, name: str, seed: str = "") -> str:
    """Returns the secret, which is not stored. The same name and `seed` give it again."""
    seed = seed or secrets.token_hex()
    with refusing_invalid():
        name = _Naming(name=name).name
    Player.objects.select_for_update().get(pk=player.pk)
    if held := player.tokens.filter(name=name).first():
        if held.digest == digest(secret := _secret(held, seed)):
            return secret
        raise Refusal(
            f"You already have a token called “{name}”. If you have lost it, revoke it first."
        )
    if player.tokens.count() >= TOKENS_PER_PLAYER:
        raise Refusal(f"You can have at most {TOKENS_PER_PLAYER} tokens. Revoke one first.")
    token = player.tokens.create(digest=secrets.token_hex(), name=name)
    token.digest = digest(secret := _secret(token, seed))
    token.save(update_fields=["digest"])
    return secret


def _secret(token: Token, seed: str) -> str:
    # No id is used twice, so an old form never brings back a secret that was revoked.
    signed = salted_hmac("API token", f"{token.pk}:{seed}", algorithm="sha256")
    return f"traitsheet_{signed.hexdigest()[:40]}"


def holder_of(secret: str) -> Player | None:
    token = Token.objects.select_related("player").filter(digest=digest(secret)).first()
    if token is None:
        return None
    # Recorded once a day, so that most reads need no write to the database.
    if token.last_used_on != (today := timezone.localdate()):
        Token.objects.filter(pk=token.pk).update(last_used_on=today)
    return token.player
