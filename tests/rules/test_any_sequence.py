"""What holds after any sequence of actions.

To cover a new action, add a line to `FIELDS`: from the hero, a strategy for each of its fields.
"""

import json
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from rules.actions import perform
from rules.catalogue import ACTIONS, parse_action
from rules.dice import GivenDice, RandomDice
from rules.fights.bestiary import BESTIARY
from rules.growth.advancement import POINTS_PER_LEVEL
from rules.hero import Hero
from rules.ideas import ARCHETYPES, TRAITS
from rules.parts.fray import FRAY_DIE
from rules.parts.house_rules import PRESETS
from rules.refusals import Refusal
from rules.sheet.budget import problems
from rules.sheet.derived import armour_class, attack_bonus, maximum_hp
from rules.sheet.patches import difference, patched
from rules.sheet.pool_sizes import pool_size
from tests.rules.heroes import draft, levelled, new, on, playing


def pick(*choices):
    return st.sampled_from(choices)


def one_of(parts):
    """The id of one of these parts, or now and then a stale one."""
    return pick(*[part.id for part in parts] * 3, 0)


FLAG = st.booleans()
SIDE = pick("positive", "negative")
STEP = pick(1, -1, 2, -3, 99, -99)
AMOUNT = pick(1, 2, 5, 40)
TEXT = pick("a deed", "Sneak attack", "<b>影</b>", "two\r\nlines", "")
LINE = pick("wiry +2 [hp]", "frail -3 [hp] [ac]", "blunt +1/-1", "archer [attack]", "vast +9", "")
IDEA = pick(*(idea.name for idea in (*ARCHETYPES[:2], *TRAITS[:4])))


def point(hero):
    target = st.one_of(
        st.fixed_dictionaries({"trait": one_of(hero.traits), "side": SIDE}),
        pick({"new": "rider"}, {"new": "wiry"}, {"new": "stout [hp]"}, {"two_weapons": True}, {}),
    )
    return target.map(lambda fields: fields | {"reason": "a deed"})


def some(strategy):
    return st.lists(strategy, max_size=2)


def picks(hero):
    how = {"side": SIDE, "flip": FLAG, "half": FLAG, "bonus": FLAG}
    return some(st.fixed_dictionaries({"part": one_of(hero.traits + hero.conditions), **how}))


def beset(hero):
    """Hurt and in a fight, with nothing but potions."""
    potions = parse_action("add_item", {"line": "9 healing potions 2d4+2"})
    hero = perform(hero.replace(hp=hero.max_hp // 2, items=()), potions).hero
    hero = perform(hero, parse_action("add_foes", {"line": "4 imps HD 2 AC 7 ML 7"})).hero
    return perform(hero, parse_action("wound_foe", {"foe": 1})).hero


def a_foe(hero):
    return one_of(hero.fight.foes if hero.fight else ())


def aimed_attack(hero):
    how = {"two_weapons": FLAG, "sneak": pick(False, False, True)}
    return {"picks": picks(hero), "target": st.none() | a_foe(hero), **how}


def check(hero):
    purpose = pick("other", "spotting", "stealth")
    return {"picks": picks(hero), "modifier": STEP, "purpose": purpose, "movement": FLAG}


def on_the_road(hero, *kinds):
    return one_of([held for held in hero.conditions if held.track and held.track.kind in kinds])


DUE = pick("turn", "day", "hand")


def edit(hero):
    parts = hero.traits + hero.abilities + hero.items + hero.pools
    starts = [(None, hero.name), (0, ""), *((part.id, part.name) for part in parts)]
    return st.builds(
        lambda start, **fields: {"part": start[0], "was": start[1], **fields},
        pick(*starts),
        field=pick("name", "name", "description", "source", "note", "own_short_name"),
        text=TEXT,
    )


def power(hero):
    return {
        "name": pick("surge", "mend", "cold", ""),
        "pool": one_of(hero.pools),
        "cost": pick(0, 1, 7),
        "trait": st.none() | one_of(hero.traits),
        "heals": pick("", "d6", "soup"),
    }


FIELDS = {
    "add_growing_pool": lambda hero: {
        "name": pick("mana", "blood"),
        "follows": pick("level", "magic"),
        "traits": some(one_of(hero.traits)),
    },
    "describe_pool": lambda hero: {
        "pool": one_of(hero.pools),
        "follows": pick("number", "level", "magic"),
        "maximum": st.none() | AMOUNT,
        "traits": some(one_of(hero.traits)),
        "may_owe": FLAG,
        "magic": FLAG,
    },
    "add_companion": lambda hero: {
        "line": pick("Bran HD 2 AC 7", "5 mules HD 3 AC 8", "HD 1 AC 9", "a wolf"),
        "name": TEXT,
    },
    "describe_companion": lambda hero: {
        "companion": one_of(hero.companions),
        "hd": AMOUNT,
        "bonus": st.none() | STEP,
        "attacks": pick("2 x d4", "", "soup"),
    },
    "wound_companion": lambda hero: {"companion": one_of(hero.companions), "amount": AMOUNT},
    "heal_companion": lambda hero: {"companion": one_of(hero.companions), "amount": AMOUNT},
    "keep_companion_out": lambda hero: {"companion": one_of(hero.companions), "on": FLAG},
    "remove_companion": lambda hero: {"companion": one_of(hero.companions)},
    "add_power": power,
    "change_power": lambda hero: power(hero) | {"power": one_of(hero.powers)},
    "use_power": lambda hero: {"power": one_of(hero.powers)},
    "remove_power": lambda hero: {"power": one_of(hero.powers)},
    "add_specialty": lambda hero: {"line": pick("healing 2", "fire", "ice -1", "")},
    "remove_specialty": lambda hero: {"specialty": one_of(hero.specialties)},
    "cast": lambda hero: {
        "trait": one_of(hero.traits),
        "level": pick(1, 0, 3, 12),
        "specialty": st.none() | one_of(hero.specialties),
        "outside_scope": FLAG,
        "cost": pick(None, 0, 5),
    },
    "roll_last_saves": lambda hero: {"picks": picks(hero), "modifier": STEP},
    "give_success": lambda hero: {"to": pick("spell", "caster")},
    "stop_casting": lambda hero: {},
    "add_item": lambda hero: {
        "line": pick("plate", "chain", "shield", "blade d8 +2", "oil x2", "2 salves d4-2, 5 gp", "")
    },
    "add_pool": lambda hero: {"line": pick("spells 2", "tokens 0/3", "Yodel 1", "hope 4/3", "")},
    "bandage": lambda hero: {},
    "count_item": lambda hero: {"item": one_of(hero.items), "quantity": pick(1, 0, 3)},
    "describe_item": lambda hero: {
        "item": one_of(hero.items),
        "kind": pick("item", "weapon", "armour", "shield"),
        "dice": pick("d6", "11d6"),
        "ac": pick(4, None),
        "condition": st.none() | STEP,
        "for_ac": FLAG,
    },
    "count_uses": lambda hero: {"ability": one_of(hero.abilities), "maximum": AMOUNT},
    "defy_death": lambda hero: {},
    "gain_coin": lambda hero: {"amount": AMOUNT | pick("3d6x10", "d4-3")},
    "new_adventure": lambda hero: {"name": TEXT},
    "refill_pool": lambda hero: {"pool": one_of(hero.pools), "amount": st.none() | AMOUNT},
    "roll_item": lambda hero: {"item": one_of(i for i in hero.items if i.dice), "table": FLAG},
    "heal_with_item": lambda hero: {"item": one_of(i for i in hero.items if i.dice)},
    "remove_item": lambda hero: {"item": one_of(hero.items)},
    "remove_pool": lambda hero: {"pool": one_of(hero.pools)},
    "rest": lambda hero: {"amount": st.none() | AMOUNT},
    "spend_coin": lambda hero: {"amount": AMOUNT},
    "spend_pool": lambda hero: {"pool": one_of(hero.pools), "amount": AMOUNT | pick("d4-2")},
    "step_item": lambda hero: {"item": one_of(hero.items), "by": STEP},
    "use_item": lambda hero: {"item": one_of(hero.items), "on": FLAG},
    "add_hazard": lambda hero: {"name": pick("cold", "thirst"), "severity": AMOUNT, "due": DUE},
    "add_light": lambda hero: {"source": pick("torch", "spell", "darkness"), "steady": FLAG},
    "buy_rations": lambda hero: {"count": AMOUNT},
    "change_hazard": lambda hero: {"condition": on_the_road(hero, "hazard"), "due": DUE},
    "change_light": lambda hero: {"condition": on_the_road(hero, "light"), "dc": pick(9, 17)},
    "check_light": lambda hero: {"condition": on_the_road(hero, "light")},
    "find_area": lambda hero: {"dc": pick(None, 3)},
    "find_rations": lambda hero: {"count": AMOUNT},
    "forage": lambda hero: {},
    "keep_pack_animal": lambda hero: {"on": FLAG},
    "lose_rations": lambda hero: {"count": AMOUNT},
    "mark_fed": lambda hero: {"on": FLAG},
    "mark_load": lambda hero: {"on": FLAG},
    "next_day": lambda hero: {},
    "next_turn": lambda hero: {},
    "recuperate": lambda hero: {},
    "remedy": lambda hero: {"condition": on_the_road(hero, "hazard", "starving")},
    "remember_pick": lambda hero: {
        "condition": st.none() | on_the_road(hero, "hazard", "light", "starving"),
        "part": one_of(hero.traits + hero.conditions),
        "side": SIDE,
        "on": FLAG,
    },
    "save_against_hazard": lambda hero: {"condition": on_the_road(hero, "hazard")},
    "set_load": lambda hero: {"weight": pick(None, 0, -1, -4), "size": pick(None, 0, -3)},
    "set_ration_price": lambda hero: {"price": pick(0, 2)},
    "shield_light": lambda hero: {"condition": on_the_road(hero, "light")},
    "stop_tracking_food": lambda hero: {},
    "take_forage": lambda hero: {"reward": pick("fed", "relief", "ration")},
    "weigh_load": lambda hero: {"load_weight": AMOUNT, "hero_weight": AMOUNT},
    "add_foes": lambda hero: {"line": pick(*BESTIARY[::6], "99 ants HD 1 AC 9", "a wolf")},
    "enter_foes": lambda hero: {
        "count": AMOUNT,
        "hd": AMOUNT,
        "ac": pick(9, -1),
        "morale": pick(7),
    },
    "fight_round": aimed_attack,
    "attack_foe": aimed_attack,
    "fray_foe": lambda hero: {"target": st.none() | a_foe(hero)},
    "companions_attack": lambda hero: {"target": st.none() | a_foe(hero)},
    "set_foe_on": lambda hero: {
        "foe": a_foe(hero),
        "companion": one_of(hero.companions) | st.none(),
    },
    "foes_attack": lambda hero: {"foe": st.none() | a_foe(hero)},
    "check_morale": lambda hero: {"foe": st.none() | a_foe(hero)},
    "end_fight": lambda hero: {},
    "wound_foe": lambda hero: {"foe": a_foe(hero), "amount": AMOUNT},
    "heal_foe": lambda hero: {"foe": a_foe(hero), "amount": AMOUNT},
    "rename_foe": lambda hero: {"foe": a_foe(hero), "name": TEXT},
    "send_off_foe": lambda hero: {"foe": a_foe(hero), "back": FLAG},
    "remove_foe": lambda hero: {"foe": a_foe(hero)},
    "face_new_foe": lambda hero: {},
    "roll_attack": lambda hero: {
        "picks": picks(hero),
        "main": pick({"dice": "d8"}, *({"item": weapon.id} for weapon in hero.weapons)),
        "two_weapons": FLAG,
        "sneak": pick(False, False, True),
        "foe_hd": AMOUNT,
    },
    "roll_check": check,
    "roll_dice": lambda hero: {"dice": pick("2d6+1", "d20", "999999d6")},
    "roll_fray": lambda hero: {"foe_hd": pick(1, 1, 5)},
    "roll_save": check,
    "add_ability": lambda hero: {"name": TEXT, "source": TEXT},
    "add_condition": lambda hero: {"line": pick("cold -4 [ac]", "bold 2", ""), "negative": FLAG},
    "add_trait": lambda hero: {
        "line": LINE,
        "kind": pick("regular", "archetype", "second_archetype"),
        "negative": FLAG,
    },
    "begin_play": lambda hero: {},
    "change_house_rules": lambda hero: {
        "preset": pick(None, *PRESETS),
        "cap": pick(None, 0, 1, 99),
        "attack_bonus": pick(None, "half"),
        "collapse_at": pick(None, -3, -4),
        "xp_track": pick(None, "usual", "none", "2, 6, 12", "1", "3, 2"),
        "oracle_yes": pick(None, "high", "even"),
    },
    "end_story": lambda hero: {"fate": pick("died", "retired"), "how": TEXT},
    "resume_story": lambda hero: {},
    "change_xp": lambda hero: {"amount": STEP},
    "choose_fray": lambda hero: {"fray": pick(*FRAY_DIE)},
    "set_fray_die": lambda hero: {"sides": pick(None, 8, 12), "reach": pick(None, "any", "level")},
    "clear_condition": lambda hero: {"condition": one_of(hero.conditions)},
    "correct_max_hp": lambda hero: {"max_hp": AMOUNT},
    "correct_purchase": lambda hero: {"purchase": one_of(hero.purchases)},
    "edit_text": edit,
    "end_session": lambda hero: {"xp": pick(0, 1, 3), "title": pick("", "The weir")},
    "log_session": lambda hero: {
        "date": pick("2024-03-31", "soon"),
        "xp": pick(0, 2),
        "deeds": pick("", "Swam\nRowed"),
    },
    "start_session": lambda hero: {},
    "ask_oracle": lambda hero: {"question": TEXT, "likelihood": pick(-2, -1, 0, 1, 2, 3)},
    "roll_table": lambda hero: {"table": pick("spark", "person", "place", "twist", "how_much")},
    "new_scene": lambda hero: {"title": TEXT},
    "fill_in": lambda hero: {},
    "gain_hp": lambda hero: {"amount": AMOUNT | pick("5+3", "d4-3")},
    "go_back_level": lambda hero: {"level": st.just(hero.level)},
    "level_up": lambda hero: {
        "level": st.just(hero.level + 1),
        "points": some(point(hero)),
        "hp_marks": some(
            st.fixed_dictionaries({"trait": one_of(hero.traits), "side": st.none() | SIDE})
        ),
        "hp_points": some(pick(0, 1)),
        "hp_conditions": some(one_of(hero.conditions)) if hero.conditions else st.just([]),
    },
    "lose_hp": lambda hero: {"amount": AMOUNT},
    "mark_condition": lambda hero: {
        "condition": one_of(hero.conditions),
        "mark": pick("ac", "scene"),
        "on": FLAG,
    },
    "set_marks": lambda hero: {
        "stat": pick("hp", "ac"),
        "positive": some(one_of(hero.traits)),
        "negative": some(one_of(hero.traits)),
    },
    "mark_trait": lambda hero: {
        "trait": one_of(hero.traits),
        "mark": pick("hp", "ac", "attack", "quick_death"),
        "on": FLAG,
        "side": st.none() | SIDE,
    },
    "move_trait": lambda hero: {"trait": one_of(hero.traits), "direction": pick("up", "down")},
    "remove_ability": lambda hero: {"ability": one_of(hero.abilities)},
    "remove_trait": lambda hero: {"trait": one_of(hero.traits)},
    "reshape_trait": lambda hero: {
        "trait": one_of(hero.traits),
        "how": pick("split", "flip", "archetype"),
    },
    "restrict_ability": lambda hero: {"ability": one_of(hero.abilities), "no_heavy_armour": FLAG},
    "set_arrival": lambda hero: {
        "elsewhere": FLAG,
        "level": pick(None, 3, 98),
        "max_hp": st.none() | AMOUNT,
        "hp": pick(None, 0, 5),
    },
    "set_next_xp": lambda hero: {"next_xp": st.none() | AMOUNT},
    "spend_point": point,
    "step_condition": lambda hero: {"condition": one_of(hero.conditions), "by": STEP},
    "step_trait": lambda hero: {"trait": one_of(hero.traits), "by": STEP, "side": SIDE},
    "story_change": lambda hero: {
        "change": pick("lower", "raise", "gain", "lose"),
        "reason": st.just("fate"),
        "line": LINE,
        "trait": one_of(hero.traits),
        "side": SIDE,
        "by": pick(1, 2, 5, 99),
    },
    "take_clause": lambda hero: {"clause": pick("sings", "lies"), "to": pick("strength", "flaw")},
    "keep_sentence": lambda hero: {},
    "take_idea": lambda hero: {"name": IDEA},
    "take_second_archetype": lambda hero: {"name": TEXT},
    "train_two_weapons": lambda hero: {"by": pick(1, 1, 2, -1, 5)},
}


def traveller(hero, *last):
    for verb, values in (
        ("add_light", {"source": "lantern"}),
        ("add_condition", {"line": "frozen -2"}),
        ("add_hazard", {"name": "frozen"}),
        ("set_ration_price", {"price": 0}),
        ("find_rations", {}),
        ("find_area", {"dc": 0, "attempts": 4}),
        *last,
    ):
        hero = perform(hero, parse_action(verb, values), GivenDice((4, 4))).hero
    return hero


def casters(hero):
    """One with saves to roll, and one with a success to give."""
    trait, pool = hero.archetype.id, hero.next_id
    for verb, values in (
        ("add_growing_pool", {"name": "magic", "follows": "magic", "traits": [trait]}),
        ("add_power", {"name": "ward", "pool": pool, "trait": trait, "cost": 0}),
        ("add_specialty", {"line": "healing 1"}),
        ("cast", {"trait": trait, "cost": 50}),
    ):
        hero = perform(hero, parse_action(verb, values)).hero
    return hero, perform(hero, parse_action("roll_last_saves", {}), GivenDice((8, 8, 1, 1))).hero


def starting_heroes():
    lines = ("wiry +2 [hp]", "frail -3 [hp]", "sickly -3 [hp]", "blunt +1/-1")
    fresh = playing(*lines, starting_points=0, attribute_points=0, negative_allowance=7)
    veteran = levelled(fresh, on(fresh, "blunt"), on(fresh, "blunt", "negative"))
    veteran = levelled(veteran, *map(new, ("rider", "rider", "cook", "wanderer", "frail", "wiry")))
    veteran = veteran.replace(fray="thief")
    for verb, values in (
        ("add_item", {"line": "leather"}),
        ("add_item", {"line": "plate"}),
        ("add_item", {"line": "healing potion (2d4) x3"}),
        ("add_pool", {"line": "luck 1/3"}),
        ("gain_coin", {"amount": 20}),
        ("add_companion", {"line": "2 hounds HD 3 AC 7"}),
        ("start_session", {}),
        ("lose_hp", {"amount": 1}),
    ):
        veteran = perform(veteran, parse_action(verb, values)).hero
    veteran = veteran.put(veteran.companions[0].with_left(1))
    furnished = draft(*lines[:2])
    for verb, values in (("add_ability", {"name": "Yodel"}), ("add_condition", {"line": "cold"})):
        furnished = perform(furnished, parse_action(verb, values)).hero
        veteran = perform(veteran, parse_action(verb, values)).hero
    return (
        traveller(veteran),
        traveller(fresh, ("forage", {})),
        furnished,
        fresh,
        Hero(),
        *casters(veteran),
        beset(veteran),
    )


def as_a_form_sends(value):
    if isinstance(value, dict):
        return {field: as_a_form_sends(item) for field, item in value.items()}
    if isinstance(value, list):
        return [as_a_form_sends(item) for item in value]
    return "" if value is None else str(value)


def read(verb, values):
    try:
        return parse_action(verb, values)
    except Refusal as refusal:
        return str(refusal)


def through_json(patch):
    return json.loads(json.dumps(patch))


def points_at_start(hero):
    return hero.bank + len(hero.purchases) - POINTS_PER_LEVEL * (len(hero.levels) - 1)


class Campaign(RuleBasedStateMachine):
    accepted = Counter()
    favoured = frozenset()

    @initialize(hero=pick(*starting_heroes(), draft(archetype="drover who sings and lies")))
    def start(self, hero):
        self.hero = hero

    @rule(data=st.data(), seed=st.integers(0, 9))
    def act(self, data, seed):
        phases = ("any", "play" if self.hero.in_play else "draft")
        verbs = [verb for verb, action in ACTIONS.items() if action.phase in phases]
        # Growth is where the bookkeeping is, so it comes up more often.
        verbs += [verb for verb in verbs if ACTIONS[verb].topic == "growth"] * 2
        verbs = [verb for verb in verbs if verb in self.favoured] * 20 + verbs
        verb = data.draw(pick(*verbs))
        fields = FIELDS[verb](self.hero)
        values = data.draw(st.fixed_dictionaries(fields) if isinstance(fields, dict) else fields)

        action = read(verb, values)
        assert read(verb, as_a_form_sends(values)) == action
        if isinstance(action, str):
            return
        try:
            after = perform(self.hero, action, RandomDice(seed)).hero
        except Refusal as refusal:
            # The rule must speak first, not the last check of the hero's fields.
            assert not str(refusal).startswith(("The bank", "The HP", "Each part"))
            return
        self.check_step(self.hero, after)
        self.accepted[verb] += 1
        self.hero = after

    def check_step(self, before, after):
        back, forward = map(through_json, difference(before, after))
        assert patched(after, back) == before
        assert patched(before, forward) == after
        if before.in_play:
            assert points_at_start(after) == points_at_start(before)
            kept = min(len(before.levels), len(after.levels))
            assert [x.hp for x in after.levels[:kept]] == [x.hp for x in before.levels[:kept]]
        elif after.in_play:
            assert problems(before) == ()

    @invariant()
    def the_numbers_stay_in_bounds(self):
        hero = self.hero
        assert hero.bank >= 0
        assert all(level.hp >= 1 for level in hero.levels)
        assert 0 <= hero.hp <= hero.max_hp
        worn = [held for held in hero.conditions if held.track and held.track.kind != "light"]
        assert all(held.value <= 0 for held in worn)
        assert sum(held.track.kind == "starving" for held in worn) <= 1

    @invariant()
    def pools_keep_up_with_the_hero(self):
        hero = self.hero
        assert all(pool.maximum == pool_size(hero, pool).total for pool in hero.pools)
        assert all(pool.left >= 0 or pool.may_owe for pool in hero.pools)
        assert sum(pool.magic for pool in hero.pools) <= 1
        assert {power.pool for power in hero.powers} <= {pool.id for pool in hero.pools}

    @invariant()
    def a_fight_has_foes_within_their_hit_dice(self):
        if fight := self.hero.fight:
            assert fight.foes
            assert all(0 <= foe.left <= foe.kind.hd for foe in fight.foes)

    @invariant()
    def companions_stay_within_their_hit_dice(self):
        assert all(0 <= one.left <= one.kind.hd for one in self.hero.companions)

    @invariant()
    def foes_are_set_only_on_companions_who_fight(self):
        fighting = {None, *(one.id for one in self.hero.companions if one.fights)}
        assert not self.hero.fight or {foe.set_on for foe in self.hero.fight.foes} <= fighting

    @invariant()
    def one_armour_and_one_shield_are_in_use_at_most(self):
        kinds = [item.kind for item in self.hero.items if item.in_use and item.is_protection]
        assert len(kinds) == len(set(kinds))

    @invariant()
    def the_sheet_can_explain_its_numbers(self):
        hero = self.hero
        assert armour_class(hero).working
        assert attack_bonus(hero).working
        assert not hero.in_play or maximum_hp(hero).total == hero.max_hp


def test_every_action_has_a_strategy():
    assert sorted(FIELDS) == sorted(ACTIONS)


def test_no_sequence_of_actions_breaks_a_hero():
    Campaign.accepted.clear()
    Campaign.favoured = frozenset()
    limits = settings(max_examples=200, stateful_step_count=40)
    run_state_machine_as_test(Campaign, settings=limits)
    # Among so many actions chance misses a few, so those get runs of their own.
    for examples in (50, 100, 200, 400):
        if missed := frozenset(ACTIONS) - set(Campaign.accepted):
            Campaign.favoured = missed
            run_state_machine_as_test(Campaign, settings=settings(limits, max_examples=examples))
    assert set(ACTIONS) - set(Campaign.accepted) == set(), "never accepted, so never checked"
