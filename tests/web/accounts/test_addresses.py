import re

import pytest
from django.contrib.auth.models import User

from tests.web.accounts.test_accounts import PASSWORD, reset, sign_up
from tests.web.visitors import Visitor, words


@pytest.fixture(autouse=True)
def _smtp(settings):
    settings.EMAIL_HOST = "127.0.0.1"


@pytest.fixture
def link(owner, mailoutbox):
    """The secret that signing up mailed."""
    sign_up(owner, email="elodie@traits.test")
    return secret_in(mailoutbox.pop())


def secret_in(mail):
    return re.search(r"/account/email/confirm/\?link=(\S+)", mail.body)[1]


def confirm(visitor, link, **fields):
    return visitor.send("/account/email/confirm/", link=link, **fields).status_code


def resets_go_to(mailoutbox):
    mailoutbox.clear()
    assert Visitor().send("/account/forgot/", name="Élodie").status_code == 200
    return [mail.to[0] for mail in mailoutbox]


def test_an_address_resets_nothing_until_it_is_confirmed(owner, link, mailoutbox):
    assert link in owner.read("/account/email/confirm/", link=link)
    assert resets_go_to(mailoutbox) == []
    assert [confirm(owner, link[:-1]), confirm(owner, link)] == [422, 302]
    assert resets_go_to(mailoutbox) == ["elodie@traits.test"]
    assert "not confirmed" not in owner.read("/account/")


def test_a_stranger_who_gets_the_mail_can_do_nothing(link, stranger, mailoutbox):
    assert "Élodie" not in stranger.read("/account/email/confirm/", link=link)
    sign_up(stranger, "Tam")
    assert confirm(stranger, link) == 422 and reset(stranger, link) == 422
    assert [confirm(stranger, link, password="guess") for _ in range(6)] == [422] * 5 + [429]
    assert resets_go_to(mailoutbox) == []


def test_on_another_device_the_password_is_enough(link, newcomer, mailoutbox):
    assert confirm(newcomer, link, password=PASSWORD) == 302
    assert resets_go_to(mailoutbox) == ["elodie@traits.test"]


def test_a_changed_address_needs_a_link_of_its_own(owner, link, mailoutbox):
    confirm(owner, link)
    owner.send("/account/email/", email="new@traits.test", password=PASSWORD)
    (mail,) = mailoutbox
    assert mail.to == ["new@traits.test"]
    assert confirm(owner, link) == 422 and resets_go_to(mailoutbox) == []
    assert confirm(owner, secret_in(mail)) == 302 and resets_go_to(mailoutbox) == mail.to


def test_an_earlier_address_is_offered_the_link_a_few_times(owner, mailoutbox):
    sign_up(owner)
    User.objects.update(email="old@traits.test")
    assert "not confirmed , so it cannot reset" in words(owner.read("/account/"))
    assert resets_go_to(mailoutbox) == []
    assert [owner.send("/account/email/send/").status_code for _ in range(6)] == [302] * 5 + [429]
    refused = owner.send("/account/email/", email="new@traits.test", password=PASSWORD)
    assert refused.status_code == 429 and "The address is saved, but" in refused.text
    assert len(mailoutbox) == 5


def test_a_failed_mail_does_not_hide_the_recovery_code(owner, monkeypatch):
    def refuse(*_):
        raise ConnectionRefusedError

    monkeypatch.setattr("traitsheet.accounts.mailing.send_mail", refuse)
    page = owner.send("/account/sign-up/", name="Ada", new_password=PASSWORD, email="a@traits.test")
    assert "could not be sent" in page.text and 'id="recovery-code"' in page.text
