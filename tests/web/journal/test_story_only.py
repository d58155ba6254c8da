"""What "Story only" keeps of attacks, story changes and a party's fights."""

import pytest

from tests.web.journal.test_report import downloaded, shown
from tests.web.parties.helpers import Company, recruit, show
from tests.web.visitors import Visitor


def story(sheet):
    return downloaded(sheet, mechanics=0).strip().replace("  \n>", "").split("\n\n")[1:]


def test_an_attack_is_told_if_it_has_a_purpose_and_only_as_a_hit_or_a_miss(sheet):
    sheet.do("roll_attack", about="cut the rope", faces="20 1")
    sheet.do("add_foes", line="troll HD 6, AC 4")
    sheet.do("fight_round", faces="1 1")
    sheet.do("fight_round", about="hold the door", faces="1 20 3")
    assert story(sheet) == [
        "> *Cut the rope* **Hit**",
        "> *Faced Troll*",
        "> *Hold the door* **Miss**",
    ]


@pytest.mark.parametrize("form", ["markdown", "discord", "plain", "forum"])
def test_no_form_has_the_sheets_figures(sheet, form):
    sheet.do("start_session")
    sheet.do("add_foes", line="rat HD 1, AC 9")
    sheet.do("story_change", change="raise", trait=sheet.trait("knife work").id, reason="a lesson")
    sheet.do("end_session")
    page = sheet.visitor.read(f"{sheet.url}report/", mechanics=0, form=form)
    report = page[page.index("report-copying") :]
    assert f'id="report-{form}"' in report
    assert (
        report.count("“knife work” changed for the better") == report.lower().count("a lesson") == 2
    )
    assert "→" not in report and "under way" not in report


def test_a_link_has_story_changes_with_the_log_and_never_their_reasons(sheet, viewer):
    sheet.do("story_change", change="gain", line="limps -1", reason="a secret fall")
    assert story(sheet) == ["> *Gained the trait “limps”* A secret fall"]
    sheet.do("show_on_link", extra="journal")
    assert "limps" not in viewer.read(viewer.link, tab="journal")
    sheet.do("show_on_link", extra="log")
    page = viewer.read(viewer.link, tab="journal", mechanics=0)
    assert shown(page) == "Gained the trait “limps”" and "secret" not in page


def test_a_partys_fight_is_told_to_those_who_were_in_it():
    company = Company(referee := Visitor())
    striker, idler = recruit(company, "Tam"), recruit(company, "Una")
    target = recruit(company, "Vik", "consent")
    show(company, "troll HD 9, AC 4, d2")
    striker.do("fight_round", about="draw it off", faces="1 1 1")
    striker.do("fight_round")
    company.do(referee, "foes_attack")
    assert story(target) == ["> *Faced Troll with the party*"]
    company.do(referee, "wound_foe", foe=1, amount=9)
    company.do(referee, "end_fight")
    ended = "> *Defeated Troll with the party*"
    assert story(striker) == ["> *Faced Troll with the party. Draw it off* **Miss**", ended]
    assert (story(target), story(idler)) == ([ended], [])
    show(company, "rat HD 1, AC 9")
    company.do(referee, "end_fight")
    assert story(target) == [ended]
    target.do("undo")
    assert target.history[-1].startswith("Undid: Attack of Troll")
