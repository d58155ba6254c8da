import pytest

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
