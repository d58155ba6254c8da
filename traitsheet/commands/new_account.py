"""An account that the host makes. Its player chooses the password, so the host never knows it."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db import transaction

from traitsheet.accounts import names
from traitsheet.accounts.models import Player
from traitsheet.accounts.reset_links import reset_path
from traitsheet.lib.failure import Failure


@transaction.atomic
def offer_account(name: str, urls: Sequence[str], *, reset: bool) -> str:
    """Returns what to tell the host. An account that was never claimed gets a fresh link."""
    name = names.tidied(name)
    if not names.is_fit(name):
        raise Failure(names.UNFIT)
    user = names.user_named(name)
    if user is None:
        if reset:
            raise Failure(f"No account is named {name!r}. Leave out --reset to make one.")
        user = User.objects.create_user(names.folded(name), first_name=name)
        Player.objects.create(user=user, knows_of_key=True)
    elif user.has_usable_password() and not reset:
        raise Failure(f"The name {name!r} is taken. To reset that account's password, add --reset.")
    path = reset_path(user)
    meaning = f"For an hour, this link sets the password of the account {user.first_name}."
    return "\n".join([f"{meaning} Give it only to them.", *(f"  {url}{path}" for url in urls)])
