"""A browser gives the same cookies to every Traitsheet on a host."""

from types import SimpleNamespace

import pytest

from tests.web.accounts.test_accounts import sign_up
from traitsheet.accounts.models import PlayerKey
from traitsheet.accounts.visitors import COOKIE, cookie_name


@pytest.mark.parametrize("name", [None, COOKIE], ids=["own name", "earlier release"])
@pytest.mark.parametrize("other", ["secret key", "database"])
def test_another_traitsheet_leaves_the_cookies_alone(owner, sheet, settings, name, other):
    if name:
        owner.cookies[name] = owner.cookies.pop(cookie_name()).value
    keys, secret = list(PlayerKey.objects.all()), settings.SECRET_KEY
    with pytest.MonkeyPatch.context() as elsewhere:
        if other == "database":
            other_database = {"default": {"NAME": "another"}}
            there = SimpleNamespace(GUESTS_OPEN=True, DATABASES=other_database)
            elsewhere.setattr("traitsheet.accounts.visitors.settings", there)
        else:
            settings.SECRET_KEY = "another"
        PlayerKey.objects.all().delete()
        sign_up(owner)
        theirs = owner.paste("Name: Tam\nArchetype: drover")
        assert theirs.id in owner.read("/")
    settings.SECRET_KEY = secret
    PlayerKey.objects.all().delete()
    PlayerKey.objects.bulk_create(keys)
    assert owner.cookies[settings.CSRF_COOKIE_NAME].value == owner.token
    sheet.do("lose_hp", amount=1)
    assert sheet.id in owner.read("/")


@pytest.mark.parametrize("name", [COOKIE, f"{COOKIE}_0badf00d"], ids=["upgraded", "restored"])
def test_a_key_is_found_under_an_earlier_name(owner, sheet, newcomer, name):
    newcomer.cookies[f"{COOKIE}_00000000"] = "0" * 40
    newcomer.cookies[name] = owner.key
    newcomer.cookies[f"{COOKIE}_ffffffff"] = "f" * 40
    assert sheet.id in newcomer.read("/") and newcomer.key == owner.key


def test_an_earlier_cookie_undoes_no_switch_or_sign_out(owner, sheet, stranger):
    owner.cookies[COOKIE] = owner.cookies.pop(cookie_name()).value
    owner.send("/key/open/", link=stranger.key, choice="switch")
    assert "Tam Underhay" in owner.read("/") and sheet.id not in owner.read("/")
    sign_up(owner)
    owner.send("/account/sign-out/")
    assert "Tam Underhay" not in owner.read("/") and sheet.id not in owner.read("/")


def test_each_form_that_changes_the_player_is_marked(owner, sheet, stranger):
    assert "data-signs-out" not in owner.read("/account/sign-in/")
    assert owner.send("/key/open/", link=stranger.key).text.count("data-signs-out") == 1
    sign_up(owner)
    for page in ("", "delete/", "sign-in/", "recover/", "reset/"):
        assert owner.read(f"/account/{page}").count("data-signs-out") == 1
