"""One fight for a whole party. With the highest dice, a bare fist deals 1 and a d6 deals 2."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.db import connection

from tests.web.api.programs import Program, make_token
from tests.web.parties.helpers import Company, hit_dice_left, poll_of, recruit, refusal, show
from tests.web.visitors import panels_of, words
from traitsheet.parties.fight import hidden, shown

pytestmark = pytest.mark.usefixtures("highest_dice")
OGRES = "2 ogres, HD 4, AC 5, d6, ML 8"


@pytest.fixture
def mara(sheet, willing):
    sheet.member = willing
    return sheet


@pytest.fixture
def odo(company):
    return recruit(company, "Odo", "consent")


def test_wounds_land_on_one_foe_and_undo_heals_only_ones_own(company, mara, odo):
    show(company, OGRES)
    before, poll = mara.hero, poll_of(odo)
    for _ in range(2):
        mara.do("fight_round", key="once", **{"main.dice": "d6"})
    assert odo.visitor.get(poll).status_code == 205
    odo.do("fight_round")
    assert hit_dice_left(company) == [1, 4] and mara.hero == before
    poll = poll_of(odo)
    mara.do("undo")
    assert hit_dice_left(company) == [3, 4] and odo.visitor.get(poll).status_code == 205
    mara.do("redo")
    odo.do("undo")
    assert hit_dice_left(company) == [2, 4]


def test_the_table_sees_who_is_yet_to_attack(company, referee, mara, odo):
    def turns():
        return re.search(r'id="turns">([^<]+)', referee.read(company.url))[1]

    show(company, OGRES)
    company.do(referee, "wound_foe", foe=1)
    assert turns() == "Yet to attack: Mara Voss, Odo."
    mara.do("attack_foe", faces="1 1")
    assert turns() == "Yet to attack: Odo." and hit_dice_left(company) == [3, 4]
    told = ["You have attacked" in one.visitor.read(one.url) for one in (mara, odo)]
    assert told == [True, False]
    odo.do("fight_round")
    assert turns() == "Every hero has attacked."
    mara.do("undo")
    assert turns() == "Yet to attack: Mara Voss."
    company.do(referee, "foes_attack")
    mara.do("lose_hp", amount=9)
    assert turns() == "Yet to attack: Odo."


def test_a_killing_blow_counts_in_full_once_an_earlier_wound_is_undone(company, mara, odo):
    show(company, "ogre, HD 3, AC 5, d6")
    for hero in (mara, odo):
        hero.do("fight_round", **{"main.dice": "d6"})
    assert hit_dice_left(company) == [0]
    mara.do("undo")
    assert hit_dice_left(company) == [1]


def test_a_blow_at_a_foe_that_has_just_fallen_goes_to_the_next(company, referee, mara):
    show(company, OGRES)
    company.do(referee, "wound_foe", foe=2, amount=9)
    mara.do("fight_round", target=2)
    assert hit_dice_left(company) == [3, 0]


def test_a_late_tap_does_not_land_in_the_next_fight(company, referee, mara):
    show(company, OGRES)
    mara.do("fight_round")
    assert "Ended the fight with 2 Ogres" in company.do(referee, "end_fight").text
    show(company, OGRES)
    assert "not in the fight" in mara.refusal("fight_round", target=1)
    mara.do("undo")
    mara.do("redo")
    assert hit_dice_left(company) == [4, 4]


def fight_on_the_page(sheet):
    return re.search(r'name="fight" value="([^"]+)"', sheet.visitor.read(sheet.url))[1]


@pytest.mark.parametrize("mode", ["attack", "attack_foe", "fray_foe"])
@pytest.mark.parametrize("then", ["own", "shared", "another party’s", "none"])
@pytest.mark.parametrize("first", ["own", "shared"])
def test_a_tap_is_refused_in_any_fight_but_its_own(company, referee, mara, first, then, mode):
    def begin(whose):
        if whose == "own":
            mara.do("add_foes", line="9 rats, HD 1, AC 9, d2")
        elif whose != "none":
            party = company if whose == "shared" else Company(referee, "The Other Company")
            party.admit(mara)
            show(party, "9 rats, HD 1, AC 9, d2")

    begin(first)
    tap = {"mode": mode, "against": "foes", "fight": fight_on_the_page(mara)}
    mara.do("roll", **tap)
    if first == "own":
        mara.do("end_fight")
    else:
        company.do(referee, "end_fight")
    begin(then)
    assert "meant for a fight that" in mara.refusal("roll", **tap)


def test_a_fight_is_the_same_one_when_more_foes_come(company, referee, mara):
    show(company, OGRES)
    meant = Program(make_token(mara.visitor)).get(f"{mara.url}fight")["id"]
    show(company, "imp, HD 2, AC 1")
    company.do(referee, "remove_foe", foe=1)
    mara.do("fight_round", fight=meant, target=2)
    assert meant == fight_on_the_page(mara) and hit_dice_left(company) == [3, 2]


def test_a_referees_old_tab_does_not_end_the_next_fight(company, referee):
    show(company, OGRES)
    meant = re.search(r"end_fight\?fight=([\w-]+)", referee.read(company.url))[1]
    company.do(referee, "end_fight", fight=meant)
    show(company, OGRES)
    assert "meant for a fight that" in refusal(company, referee, "end_fight", fight=meant)


@pytest.mark.parametrize("how", ["leave", "join another", "erase"])
def test_the_wounds_of_a_hero_who_goes_stay_as_they_are(company, mara, stranger, how):
    show(company, OGRES)
    mara.do("fight_round")
    mara.do("fight_round")
    mara.do("undo")
    if how == "erase":
        mara.move("delete")
        mara.move("erase")
    else:
        if how == "leave":
            company.do(mara.visitor, "leave", member=mara.member)
        else:
            Company(stranger).admit(mara)
        mara.do("undo")
    assert hit_dice_left(company) == [3, 4]


def test_a_fight_of_ones_own_comes_first(company, mara):
    mara.do("add_foes", line="rat, HD 9, AC 9")
    show(company, OGRES)
    mara.do("fight_round")
    assert hit_dice_left(company) == [4, 4] and "party is fighting" in mara.visitor.read(mara.url)
    mara.do("end_fight")
    mara.do("fight_round")
    assert hit_dice_left(company) == [3, 4]


@pytest.mark.parametrize("verb", ["foes_attack", "check_morale", "end_fight", "remove_foe"])
def test_a_player_cannot_act_for_the_foes(company, mara, verb):
    show(company, OGRES)
    mara.refusal(verb, **({"foe": 1} if verb == "remove_foe" else {}))


def test_foes_attack_the_chosen_heroes_with_consent(company, referee, mara, odo):
    show(company, "3 ogres, HD 4, AC 5, d6")
    tam = recruit(company, "Tam")

    def chosen(*heroes):
        fields = {f"attacks.{foe}.foe": foe for foe in (1, 2, 3)}
        return fields | {f"attacks.{n}.member": hero.member for n, hero in enumerate(heroes, 1)}

    assert "Tam has not agreed" in refusal(company, referee, "foes_attack", **chosen(mara, tam))
    for _ in range(2):
        said = company.do(referee, "foes_attack", key="once", **chosen(odo, odo)).text
    assert "Round 1" in said and "Odo lost 4 HP" in said
    assert "Round 2" in company.do(referee, "foes_attack").text
    assert [one.hero.hp for one in (mara, odo, tam)] == [4, 2, 8]
    mara.do("undo")
    assert mara.hero.hp == 8


def test_the_referee_marks_foes_by_hand_and_checks_morale(company, referee, mara):
    bot = Program(make_token(referee))

    def foes_after(verb, **body):
        foes = bot.post(f"{company.url}do/{verb}", body)["fight"]["foes"]
        return [(foe["name"], foe["state"], foe["left"]) for foe in foes]

    assert foes_after("add_foes", line="3 ogres, HD 4, AC 5, ML 8\nimp, HD 1, AC 2") == []
    assert foes_after("show_foes", foes=[3]) == [("Ogre", "unhurt", 4)]
    foes_after("discard_foes", foes=[4])
    assert [name for name, *_ in foes_after("show_foes")] == ["Ogre 1", "Ogre 2", "Ogre 3"]
    foes_after("wound_foe", foe=1, amount=9)
    assert "Morale 8 may break" in words(referee.read(company.url))
    foes_after("rename_foe", foe=2, name="Gnash")
    assert [state for _, state, _ in foes_after("check_morale")] == ["slain", "fled", "fled"]
    foes_after("heal_foe", foe=1)
    foes_after("send_off_foe", foe=2, back=True)
    assert foes_after("remove_foe", foe=3)[0][1:] == ("wounded", 1)
    assert foes_after("remove_foe", foe=1) == [("Gnash", "unhurt", 4)]


def test_revealing_gives_players_the_figures_of_that_kind_alone(company, referee, mara):
    show(company, f"{OGRES}\nimp, HD 2, AC 1")
    company.do(referee, "reveal_foes", foe=2)
    show(company, "ogre, HD 4, AC 5, d6, ML 8")
    bot = Program(make_token(mara.visitor))
    for fight in bot.get(company.url[:-1])["fight"], bot.get(f"{mara.url}fight"):
        listed = [(foe["name"], foe["ac"]) for foe in fight["foes"]]
        assert listed == [("Ogre 1", 5), ("Ogre 2", 5), ("Ogre 3", 5), ("Imp", None)]
    assert "AC 5" in words(mara.do("fight_round", faces="2 1 1", target=1, panels="log:").text)


@pytest.mark.django_db(transaction=True)
def test_six_players_at_once_lose_no_blow_and_never_deadlock(company, referee):
    heroes = [recruit(company, f"Hero {letter}", "widen_consent") for letter in "ABCDEF"]
    show(company, "30 ogres, HD 3, AC 5, d2")

    def play(hero):
        for turn in range(5):
            for _ in range(2):
                hero.do("fight_round", key=f"blow-{turn}", **{"main.dice": "d6"})

    def run(verb, fields):
        tab = deepcopy(referee)
        for _ in range(3):
            company.do(tab, verb, **fields)

    def closing(work, *arguments):
        try:
            work(*arguments)
        finally:
            connection.close()

    last = {"attacks.0.foe": 30, "attacks.0.member": heroes[-1].member}
    acts = [
        ("change_xp", {"member": "everyone", "amount": 1}),
        ("call_for_save", {}),
        ("foes_attack", last),
        ("wound_foe", {"foe": 29}),
    ]
    with ThreadPoolExecutor(10) as pool:
        jobs = [pool.submit(closing, play, hero) for hero in heroes]
        jobs += [pool.submit(closing, run, *act) for act in acts]
        for job in jobs:
            job.result()
    # Thirty blows of 2, every point of which goes on to the next ogre.
    assert hit_dice_left(company) == [0] * 20 + [3] * 8 + [0, 3]
    assert [(hero.hero.xp, hero.hero.hp) for hero in heroes] == [(3, 8)] * 5 + [(3, 5)]


def test_a_hero_in_no_party_is_asked_nothing_about_one(owner, sheet, django_assert_max_num_queries):
    sheet.do("add_foes", line="ogre, HD 9, AC 5, d2")
    panels = panels_of(owner.read(sheet.url))
    for verb in ("fight_round", "undo"):
        with django_assert_max_num_queries(20) as made:
            sheet.do(verb, panels=panels)
        # Only the query that reads their player, which joins the party's tables.
        assert sum("parties_" in query["sql"] for query in made.captured_queries) == 1


def test_only_those_who_were_in_the_party_are_offered_its_bandage(company, referee, mara):
    latecomer = mara.visitor.paste()
    latecomer.do("begin_play")
    for hero in (mara, latecomer):
        hero.do("lose_hp", amount=3)
    show(company, OGRES)
    company.do(referee, "end_fight")
    company.admit(latecomer)
    offered = ['id="bandage-after"' in hero.visitor.read(hero.url) for hero in (mara, latecomer)]
    assert offered == [True, False]


def test_defy_death_is_not_offered_at_0_hp(mara):
    def is_offered():
        dialog = mara.visitor.partial(f"{mara.url}?dialog=hp")
        buttons = re.findall(r'<button[^>]*defy-death"[^>]*>', dialog)
        return any("disabled" not in button for button in buttons)

    assert is_offered()
    mara.do("lose_hp", amount=99)
    assert not is_offered()


def test_the_foes_attacks_are_rolled_once_for_the_round_that_was_shown(company, referee, mara):
    show(company, OGRES)
    company.do(referee, "foes_attack", round=1)
    assert "round 2" in refusal(company, referee, "foes_attack", round=1)


def test_the_referee_corrects_a_reading_and_renames_foes_unseen(company, referee, mara):
    form = referee.read(f"{company.url}read-foes/?place=party&line=2 vampires HD 8")
    assert "AC needed" in words(form) and 'value="Vampire"' in form
    kind = {"name": "Vampire", "count": 2, "hd": 8, "ac": "−1"}
    company.do(referee, "add_foes", **{f"kinds.0.{name}": text for name, text in kind.items()})
    first = hidden(company.party).foes[0]
    company.do(referee, "rename_hidden_foes", foe=first.id, name="Pale guests")
    assert hidden(company.party).foe(first.id).name == "Pale guest 1"
    company.do(referee, "show_foes")
    assert [foe.kind.ac for foe in shown(company.party).foes] == [-1, -1]
    seen = mara.visitor.read(company.url)
    assert "Pale guest 2" in seen and "ampire" not in seen


def test_companions_strike_with_their_hero_and_undo_takes_it_back(company, mara):
    show(company, OGRES)
    mara.do("add_companion", line="Brann HD 2, AC 7, d6")
    mara.do("fight_round")
    assert hit_dice_left(company) == [1, 4]
    mara.do("roll", mode="companions_attack", against="foes")
    assert hit_dice_left(company) == [0, 4]
    mara.do("undo")
    mara.do("undo")
    assert hit_dice_left(company) == [4, 4]
