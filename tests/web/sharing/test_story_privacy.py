"""Questions, answers and scenes are as private as the journal."""

import pytest

from tests.web.parties.helpers import Company
from tests.web.visitors import Visitor

SECRETS = ("miller", "drowned mill", "No, but")


@pytest.fixture
def play(sheet):
    def play():
        sheet.do("roll_check", about="climb the wheel")
        sheet.do("new_scene", title="The drowned mill")
        sheet.do("undo")
        sheet.do("redo")
        sheet.do("ask_oracle", question="Is the miller here?", likelihood=-1, faces="5 3")
        sheet.do("undo")
        sheet.do("redo")

    return play


def told(page):
    return [secret for secret in SECRETS if secret in page]


def test_a_link_shows_them_only_with_the_journal(sheet, viewer, play):
    sheet.do("show_on_link", extra="log")
    viewer.read(viewer.link)
    play()
    for query in ("", "?tab=log", "?tab=journal"):
        page = viewer.read(viewer.link + query)
        assert "climb the wheel" in page and not told(page)
    sheet.do("show_on_link", extra="journal")
    assert told(viewer.read(f"{viewer.link}?tab=journal")) == list(SECRETS)
    assert not told(viewer.read(f"{viewer.link}?tab=log"))


def test_a_party_sees_none_of_them(sheet, play):
    referee = Visitor()
    company = Company(referee)
    company.admit(sheet)
    play()
    page = referee.read(company.url)
    assert "climb the wheel" in page and not told(page)
