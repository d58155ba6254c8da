"""For each verb, a form that succeeds. A name in braces is the id of something made beforehand."""

from urllib.parse import parse_qsl

from tests.web.parties.helpers import Company
from traitsheet.parties import fight

_GEAR = "kind=weapon&dice=d8&condition=1"
_ROLL = "about=the weir&picks.0.part={trait}&modifier=1"
_POWER = "name=surge&pool={pool}&cost=1&heals=d6&note=warm"

HERO = {
    "add_ability": "name=flight&source=a ring&restriction=by night",
    "restrict_ability": "ability={ability}&no_heavy_armour=true",
    "remove_ability": "ability={ability}",
    "add_trait": "line=swims 1",
    "take_idea": "name=swims like an otter",
    "take_clause": "clause=sings&to=flaw",
    "keep_sentence": "",
    "step_trait": "trait={trait}&by=-1",
    "reshape_trait": "trait={trait}&how=flip",
    "remove_trait": "trait={trait}",
    "train_two_weapons": "by=1",
    "fill_in": "",
    "set_arrival": "elsewhere=true&level=2&max_hp=12&hp=10&points=1",
    "begin_play": "",
    "edit_text": "was=Mara Voss&text=Mara Reed",
    "set_marks": "stat=hp&positive[]={trait}",
    "mark_trait": "trait={trait}&mark=attack",
    "move_trait": "trait={trait}&direction=down",
    "choose_fray": "fray=cleric",
    "set_fray_die": "sides=8",
    "change_house_rules": "preset=generous",
    "change_xp": "amount=1",
    "end_story": "fate=retired&how=Bought+an+inn",
    "resume_story": "",
    "set_next_xp": "next_xp=10",
    "level_up": "level=2&points.0.new=swims&points.0.reason=the weir",
    "go_back_level": "level=2",
    "spend_point": "new=swims&reason=the weir",
    "correct_purchase": "purchase={purchase}",
    "story_change": "change=gain&line=lame -1&reason=a fall",
    "take_second_archetype": "name=pilot&reason=the weir",
    "roll_attack": f"{_ROLL}&main.dice=d8",
    "roll_fray": "",
    "face_new_foe": "",
    "roll_check": _ROLL,
    "roll_save": _ROLL,
    "roll_dice": "dice=2d6",
    "next_turn": "",
    "next_day": "",
    "add_condition": "line=soaked -1",
    "step_condition": "condition={condition}&by=-1",
    "mark_condition": "condition={condition}&mark=ac",
    "clear_condition": "condition={condition}",
    "add_hazard": "name=thirst",
    "change_hazard": "condition={hazard}&severity=2",
    "save_against_hazard": "condition={hazard}",
    "remedy": "condition={hazard}",
    "remember_pick": "condition={hazard}&part={trait}",
    "recuperate": "",
    "add_foes": "line=2 rats HD 1 AC 9",
    "enter_foes": "name=rat&hd=1&ac=9",
    "fight_round": f"{_ROLL}&main.dice=d8&target={{foe}}",
    "attack_foe": f"{_ROLL}&main.dice=d8&target={{foe}}",
    "fray_foe": "target={foe}",
    "companions_attack": "target={foe}",
    "set_foe_on": "foe={foe}&companion={companion}",
    "foes_attack": "foe={foe}",
    "check_morale": "foe={foe}",
    "end_fight": "",
    "wound_foe": "foe={foe}",
    "heal_foe": "foe={foe}",
    "rename_foe": "foe={foe}&name=Snag",
    "send_off_foe": "foe={foe}",
    "remove_foe": "foe={foe}",
    "buy_rations": "count=1",
    "find_rations": "count=1",
    "lose_rations": "count=1",
    "set_ration_price": "price=2",
    "keep_pack_animal": "",
    "mark_fed": "",
    "stop_tracking_food": "",
    "find_area": "name=the marsh",
    "forage": "",
    "take_forage": "reward=ration",
    "add_item": "line=rope",
    "use_item": "item={item}",
    "step_item": "item={item}&by=1",
    "count_item": "item={item}&quantity=5",
    "describe_item": f"item={{item}}&{_GEAR}",
    "roll_item": "item={item}",
    "heal_with_item": "item={item}",
    "remove_item": "item={item}",
    "gain_coin": "amount=5&reason=a wager",
    "spend_coin": "amount=5&reason=a wager",
    "lose_hp": "amount=1",
    "gain_hp": "amount=1",
    "correct_max_hp": "max_hp=20",
    "add_light": "source=torch",
    "change_light": "condition={light}&dc=13",
    "check_light": "condition={light}",
    "shield_light": "condition={light}",
    "set_load": "weight=-1",
    "weigh_load": "load_weight=60&hero_weight=120",
    "mark_load": "",
    "add_pool": "line=luck 3",
    "add_growing_pool": "name=grit&follows=level&traits[]={trait}",
    "count_uses": "ability={ability}&maximum=2",
    "spend_pool": "pool={pool}&amount=1",
    "refill_pool": "pool={pool}&amount=1",
    "describe_pool": "pool={pool}&follows=number&maximum=9",
    "remove_pool": "pool={pool}",
    "add_power": _POWER,
    "change_power": f"{_POWER}&power={{power}}",
    "use_power": "power={power}",
    "remove_power": "power={power}",
    "bandage": "",
    "rest": "",
    "defy_death": "",
    "new_adventure": "name=The weir",
    "start_session": "",
    "end_session": "xp=1",
    "log_session": "date=2024-03-31&title=The weir&summary=Wet.&xp=1",
    "edit_session": "entry={entry}&was=Wet.&text=Dry.",
    "ask_oracle": "question=Is it locked?",
    "new_scene": "title=The weir",
    "roll_table": "table=spark",
    "cast": "spell=mist&trait={trait}&level=1",
    "roll_last_saves": "",
    "give_success": "to=spell",
    "add_companion": "line=Bran HD 2 AC 7",
    "describe_companion": "companion={companion}&name=Brin&hd=3",
    "wound_companion": "companion={companion}",
    "heal_companion": "companion={companion}",
    "keep_companion_out": "companion={companion}&on=true",
    "remove_companion": "companion={companion}",
    "add_specialty": "line=fire 1",
    "remove_specialty": "specialty={specialty}",
    "stop_casting": "",
    "undo": "",
    "redo": "",
    "edit_notes": "text=a note",
    "share": "",
    "show_on_link": "extra=log",
    "revoke_share": "",
    "shelve": "shelf=retired",
    "remove_portrait": "",
    "put_reading_away": "",
    "reread_line": "line=3&read_as=ability",
    "write_entry": "text=We crossed.",
    "edit_entry": "entry={entry}&was=We crossed.&text=later",
    "rename_scene": "entry={entry}&was=The weir&text=later",
    "remove_entry": "entry={entry}",
    "restore_entry": "entry={entry}",
    "erase_entry": "entry={entry}",
    "mark_deed": "entry={entry}",
    "link_deed": "entry={entry}&trait={trait}",
    "save_table": "name=Weather&text=rain%0Asun",
    "remove_table": "table={table}",
    "roll_own_table": "table={table}",
    "add_to_roster": "kind=person&name=Ash&note=a ferryman",
    "keep_person": "entry={entry}",
    "edit_roster_item": "item={person}&was=a ferryman&text=a spy",
    "close_roster_item": "item={person}",
    "remove_roster_item": "item={person}",
    "pick_at_random": "kind=person",
}
DRAFT_ONLY_RECORDS = {"reread_line"}

_MAGIC = "add_growing_pool?name=mana&follows=magic&traits[]={trait}"
_OVERREACH = (_MAGIC, "cast?trait={trait}&cost=50")
_FOES = "add_foes?line=2 imps HD 2 AC 7 ML 7"
# What to do first, and for which verbs. A step with no query is sent with its form above.
_FIRST = {
    ("end_story",): "resume_story",
    ("edit_text?part=1&was=river smuggler&text=smuggler who sings",): "take_clause keep_sentence",
    ("add_condition",): "step_condition mark_condition clear_condition",
    ("add_hazard", "save_against_hazard?condition={hazard}&faces=1 1"): (
        "change_hazard save_against_hazard remedy remember_pick recuperate"
    ),
    ("add_light",): "change_light check_light shield_light",
    (_FOES, "wound_foe"): (
        "fight_round attack_foe foes_attack check_morale end_fight "
        "wound_foe heal_foe rename_foe send_off_foe remove_foe"
    ),
    ("add_foes",): "fray_foe",
    ("add_foes", "add_companion"): "companions_attack set_foe_on",
    ("add_foes", "lose_hp", "end_fight"): "bandage",
    ("lose_hp",): "gain_hp rest undo defy_death",
    ("lose_hp", "undo"): "redo",
    ("lose_hp", "add_item?line=3 healing potions 2d4"): (
        "step_item count_item describe_item roll_item heal_with_item remove_item"
    ),
    ("add_item?line=shield",): "use_item",
    ("gain_coin",): "spend_coin buy_rations",
    ("find_rations",): "lose_rations mark_fed stop_tracking_food",
    ("find_area?dc=0&attempts=4",): "forage",
    ("find_area?dc=0&attempts=4", "forage?faces=4 4"): "take_forage",
    ("set_load",): "mark_load",
    ("add_pool", "spend_pool"): ("spend_pool refill_pool describe_pool remove_pool add_power"),
    ("add_pool", "lose_hp", "add_power"): "change_power use_power remove_power",
    (_MAGIC,): "cast",
    _OVERREACH: "roll_last_saves stop_casting",
    (*_OVERREACH, "roll_last_saves?faces=8 8 1 1"): "give_success",
    ("add_companion",): "describe_companion wound_companion keep_companion_out remove_companion",
    ("add_companion", "wound_companion"): "heal_companion",
    ("add_specialty",): "remove_specialty",
    ("level_up",): "go_back_level",
    ("spend_point",): "correct_purchase",
    ("start_session",): "end_session",
    ("log_session",): "edit_session",
    ("share",): "show_on_link revoke_share",
    ("write_entry",): "edit_entry remove_entry mark_deed link_deed",
    ("write_entry", "remove_entry"): "restore_entry erase_entry",
    ("new_scene",): "rename_scene",
    ("roll_table?table=person",): "keep_person",
    ("save_table",): "remove_table roll_own_table",
    ("add_to_roster",): "edit_roster_item close_roster_item remove_roster_item pick_at_random",
}

REFEREE = {
    "roll_dice": "dice=2d6&about=the weir",
    "call_for_save": "member={member}&dc=9&about=poison",
    "add_foes": "line=2 rats HD 1 AC 9",
    "rename_hidden_foes": "foe={hidden}&name=Shape",
    "discard_foes": "foes.0={hidden}",
    "show_foes": "foes.0={hidden}",
    "reveal_foes": "foe={foe}",
    "wound_foe": "foe={foe}",
    "heal_foe": "foe={foe}",
    "rename_foe": "foe={foe}&name=Snag",
    "send_off_foe": "foe={foe}",
    "remove_foe": "foe={foe}",
    "check_morale": "foe={foe}",
    "foes_attack": "attacks.0.foe={foe}&attacks.0.member={member}",
    "end_fight": "",
    "change_xp": "member={member}&amount=1",
    "lose_hp": "member={member}&amount=1",
    "gain_hp": "member={member}&amount=1",
    "add_condition": "member={member}&line=cold -1",
    "clear_condition": "member={member}&condition={condition}",
    "add_item": "member={member}&line=rope",
    "gain_coin": "member={member}&amount=5&reason=a wager",
}


def _ids(sheet):
    """Of the latest thing of each kind."""
    hero, character = sheet.hero, sheet.character
    parts = {
        "trait": [sheet.trait("wiry")],
        "ability": hero.abilities,
        "condition": hero.conditions,
        "hazard": hero.conditions,
        "light": hero.conditions,
        "item": hero.items,
        "pool": hero.pools,
        "power": hero.powers,
        "specialty": hero.specialties,
        "companion": hero.companions,
        "purchase": hero.purchases,
        "foe": hero.fight.foes if hero.fight else (),
        "table": character.player.tables.all(),
        "person": character.roster.all(),
    }
    ids = {kind: max((part.id for part in some), default=None) for kind, some in parts.items()}
    return ids | {"entry": character.entries.latest("number").number}


def _fields(query, ids):
    return dict(parse_qsl(query.format(**ids)))


def ready_hero(sheet, verb):
    """Does what the verb needs first, and returns its form."""
    for step in next((steps for steps, verbs in _FIRST.items() if verb in verbs.split()), ()):
        first, _, query = step.partition("?")
        sheet.do(first, **_fields(query or HERO[first], _ids(sheet)))
    return _fields(HERO[verb], _ids(sheet))


def ready_party(referee, sheet):
    """A party in which each of the referee's verbs can succeed, and their forms."""
    company = Company(referee)
    member = company.admit(sheet)
    for consent in ("consent", "widen_consent"):
        company.do(sheet.visitor, consent, member=member, on="true")
    sheet.do("lose_hp", amount=1)
    sheet.do("add_condition", line="soaked -1")
    company.do(referee, "add_foes", line="2 imps HD 2 AC 7 ML 7")
    company.do(referee, "show_foes")
    foe = fight.shown(company.party).foes[0].id
    company.do(referee, "wound_foe", foe=foe)
    company.do(referee, "add_foes", line="2 bats HD 1 AC 7")
    hidden = fight.hidden(company.party).foes[0].id
    ids = _ids(sheet) | {"member": member, "foe": foe, "hidden": hidden}
    return company, {verb: _fields(query, ids) for verb, query in REFEREE.items()}
