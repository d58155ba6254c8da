"""A host who has closed the server to new guests, to sign-ups, or to both."""

import pytest
from django.contrib.auth.models import User

from tests.web.api.programs import Program, make_token
from tests.web.visitors import MARA, Visitor, everything_stored
from traitsheet.commands.new_account import offer_account
from traitsheet.lib.failure import Failure
from traitsheet.parties.models import Party

PASSWORD = "seven odd herons"


@pytest.fixture
def invite(owner):
    owner.send("/parties/new/", name="The Ferry")
    return f"/join/{Party.objects.get().invite_token}/"


def claim(visitor, offer):
    return visitor.send("/account/reset/", link=offer.split()[-1], new_password=PASSWORD)


def test_nothing_makes_a_new_guest(newcomer, sheet, invite, settings):
    link = sheet.share()
    settings.GUESTS_OPEN = False
    before = everything_stored()
    paths = [f"/heroes/{way}/" for way in ("new", "random", "paste", "import")]
    for path in [*paths, f"{link}copy/", f"{invite}build/", "/parties/new/", "/tokens/"]:
        response = newcomer.send(path, text=MARA, name="Typed")
        assert response.status_code == 403 and "takes no new guests" in response.text
    assert MARA in newcomer.send("/heroes/paste/", text=MARA).text
    assert everything_stored() == before


@pytest.mark.parametrize("sign_ups", [True, False])
def test_pages_offer_what_is_still_possible(newcomer, sheet, invite, settings, sign_ups):
    link = sheet.share()
    settings.GUESTS_OPEN, settings.SIGN_UPS_OPEN = False, sign_ups
    for path in ("/", "/heroes/paste/", "/heroes/import/", "/parties/", "/tokens/", invite):
        page = newcomer.read(path)
        assert "need an account" in page and "/account/sign-in/" in page
        assert ("/account/sign-up/" in page) == sign_ups
        assert "New hero" not in page and "No sign-up" not in page
    assert "Sign in to copy" in newcomer.read(link)


def test_an_earlier_guest_carries_on(owner, sheet, settings):
    settings.GUESTS_OPEN = settings.SIGN_UPS_OPEN = False
    sheet.do("lose_hp", amount=1)
    Program(make_token(owner)).post("/heroes")
    phone = Visitor()
    phone.send("/key/open/", link=owner.key)
    phone.start()
    for path in ("/", "/key/", "/account/", "/account/sign-in/"):
        assert "/account/sign-up/" not in phone.read(path)


def test_signing_up_is_the_way_in_when_only_guests_are_closed(newcomer, settings):
    settings.GUESTS_OPEN = False
    newcomer.send("/account/sign-up/", name="Ada", new_password=PASSWORD)
    newcomer.start()


def test_closed_sign_ups_leave_guests_welcome(newcomer, settings):
    settings.SIGN_UPS_OPEN = False
    assert "Play as a guest" in newcomer.read("/account/sign-up/")
    assert newcomer.send("/account/sign-up/", name="Ada", new_password=PASSWORD).status_code == 403
    assert not User.objects.exists()
    newcomer.start()


def test_the_host_makes_an_account_and_a_guest_claims_it_once(owner, sheet, newcomer, settings):
    settings.GUESTS_OPEN = settings.SIGN_UPS_OPEN = False
    offer_account("Élodie", ["http://traits.test"], reset=False)
    assert newcomer.send("/account/recover/", name="élodie", code="-").status_code == 422
    offer = offer_account("élodie", ["http://traits.test"], reset=False)
    page = claim(owner, offer).text
    assert "Your account is ready, Élodie" in page and "recovery code" in page
    assert claim(newcomer, offer).status_code == 422
    newcomer.send("/account/sign-in/", name="Élodie", password=PASSWORD)
    assert newcomer.read(sheet.url)


def test_an_account_in_use_is_handed_over_only_on_purpose(owner, newcomer):
    owner.send("/account/sign-up/", name="Ada", new_password="some other words")
    for name, reset, advice in [("ADA", False, "taken"), ("Tam", True, "No"), (" ", False, "40")]:
        with pytest.raises(Failure, match=advice):
            offer_account(name, ["http://traits.test"], reset=reset)
    assert claim(newcomer, offer_account("Ada", [""], reset=True)).status_code == 302
