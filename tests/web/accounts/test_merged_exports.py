"""A merge can take a player past the limits, and all that they then hold must come back."""

from tests.web.filled import upload
from traitsheet.accounts.keys import player_with
from traitsheet.characters import store
from traitsheet.files import archives, uploads
from traitsheet.journal import own_tables


def test_the_tables_of_two_guests(owner, sheet, stranger, newcomer):
    for guest, count in ((owner, 101), (stranger, 100)):
        pasted = [own_tables.PastedTable(name=f"No. {n}", text="fog\nrain") for n in range(count)]
        own_tables.add(player_with(guest.key).pk, [table.as_row() for table in pasted])
    owner.send("/key/open/", link=stranger.key, choice="merge")
    content = owner.get("/heroes/export.zip").content
    for visitor in (newcomer, newcomer, owner):
        assert upload(visitor, content).status_code == 302
        assert player_with(visitor.key).tables.count() == 201


def test_the_heroes_of_two_guests(owner, sheet, stranger, newcomer, monkeypatch):
    for module in (store, archives, uploads):
        monkeypatch.setattr(module, "HEROES_PER_PLAYER", 2)
    owner.paste()
    owner.send("/key/open/", link=stranger.key, choice="merge")
    for part in (1, 2):
        content = owner.get("/heroes/export.zip", {"part": part}).content
        assert upload(newcomer, content).status_code == 302
    assert player_with(newcomer.key).characters.count() == 3
    assert "at most 2 heroes" in newcomer.send("/heroes/new/").text
