import logging
import re
from urllib.parse import urlsplit

import pytest

from tests.web.visitors import Visitor, everything_stored, words
from traitsheet.accounts.models import Player
from traitsheet.accounts.visitors import cookie_name

ADVICE = "Keep your private key link"


def key_link(visitor):
    return re.search(r'id="own-key"[^>]* value="([^"]+)"', visitor.read("/key/"))[1]


def names(visitor):
    return set(re.findall(r'<h2><a href="/heroes/\w+/">(.*?)</a>', visitor.read("/")))


@pytest.mark.parametrize("as_pasted", [str, str.upper, " <{}>.\n".format])
def test_the_key_link_opens_the_heroes_on_another_device(owner, draft, newcomer, as_pasted):
    assert newcomer.send("/key/open/", link=as_pasted(key_link(owner))).url == "/"
    assert names(newcomer) == names(owner) == {"Mara Voss"}


def test_the_key_reaches_no_address_log_or_table(owner, draft, newcomer, caplog):
    caplog.set_level(logging.DEBUG)
    link = key_link(owner)
    assert urlsplit(link)[2:] == ("/key/", "", owner.key)
    assert owner.key not in newcomer.send("/key/open/", link=link).url
    newcomer.send("/key/open/", link=link[:-1])
    assert "/key/open/" in caplog.text
    assert owner.key[:-1] not in caplog.text + str(everything_stored())


def test_a_wrong_key_is_explained_and_kept_in_the_field(owner, draft):
    response = owner.send("/key/open/", link="/key/#abc123")
    assert response.status_code == 400
    assert "opens nothing here" in response.text and 'value="/key/#abc123"' in response.text
    assert names(owner) == {"Mara Voss"}


def test_a_share_link_is_no_key(sheet, newcomer):
    assert "That is a share link" in newcomer.send("/key/open/", link=sheet.share()).text
    assert newcomer.send("/key/open/", link=sheet.character.share_token).status_code == 400
    assert cookie_name() not in newcomer.cookies


def test_it_asks_before_merging(owner, draft, stranger):
    before = everything_stored(), stranger.key
    page = words(stranger.send("/key/open/", link=key_link(owner)).text)
    assert "In this browser Tam Underhay Under the link’s key Mara Voss" in page
    assert (everything_stored(), stranger.key) == before


def test_after_a_merge_either_key_opens_everything(owner, stranger, newcomer):
    owner.paste(key="same")
    stranger.start(key="same")
    old_link = key_link(stranger)
    stranger.send("/key/open/", link=key_link(owner), choice="merge")
    newcomer.send("/key/open/", link=old_link)
    everyone = {"Mara Voss", "Tam Underhay", "Unnamed hero"}
    assert names(owner) == names(stranger) == names(newcomer) == everyone
    assert Player.objects.count() == 1


def test_switching_leaves_the_other_heroes_under_their_own_key(owner, draft, stranger, newcomer):
    old_link = key_link(stranger)
    stranger.send("/key/open/", link=key_link(owner), choice="switch")
    newcomer.send("/key/open/", link=old_link)
    assert (names(stranger), names(newcomer)) == ({"Mara Voss"}, {"Tam Underhay"})


def test_ones_own_link_asks_nothing(owner, draft):
    assert owner.send("/key/open/", link=key_link(owner)).url == "/"


def test_replacing_the_key_shuts_out_the_old_link_and_other_devices(owner, draft, newcomer):
    old_link = key_link(owner)
    newcomer.send("/key/open/", link=old_link)
    assert "new key link" in owner.get(owner.send("/key/replace/").url).text
    newcomer.send("/key/replace/")
    assert (names(owner), names(newcomer)) == ({"Mara Voss"}, set())
    assert Visitor().send("/key/open/", link=old_link).status_code == 400


def test_a_replacement_whose_answer_was_lost_can_be_sent_again(owner, draft, newcomer):
    old_key = owner.key
    owner.send("/key/replace/", key="once")
    for visitor in (newcomer, owner):
        visitor.cookies[cookie_name()] = old_key
        visitor.send("/key/replace/", key="once")
    assert (names(owner), names(newcomer)) == ({"Mara Voss"}, set())
    assert owner.key != old_key


def test_a_guest_is_told_to_keep_the_key_until_they_dismiss_it(owner, newcomer, draft):
    assert ADVICE not in newcomer.read("/")
    assert ADVICE in owner.read("/")
    owner.send("/key/noted/")
    assert ADVICE not in owner.read("/")
