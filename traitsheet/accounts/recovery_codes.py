"""The code that resets a password once, with no mail server."""

import secrets

from traitsheet.accounts.keys import digest
from traitsheet.accounts.models import Player

# Nothing that is misread from paper, such as 0 and O. Twenty of these are about 99 bits.
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def _digest(code: str) -> str:
    return digest("".join(filter(str.isalnum, code)).upper())


def renew(player: Player) -> str:
    """A new code, in place of the old one. Only its hash is kept."""
    code = "-".join("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(5))
    Player.objects.filter(pk=player.pk).update(recovery_digest=_digest(code))
    return code


def matches(player: Player, code: str) -> bool:
    return secrets.compare_digest(player.recovery_digest, _digest(code))
