"""An export shows one moment, while another connection plays the hero."""

import threading

import pytest
from django.db import connection

from tests.web.filled import exported, imported
from traitsheet.files import exporting


@pytest.mark.needs_postgresql
@pytest.mark.django_db(transaction=True)
def test_a_change_during_an_export_is_neither_held_up_nor_half_seen(owner, sheet, monkeypatch):
    before, taps = exported(sheet), []

    def tap():
        taps.append(sheet.do("lose_hp", amount=1))
        connection.close()

    def play_meanwhile(character):
        thread = threading.Thread(target=tap)
        thread.start()
        thread.join(30)

    with monkeypatch.context() as patch:
        patch.setattr(exporting, "portrait_bytes", play_meanwhile)
        during = exported(sheet)
    assert during == before and len(taps) == 1
    assert imported(owner, during).hero.hp == sheet.hero.hp + 1
