import html
import io
import re
import zipfile
from datetime import datetime, timedelta

import pytest
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.db.models import F
from django.utils import timezone

from tests.web.visitors import Visitor, everything_stored, routes, words
from traitsheet.accounts.models import Player, Tally
from traitsheet.accounts.visitors import cookie_name
from traitsheet.api.models import Token
from traitsheet.characters.models import OwnTable, RosterItem
from traitsheet.commands.lost_players import recover_player
from traitsheet.parties.models import Party

PASSWORD, NEW = "wet rope and tallow", "nine herons wading"


def code_in(response):
    assert response.status_code == 200, words(response.text)
    return re.search(r'id="recovery-code"[^>]* value="([^"]+)"', response.text)[1]


def sign_up(visitor, name="Élodie", **fields):
    return code_in(visitor.send("/account/sign-up/", name=name, new_password=PASSWORD, **fields))


def sign_in(visitor, name="Élodie", password=PASSWORD):
    return visitor.send("/account/sign-in/", name=name, password=password).status_code


def recover(visitor, code, password=NEW):
    return visitor.send("/account/recover/", name="élodie", code=code, new_password=password)


def opens(key, sheet):
    visitor = Visitor()
    visitor.cookies[cookie_name()] = key
    return visitor.get(sheet.url).status_code == 200


@pytest.fixture
def code(owner, sheet):
    """The owner has signed up, and confirmed their address."""
    code = sign_up(owner, email="elodie@traits.test")
    Player.objects.exclude(user=None).update(confirmed_email="elodie@traits.test")
    return code


@pytest.fixture
def phone(code):
    phone = Visitor()
    assert sign_in(phone) == 302
    return phone


@pytest.fixture
def smtp(settings):
    settings.EMAIL_HOST = "127.0.0.1"


def test_a_guests_heroes_come_along_and_outlast_the_cookie(owner, sheet, stranger):
    Party.objects.create(referee=sheet.character.player, name="The Weir")
    sign_up(owner)
    assert sheet.id in owner.read("/")

    guest = Player.objects.get(user=None)
    Party.objects.create(referee=guest, name="The Drove")
    Token.objects.create(player=guest, name="bot", digest="a")
    assert sign_in(stranger) == 302

    del owner.cookies[cookie_name()]
    assert sheet.id not in owner.read("/")
    assert sign_in(owner) == 302
    assert sheet.id in owner.read("/") and "Tam Underhay" in owner.read("/")
    player = Player.objects.get()
    assert (player.parties.count(), player.tokens.count()) == (2, 0)


@pytest.mark.parametrize("way", ["sign up", "sign in", "open the link"])
def test_a_guests_key_or_token_never_opens_an_account(owner, sheet, newcomer, way):
    key = owner.key
    Token.objects.create(player=sheet.character.player, name="bot", digest="a")
    if way == "sign up":
        sign_up(owner)
    else:
        sign_up(newcomer)
    if way == "sign in":
        sign_in(owner)
    if way == "open the link":
        assert "Mara Voss" in newcomer.send("/key/open/", link=key).text and opens(key, sheet)
        newcomer.send("/key/open/", link=key, choice="merge")
    assert sheet.character.player.user and not opens(key, sheet) and not Token.objects.exists()
    assert "sign in" in words(Visitor().send("/key/open/", link=key).text)


def test_an_account_has_no_key_link(owner, sheet, phone, stranger):
    assert owner.key not in owner.read("/key/") and "no key link" in owner.read("/key/")
    before = everything_stored()
    owner.send("/key/replace/")
    assert stranger.send("/key/open/", link=owner.key, choice="merge").status_code == 400
    assert everything_stored() == before


def test_two_accounts_stay_apart(owner, sheet, code, stranger):
    sign_up(stranger, "Tam")
    key = owner.key
    assert sign_in(owner, "Tam") == 302
    assert sheet.id not in owner.read("/") and not opens(key, sheet)
    assert sheet.character.player.user.first_name == "Élodie"


@pytest.mark.parametrize("name", ["éLODIE", " ÉLODIE ", "E\u0301lodie"])
def test_a_name_is_the_same_in_any_case(code, newcomer, name):
    again = newcomer.send("/account/sign-up/", name=name, new_password=NEW)
    assert again.status_code == 422 and "taken" in again.text
    assert sign_in(newcomer, name) == 302


def test_a_name_stays_text(newcomer):
    name = '<b x="{{1}}">O\'Hara & co'
    sign_up(newcomer, name)
    refused = Visitor().send("/account/sign-in/", name=name, password="no").text
    for page in (newcomer.read("/account/"), refused):
        assert "<b x" not in page and name in html.unescape(page)


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [
        ("", PASSWORD, "Give a name"),
        ("a" * 41, PASSWORD, "at most 40"),
        ("a\u202eb", PASSWORD, "can be seen"),
        ("Wren", "tallow", "too short"),
        ("Wren", "password1", "too common"),
        ("Wren Ashdown", "wren ashdown", "too similar"),
    ],
)
def test_a_bad_sign_up_names_its_cause(owner, sheet, name, password, cause):
    before = everything_stored()
    response = owner.send("/account/sign-up/", name=name, new_password=password)
    assert response.status_code == 422 and cause in words(response.text)
    assert everything_stored() == before


@pytest.mark.parametrize("odd", ["a\0b", "9" * 5000, "ﷺ" * 40, "²-a-a"], ids=range(4))
def test_odd_text_in_any_field_is_no_fault(owner, code, smtp, odd):
    sound = {"name": "Wren", "password": "x", "new_password": "x", "code": "x", "link": "x"}
    for route in routes():
        if route.startswith("/account/") and "sign-out" not in route:
            for field in [*sound, "email"]:
                visitor = Visitor() if "sign-up" in route else owner
                assert visitor.send(route, **sound | {field: odd}).status_code < 500


def test_signing_out_revokes_this_browser_alone(owner, sheet, phone):
    key = owner.key
    owner.send("/account/sign-out/")
    assert not owner.key and not opens(key, sheet) and opens(phone.key, sheet)


def test_a_guest_cannot_sign_out_of_their_heroes(owner, sheet):
    owner.send("/account/sign-out/")
    assert opens(owner.key, sheet)


def test_a_new_password_signs_out_the_others(owner, sheet, phone):
    key = owner.key
    assert owner.send("/account/password/", password=PASSWORD, new_password=NEW).status_code == 302
    assert opens(owner.key, sheet) and not opens(key, sheet) and not opens(phone.key, sheet)
    assert (sign_in(phone), sign_in(phone, password=NEW)) == (422, 302)


def test_a_recovery_code_works_once(owner, sheet, code, stranger):
    assert recover(stranger, code, "short").status_code == 422
    fresh = code_in(recover(stranger, code.lower().replace("-", " ")))
    assert sheet.id in stranger.read("/") and "Tam Underhay" in stranger.read("/")
    assert not opens(owner.key, sheet)
    assert recover(owner, code).status_code == 422
    assert code_in(recover(owner, fresh))


def test_a_renewed_code_voids_the_old(owner, code, newcomer):
    fresh = code_in(owner.send("/account/code/", password=PASSWORD))
    assert fresh not in owner.read("/account/") + owner.read("/account/code/")
    assert recover(newcomer, code).status_code == 422
    assert code_in(recover(newcomer, fresh))


def test_no_secret_is_stored_even_from_a_failed_try(owner, code, newcomer):
    newcomer.send("/account/recover/", name="Elodie", code=code, new_password=NEW)
    sign_in(newcomer, "Elodie")
    stored = str([everything_stored(), *Tally.objects.values()])
    assert Tally.objects.filter(ends_at__lte=timezone.now() + timedelta(minutes=15)).count() == 2
    assert not any(secret in stored for secret in (code, PASSWORD, NEW, owner.key))


def test_guesses_are_throttled_for_one_name_at_one_address(owner, sheet, code, newcomer):
    assert [sign_in(newcomer, "ÉLODIE", "guess") for _ in range(6)] == [422] * 5 + [429]
    refused = newcomer.send("/account/sign-in/", name="élodie", password=PASSWORD)
    assert refused.status_code == 429 and "Wait 15 minutes" in refused.text
    assert sign_in(newcomer, "Tam") == 422 and opens(owner.key, sheet)
    elsewhere = Visitor()
    elsewhere.defaults["REMOTE_ADDR"] = "127.0.0.2"
    assert sign_in(elsewhere) == 302 and sign_in(newcomer) == 429
    let_pass(minutes=16)
    assert sign_in(newcomer) == 302


def let_pass(minutes):
    Tally.objects.update(ends_at=F("ends_at") - timedelta(minutes=minutes))


def test_the_wait_runs_from_the_last_try_that_was_checked(code, newcomer):
    for _ in range(5):
        assert sign_in(newcomer, password="guess") == 422
        let_pass(minutes=14)
    assert sign_in(newcomer) == 429
    let_pass(minutes=2)
    assert sign_in(newcomer) == 302


def test_a_success_or_a_reset_clears_the_count(code, newcomer):
    for password in ["guess"] * 4 + [PASSWORD] + ["guess"] * 5:
        assert sign_in(newcomer, password=password) != 429
    assert code_in(recover(newcomer, code)) and sign_in(newcomer, password=NEW) == 302


@pytest.mark.parametrize("form", ["password", "email", "code", "delete", "recover"])
def test_every_other_secret_is_checked_and_throttled(owner, code, form):
    def attempt(password, code):
        fields = {"name": "Élodie", "password": password, "code": code, "new_password": NEW}
        return owner.send(f"/account/{form}/", **fields).status_code

    before = everything_stored()
    assert [attempt("guess", "guess") for _ in range(5)] == [422] * 5
    assert attempt(PASSWORD, code) == 429
    assert everything_stored() == before


def mailed_link(visitor, mailoutbox):
    assert visitor.send("/account/forgot/", name="élodie").status_code == 200
    return re.search(r"http\S+", mailoutbox[-1].body)[0]


def reset(visitor, link):
    return visitor.send("/account/reset/", link=link, new_password=NEW).status_code


def test_a_mailed_link_works_once(owner, sheet, code, smtp, newcomer, mailoutbox):
    link = mailed_link(newcomer, mailoutbox)
    assert mailoutbox[-1].to == ["elodie@traits.test"]
    assert link.startswith("http://traits.test/account/reset/#")
    assert [reset(newcomer, link[:-1]), reset(newcomer, link), reset(owner, link)] == [
        422,
        302,
        422,
    ]
    assert opens(newcomer.key, sheet) and not opens(owner.key, sheet)


def test_a_link_dies_with_time_or_its_address(owner, code, smtp, mailoutbox, monkeypatch):
    link = mailed_link(owner, mailoutbox)
    with monkeypatch.context() as later:
        later.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(hours=2))
        assert reset(owner, link) == 422
    owner.send("/account/email/", email="", password=PASSWORD)
    assert reset(owner, link) == 422


def test_a_mailed_link_does_not_follow_the_host_header(owner, code, smtp, mailoutbox, settings):
    owner.defaults["HTTP_HOST"] = "elsewhere.test"
    assert owner.send("/account/forgot/", name="élodie").status_code == 400 and not mailoutbox
    owner.defaults["HTTP_HOST"] = "traits.test:81"
    settings.NETWORK_URL = "http://table.test"
    assert mailed_link(owner, mailoutbox).startswith("http://table.test/")


def test_asking_for_mail_tells_nothing_and_is_throttled(owner, code, smtp, mailoutbox):
    answers = [owner.send("/account/forgot/", name=name) for name in ["Nobody"] + ["Élodie"] * 6]
    assert answers[0].text == answers[1].text
    assert answers[-1].status_code == 429 and len(mailoutbox) == 5


def test_mail_that_fails_says_so(owner, code, smtp, monkeypatch):
    def refuse(*_):
        raise ConnectionRefusedError

    monkeypatch.setattr("traitsheet.accounts.mailing.send_mail", refuse)
    assert "could not be sent" in owner.send("/account/forgot/", name="Élodie").text


def test_without_mail_the_code_is_offered(newcomer):
    assert 'name="email"' not in newcomer.read("/account/sign-up/")
    assert newcomer.send("/account/forgot/", name="Élodie").url == "/account/recover/"


def test_the_host_can_make_a_reset_link(sheet, code, newcomer):
    link = recover_player("mara", ["http://traits.test"]).split()[-1]
    assert reset(newcomer, link) == 302 and opens(newcomer.key, sheet)


def test_download_everything(phone):
    address = re.search(r'href="([^"]+)">Download everything', phone.read("/account/"))[1]
    assert zipfile.ZipFile(io.BytesIO(phone.get(address).content)).namelist() == [
        "001 Mara Voss.json"
    ]


def test_deleting_leaves_nothing_of_theirs(stranger, request):
    before = everything_stored()
    owner, sheet, _ = (request.getfixturevalue(name) for name in ("owner", "sheet", "phone"))
    Party.objects.create(referee=sheet.character.player, name="The Weir")
    sheet.do("save_table", text="wolves, rain")
    for kind in ("person", "thread"):
        sheet.do("add_to_roster", kind=kind, name="The miller")
    assert (OwnTable.objects.count(), RosterItem.objects.count()) == (1, 2)
    assert owner.send("/account/delete/", password=PASSWORD).status_code == 302
    assert everything_stored() == before and not User.objects.exists()


def test_an_account_costs_a_page_no_query(owner, sheet, code, django_assert_max_num_queries):
    with django_assert_max_num_queries(9) as captured:
        owner.read("/rules/")
        owner.read(sheet.url)
    assert not re.search("auth_user|tally", str(captured.captured_queries))
