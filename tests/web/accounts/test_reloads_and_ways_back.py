"""A secret outlasts a reload, signing in leads back, and a closed page says why."""

import html
import re

import pytest

from tests.web.accounts.test_accounts import NEW, PASSWORD, code_in, recover, sign_in, sign_up
from tests.web.api.programs import Program, make_token
from tests.web.parties.helpers import Company
from tests.web.visitors import Visitor, words
from traitsheet.accounts.reset_links import reset_path
from traitsheet.api.models import Token


def link(page, label):
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>{label}</a>', page)[1])


def form_at(visitor, address):
    """Where the page's first form posts, and its hidden fields."""
    page = visitor.read(address.partition("?")[0], **dict(re.findall(r"\?(next)=(.*)", address)))
    hidden = dict(re.findall(r'type="hidden" name="(key|replacing)" value="([^"]*)"', page))
    return re.search(r'<form[^>]* action="([^"]*)"', page)[1], hidden


@pytest.mark.parametrize("way", ["sign-up", "code", "recover"])
def test_a_reload_shows_the_same_recovery_code(owner, newcomer, way):
    old = "" if way == "sign-up" else sign_up(owner)
    address, hidden = form_at(owner, f"/account/{way}/")
    typed = {"name": "Élodie", "password": PASSWORD, "new_password": NEW, "code": old, **hidden}
    code = code_in(owner.send(address, **typed))
    assert code != old and code_in(owner.send(address, **typed)) == code
    assert code not in Visitor().send(address, **typed).text
    assert code_in(recover(newcomer, code))


def test_an_old_form_does_not_void_a_newer_code(owner, newcomer):
    sign_up(owner)
    address, hidden = form_at(owner, "/account/code/")
    owner.send(address, password=PASSWORD, **hidden)
    newer = code_in(owner.send(address, password=PASSWORD))
    assert "A newer code" in owner.send(address, password=PASSWORD, **hidden).text
    assert code_in(recover(newcomer, newer))


def test_a_repeated_form_shows_the_same_token_and_never_a_revoked_one(newcomer):
    def make():
        page = newcomer.send("/tokens/", name="Bot", key="once").text
        return re.search(r"traitsheet_[0-9a-f]{40}", page)[0]

    secret = make()
    assert make() == secret and Token.objects.count() == 1
    assert Program(secret).get("/heroes") == {"heroes": []}
    newcomer.send("/tokens/revoke/", token="all")
    assert make() != secret
    Program(secret).error(401, "GET", "/heroes")


@pytest.mark.parametrize("way", ["password", "recover", "reset"])
@pytest.mark.parametrize("ending", [True, False])
def test_a_new_password_offers_to_end_the_tokens(owner, sheet, way, ending):
    code = sign_up(owner)
    make_token(owner)
    assert 'name="end_tokens"' in owner.read(f"/account/{way}/")
    typed = {"name": "Élodie", "password": PASSWORD, "new_password": NEW, "code": code}
    typed |= {"link": reset_path(sheet.character.player.user), "end_tokens": "on" * ending}
    answer = owner.send(f"/account/{way}/", **typed)
    page = owner.get(answer.url) if answer.status_code == 302 else answer
    assert Token.objects.exists() != ending
    assert ("opened with 1 API token" in words(page.text)) != ending


def test_every_way_in_from_an_invite_leads_back_to_it(owner, stranger):
    invite = Company(stranger).invite
    page = owner.read(invite)
    signing_in = owner.get(link(page, "Sign in")).text
    address, _ = form_at(owner, link(signing_in, "Make one"))
    made = owner.send(address, name="Élodie", new_password=PASSWORD)
    assert link(made.text, "I have kept it") == invite

    phone = Visitor()
    address, _ = form_at(phone, link(phone.get(link(page, "Account")).text, "Sign in"))
    assert f'action="{address}"' in phone.send(address, name="Élodie", password="wrong").text
    assert phone.send(address, name="Élodie", password=PASSWORD).url == invite

    address, _ = form_at(tablet := Visitor(), link(page, "open your key link"))
    assert tablet.send(address, link=stranger.key).url == invite


@pytest.mark.parametrize("elsewhere", ["//traits.test/", "http://traits.test/", "/\\a/", "a"])
def test_the_way_back_is_only_ever_a_path(owner, newcomer, elsewhere):
    sign_up(owner)
    address = f"/account/sign-in/?next={elsewhere}"
    assert newcomer.send(address, name="Élodie", password=PASSWORD).url == "/"


def test_a_signed_out_sheet_asks_to_sign_in(owner, sheet):
    sign_up(owner)
    sign_in(phone := Visitor())
    phone.send("/account/password/", password=PASSWORD, new_password=NEW)
    page = owner.get(sheet.url)
    assert page.status_code == 404 and "signed out" in page.text and "key link" not in page.text
    assert owner.send(link(page.text, "Sign in"), name="Élodie", password=NEW).url == sheet.url


def test_an_erased_hero_reads_the_same_as_another_players(owner, sheet, stranger):
    theirs = stranger.get(sheet.url).text
    sheet.move("delete")
    sheet.move("erase")
    assert owner.get(sheet.url).text == theirs and "deleted for ever" in theirs
