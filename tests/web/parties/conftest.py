import pytest

from rules.dice import RandomDice
from tests.web.parties.helpers import Company
from tests.web.visitors import Visitor


@pytest.fixture
def referee():
    return Visitor()


@pytest.fixture
def company(referee):
    return Company(referee, referee_name="Ines")


@pytest.fixture
def member(company, sheet):
    return company.admit(sheet)


@pytest.fixture
def willing(company, owner, member):
    company.do(owner, "consent", member=member, on="true")
    return member


@pytest.fixture
def highest_dice(monkeypatch):
    """Every die that the server rolls shows its highest face."""
    monkeypatch.setattr(RandomDice, "roll", lambda _, count, sides, purpose="": (sides,) * count)
