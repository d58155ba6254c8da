"""Seeded play in two tabs, on a bad line and with no server, must end as it would on paper."""

import random
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

import pytest
from playwright.sync_api import Error, expect

from tests.browser.helpers import (
    act,
    button,
    condition_field,
    enter_dice,
    exported,
    open_sheet,
    reach,
    wait_until_saved,
)
from tests.browser.test_kept_pages import wait_until_renewed

ROUNDS = 3
TUNNEL = "in tunnel"
NOTE_LINES = ["Debts and favours:", "Places to see again:"]


@dataclass
class Paper:
    """The model: what a player with a pencil would have."""

    hp: int
    xp: int
    next_xp: int | None
    coin: int
    arrows: int
    shield_in_hand: bool
    day: int
    conditions: list[str]
    one_offs: list[int]
    notes: str
    tunnel_rolls: list[tuple[str, list[int], str]]

    @classmethod
    def of(cls, file):
        hero, history = file["hero"], file["history"]
        arrows, shield = hero["items"]
        checks = [entry for entry in history if entry["verb"] == "roll_check"]
        return cls(
            hp=hero["hp"],
            xp=hero["xp"],
            next_xp=hero["levels"][-1]["next_xp"],
            coin=hero["coin"],
            arrows=arrows["quantity"],
            shield_in_hand=shield["in_use"],
            day=hero["clock"]["day"],
            conditions=[held["name"] for held in hero["conditions"]],
            one_offs=[entry["action"].get("modifier", 0) for entry in checks],
            notes=file["notes"],
            tunnel_rolls=[
                (entry["summary"], entry["rolls"][0]["faces"], entry["rolls"][0]["outcome"])
                for entry in history
                if TUNNEL in entry["summary"] and entry.get("offline")
            ],
        )


class BadLine:
    """Between the tabs' scripts and the server. Pages still load, so a cut tab can reload."""

    def __init__(self, context, server):
        self._server = server
        self.is_cut = False
        self.answers_to_lose = 0
        self.answers_lost = 0
        context.route(re.compile(r"/(do/\w+|panels|poll)/|\?(dialog|preview)="), self._carry)

    def _carry(self, route):
        is_change = route.request.method == "POST"
        # Its tab may have been closed meanwhile.
        with suppress(Error):
            if self.is_cut:
                route.abort()
            elif self.answers_to_lose and is_change and self._server.process.poll() is None:
                self.answers_to_lose -= 1
                self.answers_lost += 1
                route.fetch()
                route.abort()
            else:
                route.continue_()


def use(control):
    """By keyboard, which finds a control wherever the other tab's changes have moved it."""
    # Stands for the keys that lead to it, without which this could be a second press.
    control.press("Shift")
    control.page.keyboard.press("Space")


def press(page, name):
    use(button(page, name))


class Evening:
    """Each move is made in a tab and on the paper."""

    def __init__(self, page, server, seed):
        self.server = server
        self.dice = random.Random(seed)
        self.address = open_sheet(page)
        self.context = page.context
        act(page, self.address, "correct_max_hp", max_hp=400)
        act(page, self.address, "lose_hp", amount=200)
        act(page, self.address, "gain_coin", amount=1000)
        act(page, self.address, "edit_notes", text="\n".join(NOTE_LINES))
        for line in ("arrows x100", "oak shield"):
            act(page, self.address, "add_item", line=line)
        wait_until_renewed(page, self.address)
        self.paper = Paper.of(exported(page))
        page.close()
        self.line = BadLine(self.context, server)
        self.tabs = [self._new_tab(), self._new_tab()]
        self._serial = count(1)

    def _new_tab(self):
        tab = self.context.new_page()
        tab.on("dialog", lambda question: question.accept())
        tab.goto(self.address)
        return tab

    def play(self, rounds):
        moves = [getattr(self, name) for name in dir(self) if name.startswith("move_")]
        deck = moves * rounds
        self.dice.shuffle(deck)
        for move in deck:
            move(self.dice.choice(self.tabs))
        self.line.is_cut = False

    def move_step_hp(self, tab):
        name, by = self.dice.choice([("Lose 1 HP", -1), ("Gain 1 HP", 1)])
        for _ in range(self.dice.randint(1, 3)):
            press(tab, name)
            self.paper.hp += by

    def move_damage_or_heal(self, tab):
        name, sign = self.dice.choice([("Take damage", -1), ("Heal", 1)])
        amount = self.dice.randint(2, 9)
        use(tab.locator("#hp-more"))
        tab.fill("#hp-amount", str(amount))
        press(tab, name)
        expect(tab.locator("#dialog")).to_be_hidden()
        self.paper.hp += sign * amount

    def move_undo_and_perhaps_redo(self, tab):
        use(reach(tab, "#gain-xp"))
        press(tab, "Undo")
        if self.dice.random() < 0.5:
            press(tab, "Redo")
            self.paper.xp += 1

    def move_type_a_figure(self, tab):
        self.paper.next_xp = 10 + next(self._serial)
        reach(tab, "#next-xp").fill(str(self.paper.next_xp))

    def move_add_a_condition(self, tab):
        self.paper.conditions.append(f"omen {chr(ord('a') + len(self.paper.conditions))}")
        condition_field(tab).fill(f"{self.paper.conditions[-1]} +1")
        tab.keyboard.press("Enter")
        # Or the menu could close by itself just as the next condition is begun.
        tab.keyboard.press("Escape")

    def move_write_a_note(self, tab):
        """Each tab writes at the end of a line of its own."""
        place, word = self.tabs.index(tab), f" w{next(self._serial)}"
        lines = self.paper.notes.split("\n")
        lines[place] += word
        self.paper.notes = "\n".join(lines)
        tab.locator("#notes").press("Control+Home")
        for key in ["ArrowDown"] * place + ["End"]:
            tab.keyboard.press(key)
        tab.keyboard.type(word)

    def move_roll(self, tab):
        one_off = self.dice.randint(1, 5)
        reach(tab, "#one-off").select_option(str(one_off))
        press(tab, "Roll")
        press(tab, "Roll")
        self.paper.one_offs += [one_off, 0]

    def move_roll_own_dice(self, tab):
        use(reach(tab, "#own-dice"))
        press(tab, "Roll")
        tab.locator("#own-dice").dispatch_event("click")
        self.move_mend(tab)
        enter_dice(tab, 4)
        wait_until_saved(tab)
        for each in self.tabs:
            expect(each.locator("#dice-dialog")).to_be_hidden()
        self.paper.one_offs.append(0)

    def move_next_day(self, tab):
        """The road needs the server, so a tab that knows it to be away says so and does nothing."""
        refusal = tab.locator("#notice-turned-away")
        refusal.evaluate_all("(notices) => notices.forEach((old) => old.remove())")
        use(reach(tab, "#next-day"))
        if not refusal.count():
            self.paper.day += 1

    def move_spend(self, tab):
        for amount in self.dice.sample(range(1, 30), 2):
            reach(tab, "#coin-amount").fill(str(amount))
            press(tab, "Spend")
            # Or the purse could close by itself just as the next amount is begun.
            tab.keyboard.press("Escape")
            self.paper.coin -= amount

    def move_use_gear(self, tab):
        press(tab, "One fewer: arrows")
        self.paper.arrows -= 1
        box = tab.get_by_role("checkbox", name="oak shield")
        self.paper.shield_in_hand = not box.is_checked()
        use(box)

    def move_cut(self, _):
        self.line.is_cut = True

    def move_mend(self, _):
        self.line.is_cut = False
        for tab in self.tabs:
            tab.evaluate("dispatchEvent(new Event('online'))")

    def move_lose_an_answer(self, _):
        self.line.answers_to_lose += 1

    def move_reload(self, tab):
        tab.reload()

    def move_close(self, tab):
        tab.close()
        self.tabs[self.tabs.index(tab)] = self._new_tab()

    def move_go_through_a_tunnel(self, tab):
        """The server stops, with whatever is waiting, and the hero is opened cold twice."""
        self.server.stop()
        moves = [
            self.move_step_hp,
            self.move_damage_or_heal,
            self.move_add_a_condition,
            self.move_write_a_note,
            self.move_spend,
            self.move_undo_and_perhaps_redo,
        ]
        for roll in (self._check_offline, self._ask_offline):
            tab = self._open_cold(tab)
            for move in self.dice.sample(moves, 2):
                move(tab)
            roll(tab, f"{TUNNEL} {next(self._serial)}")
        self.server.start()

    def _open_cold(self, tab):
        place = self.tabs.index(tab)
        self.context.new_cdp_session(tab).send("Network.clearBrowserCache")
        self.move_close(tab)
        tab = self.tabs[place]
        expect(tab.locator("#kept")).to_be_visible()
        return tab

    def _check_offline(self, tab, words):
        reach(tab, "#about").fill(words)
        press(tab, "Roll")
        self.paper.one_offs.append(0)
        self._copy_roll(tab, f"Average check: {words}")

    def _ask_offline(self, tab, words):
        question = f"Is it dark {words}?"
        tab.fill("#write-text", question)
        use(tab.locator("#ask"))
        self._copy_roll(tab, question)

    def _copy_roll(self, tab, summary):
        shown = tab.locator("#story-waiting > li").last
        expect(shown.locator(".summary")).to_have_text(summary)
        faces = [int(face) for face in shown.locator(".die").all_inner_texts()]
        self.paper.tunnel_rolls.append((summary, faces, shown.locator("b").inner_text()))


@pytest.mark.parametrize("seed", [1, 2])
def test_the_hero_ends_as_the_paper_does(open_page, real_server, seed):
    page = open_page(base_url=real_server.url, service_workers="allow")
    evening = Evening(page, real_server, seed)
    evening.play(ROUNDS)
    for tab in evening.tabs:
        expect(tab.locator("#status")).to_have_text("Saved", timeout=30_000)
    assert Paper.of(exported(evening.tabs[0])) == evening.paper
    assert evening.line.answers_lost
    for tab in evening.tabs:
        expect(tab.locator("#hp")).to_have_text(f"{evening.paper.hp}/400")
        expect(tab.locator("#notes")).to_have_value(evening.paper.notes)
        expect(tab.locator("#coin")).to_have_text(f"{evening.paper.coin} coin")
