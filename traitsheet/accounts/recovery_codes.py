"""The code that resets a password once, with no mail server."""

import secrets

from django.utils.crypto import salted_hmac

from traitsheet.accounts.keys import digest
from traitsheet.accounts.models import Player

# Leaves out look-alikes such as 0 and O. A code of twenty characters has about 99 bits.
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def _digest(code: str) -> str:
    return digest("".join(filter(str.isalnum, code)).upper())


def code_from(seed: str) -> str:
    """The same code for the same secret seed."""
    number = int.from_bytes(salted_hmac("recovery code", seed, algorithm="sha256").digest())
    base = len(_LETTERS)
    letters = "".join(_LETTERS[number // base**place % base] for place in range(20))
    return "-".join(letters[start : start + 4] for start in range(0, 20, 4))


def tag(player: Player) -> str:
    """Lets a form say which code was current when it was drawn, without revealing the code."""
    return digest(player.recovery_digest)[:16]


def renew(player: Player, seed: str) -> str:
    """A new code, in place of the old one. Only its hash is kept."""
    code = code_from(seed or secrets.token_hex())
    Player.objects.filter(pk=player.pk).update(recovery_digest=_digest(code))
    return code


def matches(player: Player, code: str) -> bool:
    return secrets.compare_digest(player.recovery_digest, _digest(code))
