"""Small helpers for the tests of parties."""

import re

from tests.web.visitors import MARA, Sheet, Visitor, everything_stored, words
from traitsheet.parties import fight
from traitsheet.parties.models import Member, Party


class Company:
    """A party, started by this referee."""

    def __init__(self, referee, name="The Lantern Company", **fields):
        response = referee.send("/parties/new/", name=name, **fields)
        assert response.status_code == 302, words(response.text)
        self.referee = referee
        self.url = response.url
        self.id = self.url.split("/")[2]

    @property
    def party(self):
        return Party.objects.get(id=self.id)

    @property
    def invite(self):
        return f"/join/{self.party.invite_token}/"

    def admit(self, sheet):
        """Returns the id of the membership."""
        assert sheet.visitor.send(f"{self.invite}bring/", hero=sheet.id).url == self.url
        return Member.objects.get(character=sheet.id).pk

    def build(self, visitor, **fields):
        return Sheet(visitor, visitor.send(f"{self.invite}build/", **fields).url)

    def attempt(self, visitor, verb, /, **fields):
        return visitor.send(f"{self.url}do/{verb}/", **fields)

    def do(self, visitor, verb, /, **fields):
        response = self.attempt(visitor, verb, **fields)
        assert response.status_code == 200, words(response.text)
        return response

    def route_values(self, sheet):
        """Values for the parameters of parties and tables, with this hero as the member."""
        member = self.admit(sheet)
        table = sheet.character.player.tables.create(text="a\nb", results=2)
        values = {"party_id": self.id, "invite": self.party.invite_token, "member_id": member}
        return values | {"table_id": table.pk}


def refusal(company, visitor, verb, **fields):
    before = everything_stored()
    response = company.attempt(visitor, verb, **fields)
    assert response.status_code == 422 and everything_stored() == before
    return words(response.text)


def poll_of(sheet):
    """The address that this hero's sheet, opened now, would ask."""
    version = re.search(r'data-version="([^"]+)"', sheet.visitor.read(sheet.url))[1]
    address = f"{sheet.url}poll/?v={version}"
    assert sheet.visitor.get(address).status_code == 204
    return address


def recruit(company, name, consent=None):
    """A new player's hero, in play and in the party. `consent` is the verb that they agree by."""
    sheet = Visitor().paste(MARA.replace("Mara Voss", name))
    sheet.do("begin_play")
    sheet.member = company.admit(sheet)
    if consent:
        company.do(sheet.visitor, consent, member=sheet.member, on="true")
    return sheet


def show(company, line):
    """Sets up these foes and brings them into the fight."""
    company.do(company.referee, "add_foes", line=line)
    company.do(company.referee, "show_foes")


def hit_dice_left(company):
    return [foe.left for foe in fight.shown(company.party).foes]
