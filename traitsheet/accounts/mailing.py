"""Mail that carries a link to an account's address."""

import logging

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string

from rules.refusals import Refusal
from traitsheet.lib.links import link_to

_log = logging.getLogger(__name__)


def can_mail() -> bool:
    return bool(settings.EMAIL_HOST)


def mail_link(request: HttpRequest, user: User, subject: str, template: str, path: str) -> None:
    # Anyone can ask for a mail, so the host's own address comes before the one they came by.
    own_url = settings.PUBLIC_URL or settings.NETWORK_URL
    url = own_url + path if own_url else link_to(request, path).url
    body = render_to_string(f"accounts/{template}.txt", {"name": user.first_name, "link": url})
    try:
        send_mail(subject, body, None, [user.email])
    except (OSError, ValueError) as error:
        _log.error("A link could not be mailed: %s", error)
        raise Refusal("The mail could not be sent. Try again later.") from error
