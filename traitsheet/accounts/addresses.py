"""An account's email address, which resets nothing until it is confirmed."""

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from traitsheet.accounts import rates, reset_links
from traitsheet.accounts.mailing import can_mail, mail_link
from traitsheet.accounts.models import Player

# A separate salt stops these tokens from resetting a password. A change of address voids them.
_tokens = PasswordResetTokenGenerator()
_tokens.key_salt = "confirm an address"


def is_confirmed(user: User) -> bool:
    return bool(user.email) and user.email == user.player.confirmed_email


def can_ask_to_confirm(user: User) -> bool:
    return can_mail() and bool(user.email) and not is_confirmed(user)


@transaction.atomic
def change(user: User, address: str) -> None:
    user.email = address
    User.objects.filter(pk=user.pk).update(email=address)
    Player.objects.filter(user=user).exclude(confirmed_email=address).update(confirmed_email="")
    user.refresh_from_db()


def ask_to_confirm(request: HttpRequest, user: User) -> None:
    """Refused if the mail fails, or has been sent too often."""
    rates.count_try(request, "confirmation", user.username)
    path = f"{reverse('confirm_email')}?link={reset_links.secret_for(user, _tokens)}"
    mail_link(request, user, "Confirm your address for Traitsheet", "confirm_mail", path)


def user_of(link: str) -> User | None:
    return reset_links.user_of(link, _tokens)


def confirm(user: User) -> None:
    Player.objects.filter(user=user, user__email=user.email).update(confirmed_email=user.email)
