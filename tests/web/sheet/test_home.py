import re

from django.db import connection
from django.test import Client

from rules.hero import Hero
from rules.sheet.budget import problems
from tests.web.visitors import everything_stored, routes, words
from traitsheet.accounts.visitors import cookie_name
from traitsheet.characters.models import Character
from traitsheet.sheet.example import example_hero


def test_a_newcomer_sees_three_ways_to_start_and_a_worked_example(newcomer):
    page = words(newcomer.read("/"))
    assert "New hero Random hero Paste a hero" in page
    assert "Armour class 6 9 − light as a rumour 3" in page
    assert example_hero().in_play


def test_a_visit_stores_nothing(newcomer):
    for route in routes():
        response = newcomer.get(re.sub(r"{\w+}", "unknown", route))
        assert cookie_name() not in response.cookies
    assert not any(everything_stored().values())


def test_the_pages_own_form_makes_a_hero():
    browser = Client(enforce_csrf_checks=True)
    form = re.search(r'action="/heroes/new/">(.*?)</form>', browser.get("/").text, re.S)[1]
    fields = dict(re.findall(r'name="(\w+)" value="(\w+)"', form))
    assert fields.keys() == {"csrfmiddlewaretoken", "key"}
    response = browser.post("/heroes/new/", fields)
    assert response.url == f"/heroes/{Character.objects.get().id}/"


def test_a_new_hero_is_an_empty_draft(owner):
    assert owner.start().hero == Hero()
    assert "Unnamed hero No archetype yet Draft" in words(owner.read("/"))


def test_a_random_hero_is_two_clicks_from_play(owner):
    sheet = owner.start("/heroes/random/")
    assert not problems(sheet.hero)
    sheet.do("begin_play")
    assert sheet.hero.in_play


def test_the_cookie_is_long_lived_hidden_from_scripts_and_renewed(owner, draft):
    key = owner.key
    cookie = owner.get("/").cookies[cookie_name()]
    assert cookie.value == key
    assert cookie["max-age"] > 365 * 24 * 3600
    assert cookie["httponly"] and cookie["samesite"] == "Lax" and not cookie["secure"]


def test_a_player_sees_their_own_heroes_and_no_others(owner, sheet, draft, stranger):
    sheet.do("lose_hp", amount=3)
    page = words(owner.read("/"))
    assert page.index("Level 1 HP 5/8 AC 7") < page.index("Draft Ready to play")
    assert "Tam Underhay" not in page
    assert "Mara" not in stranger.read("/", moved=sheet.id)


def test_a_duplicate_has_the_hero_and_notes_but_no_share_link(owner, sheet):
    sheet.do("edit_notes", text="Owes the ferryman")
    sheet.share()
    copy = owner.start(f"{sheet.url}duplicate/")
    assert copy.hero == sheet.hero.replace(name="Mara Voss (copy)")
    assert (copy.character.notes, copy.character.share_token) == ("Owes the ferryman", None)
    copy.do("lose_hp", amount=1)
    assert sheet.hero.hp == 8


def test_a_duplicate_of_the_longest_name_still_fits(owner):
    original = owner.paste(f"Name: {'x' * 200}")
    assert owner.start(f"{original.url}duplicate/").hero.name == "x" * 193 + " (copy)"


def test_a_retired_or_deleted_hero_is_restored_whole(owner, sheet):
    before = sheet.hero, sheet.history
    for move, shelf in (("retire", "retired"), ("delete", "deleted")):
        page = words(owner.get(sheet.move(move).url).text)
        assert f"Mara Voss is {shelf}" in page and f"{shelf.title()} (1)" in page
        page = words(owner.get(sheet.move("restore").url).text)
        assert "Mara Voss is back" in page and "(1)" not in page
    assert (sheet.hero, sheet.history) == before


def test_only_a_deleted_hero_can_be_erased_and_nothing_of_it_stays(sheet):
    assert sheet.move("erase").status_code == 404
    sheet.move("delete")
    assert sheet.move("erase").status_code == 302
    left = {model.__name__ for model, stored in everything_stored().items() if stored}
    assert left == {"Player", "PlayerKey"}


def test_the_health_check_asks_the_database(newcomer, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert newcomer.read("/healthz") == "ok"


def test_pages_and_errors_carry_the_policy(newcomer):
    wrong_host = newcomer.get("/", headers={"host": "elsewhere.test"})
    answers = [newcomer.get("/"), newcomer.get("/nowhere/"), wrong_host]
    assert [answer.status_code for answer in answers] == [200, 404, 400]
    for answer in answers:
        assert answer["Content-Security-Policy"].startswith("default-src 'self';")
        assert answer["Referrer-Policy"] == "same-origin"
        assert answer["Cache-Control"] == "no-store"


def test_a_database_fault_gets_a_page_that_gives_nothing_away(owner, draft):
    def fail(*query):
        raise RuntimeError("the disk is full")

    owner.raise_request_exception = False
    with connection.execute_wrapper(fail):
        response = owner.get("/")
    assert response.status_code == 500
    assert "Something went wrong" in response.text and "disk" not in response.text


def test_a_random_hero_can_be_drawn_under_any_house_rules(owner, draft, stranger):
    flat = owner.start("/heroes/random/", preset="flat")
    assert flat.hero.rules.preset == "flat"
    draft.do("change_house_rules", starting_points=20, cap=2)
    drawn = owner.start("/heroes/random/", rules_of=draft.id)
    assert drawn.hero.rules == draft.hero.rules
    drawn.do("begin_play")
    assert stranger.send("/heroes/random/", rules_of=draft.id).status_code == 404
    assert "must be one of" in owner.send("/heroes/random/", preset="odd").text


def test_every_hero_is_on_one_page_of_one_shelf(owner, monkeypatch):
    monkeypatch.setattr("traitsheet.sheet.views.home.CARDS_PER_PAGE", 2)
    heroes = [owner.start() for _ in range(5)]
    heroes[0].move("retire")
    heroes[1].move("delete")

    def listed(**query):
        return re.findall(r'<h2><a href="/heroes/(\w+)/"', owner.read("/", **query))

    assert listed() == listed(shelf="odd", page="odd", moved="\0") == [heroes[4].id, heroes[3].id]
    assert listed(page=2) == listed(page=99) == [heroes[2].id]
    assert listed(shelf="retired") == [heroes[0].id]
    assert listed(shelf="deleted") == [heroes[1].id]
    links = re.findall(r'href="\?shelf=([^"]+)"', owner.read("/"))
    assert links == ["active", "retired", "deleted", "active&amp;page=1", "active&amp;page=2"]


def test_a_move_comes_back_to_the_same_shelf(owner, sheet):
    sheet.move("retire")
    address = f"{sheet.url}delete/?shelf=retired"
    assert f'action="{address}"' in owner.read("/", shelf="retired")
    assert owner.send(address).url == f"/?shelf=retired&moved={sheet.id}"
