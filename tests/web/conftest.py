import pytest

from tests.web.visitors import Visitor


@pytest.fixture(autouse=True)
def _site(db, settings):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "traits.test"]


@pytest.fixture
def newcomer():
    """Has never made a hero."""
    return Visitor()


@pytest.fixture
def owner():
    return Visitor()


@pytest.fixture
def draft(owner):
    """Mara Voss, legal and not yet in play."""
    return owner.paste()


@pytest.fixture
def sheet(owner):
    """Mara Voss in play, with 8 HP and 7 points kept."""
    sheet = owner.paste()
    sheet.do("begin_play")
    return sheet


@pytest.fixture
def stranger():
    """Has a hero of their own."""
    stranger = Visitor()
    stranger.paste("Name: Tam Underhay\nArchetype: drover")
    return stranger


@pytest.fixture
def viewer(sheet):
    """Has opened the sheet's share link, which is at `viewer.link`."""
    viewer = Visitor()
    viewer.link = sheet.share()
    viewer.read(viewer.link)
    return viewer
