"""Nothing hidden reaches a player: whatever the secrets are, they are sent just the same."""

import re

import pytest
from django.db import transaction

from tests.web.api.programs import Program, make_token
from tests.web.parties.helpers import poll_of, recruit, show
from tests.web.visitors import dialogs_of, pages_of, panels_of

pytestmark = pytest.mark.usefixtures("highest_dice")
STEPS = ("fight_round", "attack_foe", "fray_foe", "companions_attack")
# Times, the checksums of panels that hold them, rows' ids and one-off keys.
INCIDENTAL = re.compile(
    r"\d{4}-\d\d-\d\dT[\d:.]+|\d\d:\d\d|data-panel=\"\w+\"|[0-9a-f]{32,}|event-\d+"
    r"|csrfmiddlewaretoken\" value=\"\w+|\"id\": ?\d+, ?\"who\""
)


@pytest.fixture
def under(company, referee, sheet, willing):
    """Gives what `play` gathers when the referee has shown one line of foes and hidden another."""

    def gather(play, shown, hidden=""):
        with transaction.atomic():
            if hidden:
                company.do(referee, "add_foes", line=hidden)
                company.do(referee, "roll_dice", dice="d6", secret="true")
            company.do(referee, "add_foes", line=shown)
            latest = [foe["id"] for foe in company.party.hidden_foes["foes"][-2:]]
            company.do(referee, "show_foes", **{"foes[]": latest})
            gathered = [INCIDENTAL.sub("", text) for text in play()]
            transaction.set_rollback(True)
        return gathered

    return gather


def test_no_page_history_export_or_answer_depends_on_a_secret(under, company, referee, sheet):
    owner, link = sheet.visitor, sheet.share()
    for extra in ("log", "journal"):
        sheet.do("show_on_link", extra=extra, on="true")
    bot = Program(make_token(owner))
    odo = recruit(company, "Odo")
    sheet.do("add_companion", line="Wolf HD 2, AC 7, +2, d6")

    def play(reveal=False):
        if reveal:
            company.do(referee, "reveal_foes", foe=1)
        panels = panels_of(owner.read(sheet.url))
        for step in STEPS:
            yield sheet.do(step, key=step, panels=panels, view="roll=mode%3Dattack").text
            yield bot.send("POST", f"{sheet.url}do/{step}?faces=", {}).text
        yield bot.send("POST", f"{sheet.url}do/fight_round", {}, key="api").text
        odo.do("fight_round")
        company.do(referee, "foes_attack", **{"attacks.0.foe": 1, "attacks.0.member": member})
        company.do(referee, "wound_foe", foe=2, amount=3)
        yield owner.read(f"{sheet.url}forecast/", mode="attack")
        yield owner.partial(f"{sheet.url}?preview=roll&panels=tray_odds,tray_line&mode=attack")
        yield owner.read(f"{sheet.url}panels/", panels=panels, view="roll=mode%3Dattack")
        yield bot.send("POST", f"{sheet.url}odds/fight", {}).text
        company.do(referee, "check_morale")
        yield from pages_of(sheet).values()
        yield from dialogs_of(sheet)
        for address in (company.url, link, f"{sheet.url}export.json", f"{sheet.url}export.md"):
            yield owner.get(address).getvalue().decode()
        yield owner.read(f"{company.url}panels/", panels="dialogs/foe:", view="part=1")
        for path in (sheet.url[:-1], f"{sheet.url}history", f"{sheet.url}fight", company.url[:-1]):
            yield bot.send("GET", path).text

    member = sheet.character.membership.pk
    weak, strong = "2 ogres, HD 30, AC 8, +1, d6, ML 5", "2 ogres, HD 41, AC -7, +9, d6, ML 9"
    plain = under(play, weak)
    for one, other in zip(plain, under(play, strong, "3 ogres, HD 2, AC 0"), strict=True):
        assert one.splitlines() == other.splitlines()
    assert under(lambda: play(reveal=True), weak) != under(lambda: play(reveal=True), strong)


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("two_weapons", ["true", "false"])
def test_no_prompt_for_own_dice_depends_on_a_secret(under, sheet, step, two_weapons):
    fields = {"two_weapons": two_weapons} if step in STEPS[:2] else {}
    if step == "companions_attack" or two_weapons == "true":
        sheet.do("add_companion", line="Wolf HD 2, AC 7, +2, 2 x d6")

    def play():
        for face in ("1", "2", "9", "19", "99"):
            faces = []
            while (
                answer := sheet.attempt(step, faces=" ".join(faces), **fields)
            ).status_code == 428:
                yield answer.text
                faces.append(face if 'data-sides="20"' in answer.text else "2")
            yield str(answer.status_code)
            if answer.status_code == 200:
                sheet.do("undo")

    prompts = under(play, "2 ogres, HD 1, AC 9")
    assert prompts == under(play, "2 ogres, HD 12, AC -5") and prompts.count("200") >= 4


def test_a_players_poll_hears_nothing_of_hidden_foes(company, referee, sheet, member):
    show(company, "rat, HD 1, AC 9")
    version = re.search(r'data-version="(\w+)"', sheet.visitor.read(company.url))[1]
    polls = poll_of(sheet), f"{company.url}poll/?v={version}"
    company.do(referee, "add_foes", line="2 rats, HD 1, AC 9")
    company.do(referee, "discard_foes", **{"foes[]": 2})
    assert [sheet.visitor.get(poll).status_code for poll in polls] == [204, 204]
    company.do(referee, "show_foes")
    assert [sheet.visitor.get(poll).status_code for poll in polls] == [205, 205]


def test_a_hit_tells_the_hp_lost_but_not_the_hidden_dice(under, company, referee, sheet):
    bot = Program(make_token(sheet.visitor))

    def play(reveal=False):
        if reveal:
            company.do(referee, "reveal_foes", foe=1)
        company.do(referee, "foes_attack")
        yield from pages_of(sheet).values()
        for address in (company.url, f"{sheet.url}export.json"):
            yield sheet.visitor.get(address).getvalue().decode()
        for path in (f"{sheet.url}history", company.url[:-1]):
            yield bot.send("GET", path).text

    # The highest face of either die is worth 2.
    small, large = (f"2 ogres, HD 3, AC 8, {dice}" for dice in ("d6", "d8"))
    told = under(play, small)
    assert told == under(play, large) and "2 hits: −4 HP" in told[0]
    assert under(lambda: play(reveal=True), small) != under(lambda: play(reveal=True), large)


@pytest.mark.parametrize("reveal", [False, True])
def test_nothing_after_its_renaming_calls_a_foe_by_its_kind(
    company, referee, sheet, willing, reveal
):
    bot = Program(make_token(sheet.visitor))
    show(company, "2 changelings, HD 30, AC 8, d2, ML 12")
    for foe, name in enumerate(("Old Wat", "The miller"), 1):
        company.do(referee, "rename_foe", foe=foe, name=name)
    company.party.entries.all().delete()
    company.do(referee, "reveal_foes", foe=1, on=str(reveal))
    sheet.do("fight_round")
    company.do(referee, "foes_attack")
    company.do(referee, "check_morale")

    def seen():
        pages = (sheet.url, company.url, f"{sheet.url}export.json", f"{sheet.url}export.md")
        paths = (f"{sheet.url}history", f"{sheet.url}fight", company.url[:-1])
        texts = [sheet.visitor.get(page).getvalue().decode() for page in pages]
        return " ".join(texts + [bot.send("GET", path).text for path in paths]).lower()

    assert "changeling" not in seen() and "hangelings" in referee.read(company.url)
    company.do(referee, "end_fight")
    assert "changeling" not in seen() and "fight with old wat, the miller" in seen()
