import random
from contextlib import suppress

import pytest

from rules.building.review.lines import ROLES, Line, role_of
from rules.building.review.rewording import with_text
from rules.building.review.roles import with_role
from rules.building.review.standing import review_rows
from rules.hero import PART_LISTS
from rules.notation import read_hero
from rules.refusals import Refusal

TEXT = """Name: Cole Marsh
Archetype: ferryman +4 [attack]
proud +2/-1 [hp, -ac] - never asks the way
wiry +3 [ac]
lame -1
Contacts: +2
Age: 19
Level: 3
HP: 9/13
AC: 7
Fray: thief
Ability: second wind
Pool: second wind 2/2
Pool: mana 3/5
Power: mend [pool: mana; cost: 2]
Condition: soaked -1
Gear: rope, 2 rations, 15 gp
Rations: 3
Description: Tall.
Description: Quiet.
"""


class Draft:
    def __init__(self, text):
        reading = read_hero(text)
        self.hero, self.lines = reading.hero, [Line(**dict(line)) for line in reading.lines]

    def place(self, start):
        return next(at for at, line in enumerate(self.lines) if line.text.startswith(start))

    def make(self, line, *roles):
        place = self.place(line) if isinstance(line, str) else line
        for role in roles:
            self.hero, changed = with_role(self.hero, self.lines, place, role)
            self.lines[place] = Line.model_validate_json(changed.model_dump_json())
        return self

    def edit(self, start, text):
        place = self.place(start)
        self.hero, (self.lines[place], *more) = with_text(self.hero, self.lines, place, text)
        self.lines += more
        return self

    def row(self, start):
        rows = review_rows(self.hero, [line.model_dump() for line in self.lines])
        return next(row for row in rows if row.line.text.startswith(start))

    def change_trait(self, place, **changes):
        self.hero = self.hero.put(self.hero.traits[place].replace(**changes))

    @property
    def labels(self):
        return [trait.label for trait in self.hero.traits]


def in_any_order(hero):
    lists = {field: sorted(getattr(hero, field), key=lambda part: part.id) for field in PART_LISTS}
    return dict(hero) | lists | {"next_id": 0, "description": sorted(hero.description.split("\n"))}


@pytest.mark.parametrize("seed", range(3))
def test_a_line_comes_back_exactly_from_any_sequence_of_roles(seed):
    chance, draft = random.Random(seed), Draft(TEXT)
    draft.change_trait(2, note="added in the builder", hp="positive")
    start = draft.hero
    for place, line in enumerate(list(draft.lines)):
        for role in chance.choices(ROLES, k=5):
            with suppress(Refusal):
                draft.make(place, role)
        draft.make(place, role_of(line))
        assert draft.hero.replace(next_id=start.next_id) == start, line.text
        assert draft.lines[place].kept == line.kept


@pytest.mark.parametrize("seed", range(25))
def test_the_hero_comes_back_from_any_sequence_of_roles_on_any_lines(seed):
    chance, draft = random.Random(seed), Draft(TEXT)
    start, first_roles = draft.hero, list(map(role_of, draft.lines))
    for _ in range(30):
        with suppress(Refusal):
            draft.make(chance.randrange(len(first_roles)), chance.choice(ROLES))
    # The first pass frees the places that others have taken, such as the archetype's.
    for place, line in enumerate(draft.lines):
        if role_of(line) in {"name", "archetype"}:
            draft.make(place, "note")
    for place, role in enumerate(first_roles):
        draft.make(place, role)
    assert in_any_order(draft.hero) == in_any_order(start)


def test_a_split_trait_has_both_sides_after_being_a_flaw():
    draft = Draft("Name: Cole\nproud +2/-1")
    assert draft.make("proud", "flaw").labels == ["proud −1"]
    draft.change_trait(0, name="vain")
    assert draft.make("proud", "gear", "trait").labels == ["vain +2/−1"]


@pytest.mark.parametrize(
    ("line", "label"),
    [
        ("Contacts: +2", "Contacts +2"),
        ("Turn: +2", "Turn +2"),
        ("Gear: rope", "rope +1"),
        ("XP: 3/5", "XP: 3/5 +1"),
    ],
)
def test_any_line_can_be_a_trait(line, label):
    assert Draft(f"Name: Cole\n{line}").make(1, "trait").labels == [label]


def test_a_line_that_is_made_the_name_gives_the_old_one_back():
    draft = Draft("Name: Cole\nKira Voss 3")
    assert draft.make("Kira", "name").hero.name == "Kira Voss 3"
    assert draft.row("Name").line.meaning == "no longer the name"
    assert draft.make("Kira", "trait").hero.name == "Cole"


def test_a_name_typed_in_the_builder_outlives_its_line():
    draft = Draft("Name: Cole")
    draft.hero = draft.hero.replace(name="Cole Marsh")
    assert draft.make(0, "note").hero.name == "Cole Marsh"


def test_new_words_change_only_what_they_say_differently():
    draft = Draft("Name: Cole\nwiry +2\nsly +1")
    draft.change_trait(0, name="lean", hp="positive", note="from rowing")
    was = draft.hero.traits[0]
    assert draft.edit("wiry", "wiry +3").hero.traits[0] == was.replace(positive=3)
    edited = draft.edit("wiry", "wiry -1").hero.traits[0]
    assert (edited.label, edited.marked_side("hp")) == ("lean −1", "negative")


def test_new_words_keep_the_kind_of_their_line_unless_they_have_a_key():
    draft = Draft("Name: Cole\nGear:\nrope\n\nsly +1")
    assert [item.name for item in draft.edit("rope", "net").hero.items] == ["net"]
    assert draft.edit("Name", "Odile").hero.name == "Odile"
    hero = draft.edit("net", "Ability: swim").hero
    assert (hero.items, hero.abilities[0].name) == ((), "swim")


def test_a_reworded_pool_keeps_its_powers_and_an_ability_its_uses():
    draft = Draft(TEXT)
    start = draft.hero
    draft.edit("Pool: mana", "Pool: mana 3/6").edit("Ability", "Ability: second breath")
    assert (draft.hero.powers, draft.hero.pools[0]) == (start.powers, start.pools[0])
    assert draft.hero.pools[1].maximum == 6


def test_words_that_hold_two_things_become_two_lines():
    draft = Draft("Name: Cole\nsly 4 wiry 3").edit("sly", "sly 4, wiry 3")
    assert draft.make("wiry", "flaw").labels == ["sly +4", "wiry −3"]


def test_a_figure_is_compared_with_the_hero_as_they_stand():
    draft = Draft("Name: Cole\ntough +3\nlame -1\nHP: 8")
    (offer,) = draft.row("HP").offers
    assert offer.words(draft.hero) == "tough +3 and lame −1"
    draft.hero = offer.marked(draft.hero)
    assert (draft.row("HP").line.remark, draft.row("HP").offers) == ("", ())
    row = draft.edit("HP", "HP: 20").row("HP")
    assert row.line.remark.endswith("give 8. No choice of traits gives 20 HP.")
    assert draft.make("HP", "other").row("HP").line.remark == ""


def test_a_role_that_the_player_chose_outlasts_new_words():
    draft = Draft("Name: Cole\nContacts: +2\nproud +2/-1").make(1, "trait").make(2, "flaw")
    draft.edit("Contacts", "Contacts: +3").edit("proud", "vain +2/-1")
    assert draft.labels == ["Contacts +3", "vain −1"]
    assert draft.make(2, "trait").labels[1] == "vain +2/−1"


def test_a_power_waits_for_the_pool_that_it_went_with():
    draft = Draft(TEXT).make("Pool: mana", "note")
    with pytest.raises(Refusal, match="Pool: mana"):
        draft.make("Power", "trait")


def test_a_private_note_stays_one_when_it_is_reworded():
    draft = Draft("Name: Cole\nNotes:\nHe is a spy.").edit("He is", "He is the spy.")
    assert (draft.hero.description, draft.lines[-1].kept) == ("", "He is the spy.")


def test_a_line_of_mere_dice_keeps_its_key_as_the_name_of_gear():
    hero = Draft("Name: Cole\nFray die: d8").make("Fray", "gear").hero
    assert [(item.name, item.dice) for item in hero.items] == [("Fray die", "d8")]
    assert hero.fray is None
