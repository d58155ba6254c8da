import unicodedata

import pytest

from rules.hero import Hero
from traitsheet.sharing.lettering import Face
from traitsheet.sharing.preview_card import draw

FACES = [Face("alegreya", 700, 40), Face("alegreya-sans", 400, 40), Face("alegreya-sans", 700, 40)]
NAMES = ["Łukasz", "Dvořák", "Şahin", "Nguyễn", "Ștefan Őrs", "Đặng Thị Hương", "Gwŷr Ẃyn"]


def card(name):
    return draw(Hero(name=name), None)


@pytest.mark.parametrize("face", FACES, ids=str)
def test_each_face_knows_which_letters_it_has(face):
    assert [name for name in (*NAMES, "Zoë’s −1 … “œ”") if not face.can_draw(name)] == []
    assert [name for name in ("影", "Mara 🐉", "Иван") if face.can_draw(name)] == []


@pytest.mark.parametrize("name", NAMES[:4])
def test_a_name_is_drawn_however_its_accents_were_sent(name):
    assert card(unicodedata.normalize("NFD", name)) == card(name) != card("A hero")


def test_letters_from_other_files_are_not_all_the_same_box():
    assert len({card(letter) for letter in "ŁřŞễệ"}) == 5


def test_a_name_in_another_script_is_left_to_the_cards_text():
    assert card("影") == card("A hero")
