"""Whatever takes a hero out of a party changes its blows, so it locks that party first."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.auth.models import User
from django.db import connection

from tests.web.api.programs import Program, make_token
from tests.web.parties.helpers import Company, recruit, show
from traitsheet.accounts import lifecycle
from traitsheet.parties.foes import EndSharedFight
from traitsheet.parties.locks import locked_party
from traitsheet.parties.models import Blow
from traitsheet.parties.refereeing import carry_out

pytestmark = [
    pytest.mark.needs_postgresql,
    pytest.mark.django_db(transaction=True),
    pytest.mark.usefixtures("highest_dice"),
]


def closing(work):
    try:
        work()
    finally:
        connection.close()


def wait_until_blocked():
    with connection.cursor() as cursor:
        for _ in range(1000):
            cursor.execute(
                "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"
            )
            if cursor.fetchone():
                return
            time.sleep(0.01)
    pytest.fail("The request never waited.")


def way_out(sheet, how, stranger):
    if how == "join another":
        other = Company(stranger)
        return lambda: other.admit(sheet)
    if how == "delete the account":
        player = sheet.character.player
        player.user = User.objects.create(username="odo")
        player.save()
        return lambda: lifecycle.delete(player.user)
    sheet.move("delete")
    if how == "erase":
        return lambda: sheet.move("erase")
    bot = Program(make_token(sheet.visitor))
    return lambda: bot.send("DELETE", f"/heroes/{sheet.id}")


@pytest.mark.parametrize("how", ["join another", "erase", "erase by API", "delete the account"])
def test_a_hero_goes_while_the_fight_is_being_ended(company, stranger, how):
    odo = recruit(company, "Odo")
    show(company, "ogre, HD 9, AC 5")
    for verb in ("fight_round", "fight_round", "undo"):
        odo.do(verb)
    go = way_out(odo, how, stranger)
    with ThreadPoolExecutor(1) as pool:
        with locked_party(company.party) as party:
            # As if the ending had got as far as the first blow.
            party.blows.order_by("pk").first().delete()
            gone = pool.submit(closing, go)
            wait_until_blocked()
            carry_out(party, EndSharedFight())
        gone.result()
    assert not company.party.members.exists() and not Blow.objects.exists()


def test_two_heroes_swap_parties_at_once(company, stranger):
    other = Company(stranger)
    odo, tam = recruit(company, "Odo"), recruit(other, "Tam")
    with ThreadPoolExecutor(2) as pool:
        for here, there in [(company, other), (other, company)] * 5:
            moves = (lambda to=there: to.admit(odo)), (lambda to=here: to.admit(tam))
            list(pool.map(closing, moves))
            assert there.party.members.get().character_id == odo.id
            assert here.party.members.get().character_id == tam.id
