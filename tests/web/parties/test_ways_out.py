import pytest

from tests.web.parties.helpers import Company
from tests.web.visitors import words


@pytest.fixture
def company(stranger):
    return Company(stranger)


def test_a_removed_player_is_told_so_and_cannot_return_by_a_deleted_hero(owner, sheet, company):
    company.admit(spare := owner.paste())
    spare.move("delete")
    company.do(company.referee, "remove", member=company.admit(sheet))
    spare.move("restore")
    page = owner.get(company.url)
    assert page.status_code == 404 and "You are not in this party" in words(page.text)


def test_moving_to_another_party_leaves_no_way_back_by_a_deleted_hero(owner, sheet, company):
    company.admit(spare := owner.paste())
    spare.move("delete")
    company.admit(sheet)
    Company(company.referee, "The Other Company").admit(sheet)
    spare.move("restore")
    assert owner.get(company.url).status_code == 404


def test_a_new_invite_shuts_out_a_player_whose_only_hero_is_deleted(owner, sheet, company):
    company.admit(sheet)
    sheet.move("delete")
    company.do(company.referee, "replace_invite", replacing=company.party.invite_token)
    sheet.move("restore")
    assert owner.get(company.url).status_code == 404


def test_a_hero_deleted_by_mistake_comes_back_to_the_table(owner, sheet, company, newcomer):
    company.admit(sheet)
    sheet.move("delete")
    company.do(company.referee, "remove", member=company.admit(newcomer.paste()))
    sheet.move("restore")
    assert "Mara Voss" in owner.read(company.url)


def test_taking_the_partys_rules_is_a_step_of_its_own(owner, sheet, company):
    member = company.admit(sheet)
    sheet.do("change_house_rules", cap=4)
    company.do(owner, "adopt_rules", member=member)
    assert 'title="Undo: Took the party’s house rules"' in owner.read(sheet.url)
    sheet.do("change_house_rules", cap=5)
    for cap in (3, 4, 3):
        sheet.do("undo")
        assert sheet.hero.rules.cap == cap
