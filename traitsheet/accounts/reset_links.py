"""Links that reset a password, sent by mail or handed over by the host."""

import re

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator, default_token_generator
from django.http import HttpRequest
from django.urls import reverse

from traitsheet.accounts.mailing import mail_link

_SECRET = re.compile(r"([0-9]{1,9})-([a-z0-9]+-[a-f0-9]+)")


def secret_for(user: User, tokens: PasswordResetTokenGenerator = default_token_generator) -> str:
    return f"{user.pk}-{tokens.make_token(user)}"


def reset_path(user: User) -> str:
    """As in a key link, the secret is a fragment, so that it reaches no log."""
    return f"{reverse('reset_password')}#{secret_for(user)}"


def user_of(
    link: str, tokens: PasswordResetTokenGenerator = default_token_generator
) -> User | None:
    if not (secret := _SECRET.match(link.rpartition("#")[2])):
        return None
    user = User.objects.filter(pk=secret[1]).first()
    return user if tokens.check_token(user, secret[2]) else None


def mail_reset(request: HttpRequest, user: User) -> None:
    mail_link(request, user, "Reset your Traitsheet password", "reset_mail", reset_path(user))
