import pytest

from tests.web.visitors import MARA, everything_stored, pages_of
from traitsheet.characters.models import Character


def test_a_name_has_at_most_200_characters(draft):
    assert "200" in draft.refusal("edit_text", was="Mara Voss", text="影" * 201)
    assert "200" in draft.refusal("add_trait", line="影" * 201 + " +1")
    draft.do("edit_text", was="Mara Voss", text="𝔐" * 200)
    assert draft.hero.name == "𝔐" * 200


def test_a_note_has_at_most_50000_characters(draft):
    full = "𝔐" * 50_000
    assert "50,000" in draft.refusal("edit_notes", text=full + "x")
    draft.do("edit_notes", text=full)
    draft.do("edit_notes", was=full, text="𝔑" * 50_000)
    assert draft.character.notes == "𝔑" * 50_000


def test_values_run_from_minus_99_to_99(draft):
    assert "99" in draft.refusal("add_trait", line="mighty +100")
    draft.do("add_trait", line="mighty +99")
    assert "99" in draft.refusal("step_trait", trait=draft.trait("mighty").id, by=1)
    draft.do("add_condition", line="doomed -99")
    assert "99" in draft.refusal("step_condition", condition=draft.hero.conditions[0].id, by=-1)


def test_the_largest_hero_opens_and_grows_no_further(owner):
    lines = ["Name: Legion", "Level: 99", "Archetype: host +99"]
    lines += [f"knack no. {number} +1" for number in range(199)]
    lines += [f"Condition: curse no. {number} -1" for number in range(100)]
    sheet = owner.paste("\n".join(lines))
    assert "200" in sheet.refusal("add_trait", line="one more")
    sheet.do("begin_play")
    assert "100" in sheet.refusal("add_condition", line="one more -1")
    assert "99" in sheet.refusal("level_up", level=100)
    assert "knack no. 198" in pages_of(sheet)[sheet.url].lower()


@pytest.mark.parametrize("route", ["new/", "random/", "paste/", "{}/duplicate/"])
def test_a_player_has_at_most_500_heroes(owner, draft, route):
    player = draft.character.player
    Character.objects.bulk_create(Character(player=player) for _ in range(498))
    address = f"/heroes/{route.format(draft.id)}"
    owner.start(address, text=MARA)
    response = owner.send(address, text=MARA)
    assert response.status_code == 422 and "at most 500 heroes" in response.text
    assert player.characters.count() == 500
    assert (MARA in response.text) == (route == "paste/")


def test_a_huge_request_is_refused_with_a_reason(owner, draft):
    before = everything_stored()
    response = draft.attempt("edit_notes", text="x" * 3_000_000)
    assert response.status_code == 400 and "too large" in response.text
    assert everything_stored() == before
