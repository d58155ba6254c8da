"""The pages and the API change a hero in the same way."""

from importlib import import_module
from pkgutil import walk_packages

import pytest

import traitsheet
from rules.actions import by_verb
from tests.web.api.programs import Program, make_token
from tests.web.parties.helpers import Company
from tests.web.visitors import Visitor, words
from traitsheet.characters.changes.base import RecordChange, RecordRoll
from traitsheet.parties.models import Member
from traitsheet.sheet.registry import CHANGES


@pytest.fixture(params=["page", "API"])
def send(request, owner, sheet):
    """Sends a change by one of the two ways, and gives the response."""
    if request.param == "page":
        return sheet.attempt
    program = Program(make_token(owner))

    def send(verb, key=None, **values):
        return program.send("POST", f"/heroes/{sheet.id}/do/{verb}", values, key)

    return send


def test_every_change_that_is_written_is_registered():
    for module in walk_packages(traitsheet.__path__, "traitsheet."):
        if "changes" in module.name:
            import_module(module.name)

    def below(base):
        return {one for kind in base.__subclasses__() for one in (kind, *below(kind))}

    written = {kind for kind in below(RecordChange) if kind.__name__[0] != "_"}
    registered = {kind for kind in CHANGES.values() if issubclass(kind, RecordChange)}
    assert written - {RecordChange, RecordRoll} == registered


def test_a_change_cannot_take_the_verb_of_an_action():
    class LoseHp(RecordChange):
        pass

    with pytest.raises(TypeError, match="both called lose_hp"):
        by_verb([*CHANGES.values(), LoseHp])


def test_a_missing_on_is_true(sheet, send):
    send("write_entry", text="Crossed the weir")
    entry, wiry = sheet.character.entries.get(verb="write"), sheet.trait("wiry").id
    send("show_on_link", extra="log")
    send("mark_deed", entry=entry.number)
    entry.refresh_from_db()
    assert entry.deed and sheet.character.share_extras == ["log"]
    send("link_deed", entry=entry.number, trait=wiry)
    entry.refresh_from_db()
    assert entry.deed_traits == [wiry]


def test_a_missing_on_is_consent(owner, sheet):
    company = Company(Visitor())
    member = company.admit(sheet)
    company.do(owner, "consent", member=member)
    assert Member.objects.get().consents
    company.do(owner, "consent", member=member, on="false")
    assert not Member.objects.get().consents


@pytest.mark.parametrize(
    ("verb", "values"),
    [
        ("gain_hp", {"amount": 1}),
        ("undo", {}),
        ("write_entry", {"text": "Ouch"}),
        ("edit_notes", {"text": "Ouch"}),
    ],
)
def test_a_key_cannot_be_used_again_for_another_verb(sheet, send, verb, values):
    send("lose_hp", key="once", amount=1)
    version = sheet.character.version
    response = send(verb, key="once", **values)
    assert response.status_code == 422 and "already used" in response.text
    assert send("lose_hp", key="once", amount=1).status_code == 200
    assert sheet.character.version == version


def test_a_referee_cannot_use_a_key_again_for_another_gift(owner, sheet):
    company = Company(referee := Visitor())
    member = company.admit(sheet)
    company.do(owner, "consent", member=member)
    company.do(referee, "lose_hp", member=member, amount=1, key="once")
    response = company.attempt(referee, "change_xp", member=member, amount=1, key="once")
    assert response.status_code == 422 and "already used" in words(response.text)


def test_notes_can_be_emptied_but_not_by_leaving_out_the_text(sheet, send):
    send("edit_notes", text="Owes the ferryman")
    assert send("edit_notes", was="Owes the ferryman").status_code == 422
    assert send("edit_notes", was="Owes the ferryman", text="").status_code == 200
    assert sheet.character.notes == ""


def test_a_blank_target_undoes_nothing(sheet, send):
    assert send("undo", target="").status_code == 422
    assert sheet.hero.in_play


def test_a_removed_entry_is_hidden_and_a_late_repeat_does_not_bring_it_back(sheet, send):
    send("write_entry", key="once", text="A secret")
    entry = sheet.character.entries.get(verb="write")
    for _ in range(2):
        assert send("remove_entry", entry=entry.number).status_code == 200
    assert send("write_entry", key="once", text="A secret").status_code == 200
    assert list(sheet.character.entries.filter(verb="write").values_list("standing", "text")) == [
        ("removed", "")
    ]
    for page in ("journal/", "export.json", "export.md"):
        assert "Wrote in the journal" not in sheet.visitor.read(sheet.url + page)


def test_the_api_goes_by_the_token_and_the_pages_by_the_cookie(owner, sheet, stranger):
    party = Company(owner)
    theirs = {"authorization": f"Bearer {make_token(stranger)}"}
    ours = {"authorization": f"Bearer {make_token(owner)}"}
    for path in (f"/heroes/{sheet.id}", f"/parties/{party.id}"):
        assert owner.get(f"/api/v1{path}").status_code == 401
        assert owner.get(f"/api/v1{path}", headers=theirs).status_code == 404
        assert stranger.get(f"/api/v1{path}", headers=ours).status_code == 200
        assert stranger.get(f"{path}/", headers=ours).status_code == 404
        assert owner.get(f"{path}/", headers=theirs).status_code == 200
