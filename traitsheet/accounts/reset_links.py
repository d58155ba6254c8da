"""Links that reset a password, sent by mail or handed over by the host."""

import re

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from traitsheet.lib.links import link_to

_SECRET = re.compile(r"([0-9]{1,9})-([a-z0-9]+-[a-f0-9]+)")


def can_mail() -> bool:
    return bool(settings.EMAIL_HOST)


def reset_path(user: User) -> str:
    """As in a key link, the secret is a fragment, so that it reaches no log."""
    return f"{reverse('reset_password')}#{user.pk}-{default_token_generator.make_token(user)}"


def user_of(link: str) -> User | None:
    if not (secret := _SECRET.match(link.rpartition("#")[2])):
        return None
    user = User.objects.filter(pk=secret[1]).first()
    return user if default_token_generator.check_token(user, secret[2]) else None


def mail_link(request: HttpRequest, user: User) -> None:
    path = reset_path(user)
    # Anyone can ask for this mail, so the host's own address comes before the one they came by.
    own_url = settings.PUBLIC_URL or settings.NETWORK_URL
    url = own_url + path if own_url else link_to(request, path).url
    body = render_to_string("accounts/reset_mail.txt", {"name": user.first_name, "link": url})
    send_mail("Reset your Traitsheet password", body, None, [user.email])
