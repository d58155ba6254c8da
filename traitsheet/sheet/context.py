"""What the owner's pages and panels know about a hero. Nothing is read until it is asked for."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.http import HttpRequest, QueryDict
from django.urls import reverse

from rules.actions import Action, Outcome, perform
from rules.base.values import Part
from rules.fights.view import FightView, fight_view
from rules.growth.advancement import Advance, LevelUp
from rules.parts.foes import Fight
from rules.play.checks import Trial
from rules.play.last_saves import RollLastSaves, usual_save_picks
from rules.play.spells import Bill, Cast, usual_cast
from rules.refusals import Refusal, refusing_invalid
from rules.sheet.budget import Problem, problems
from traitsheet.characters import history, party_seam, rows
from traitsheet.characters.models import Character, Shelf, Standing
from traitsheet.journal import sessions, story
from traitsheet.journal.context import Journal
from traitsheet.journal.growth import Growth
from traitsheet.journal.solo_context import Solo
from traitsheet.lib.links import Link, link_to
from traitsheet.lib.numerals import whole_number
from traitsheet.live.forms import action_from
from traitsheet.live.panels import Panels
from traitsheet.sharing.picture import Picture, level_picture, sheet_picture
from traitsheet.sheet import fight_log
from traitsheet.sheet.tray import Tray, preview


class SheetContext:
    """`view` is what the player has chosen on the page but not sent, such as a form to preview."""

    def __init__(self, request: HttpRequest, character: Character, view: QueryDict) -> None:
        self._request = request
        self.character = character
        self.hero = rows.load(character)
        self.view = view
        # Before any panel is drawn, so that the page is never older than its version says.
        self.knows_of_key, self.membership = party_seam.parties().read_with_membership(
            Q(id=character.id), "player__knows_of_key"
        )
        self.version = party_seam.page_version(character.version, self.membership)

    @property
    def phase(self) -> str:
        return "play" if self.hero.in_play else "draft"

    @cached_property
    def panels(self) -> Panels:
        return Panels(
            "sheet/panels",
            self.character.id,
            sheet=self,
            hero=self.hero,
            character=self.character,
        )

    def number(self, name: str) -> int:
        return whole_number(self.view.get(name)) or 0

    def chosen(self, parts: Iterable[Part]) -> list[Part]:
        """The part that a dialog is about, if it is still there."""
        return [part for part in parts if part.id == self.number("part")]

    @cached_property
    def party(self) -> party_seam.Place | None:
        in_one = self.membership and self.character.shelf != Shelf.DELETED
        return party_seam.parties().place_of(self.character) if in_one else None

    @cached_property
    def problems(self) -> tuple[Problem, ...]:
        return problems(self.hero)

    @cached_property
    def log(self) -> tuple[history.Line, ...]:
        return history.latest(self.character)

    @cached_property
    def last_time(self) -> sessions.LastTime | None:
        is_between = self.hero.session and not self.hero.in_session
        return sessions.last_time(self.character) if is_between else None

    @cached_property
    def story_tail(self) -> story.Tail:
        return story.tail(self.character, self.number("since"))

    @cached_property
    def story_opening(self) -> story.StoryPage:
        return story.opening(self.character, self.story_tail.start)

    @cached_property
    def undo_steps(self) -> tuple[history.Step, ...]:
        return history.undo_steps(self.character)

    @cached_property
    def redo_steps(self) -> tuple[history.Step, ...]:
        return history.redo_steps(self.character)

    @cached_property
    def journal(self) -> Journal:
        return Journal(self.character, self.hero, self.view)

    @property
    def solo(self) -> Solo:
        return Solo(self.character)

    @property
    def site_link(self) -> Link:
        return link_to(self._request, "/")

    @cached_property
    def share_link(self) -> Link | None:
        token = self.character.share_token
        return link_to(self._request, reverse("shared", args=[token])) if token else None

    @cached_property
    def growth(self) -> Growth:
        return Growth(self.character, self.hero)

    @cached_property
    def picture(self) -> Picture:
        return sheet_picture(self.hero)

    def level_picture(self, level: int) -> Picture | None:
        return level_picture(self.growth, level)

    @property
    def has_just_levelled(self) -> bool:
        return any(
            line.verb == "level_up" and line.standing == Standing.DONE for line in self.log[:1]
        )

    @cached_property
    def tray(self) -> Tray:
        return preview(self.hero, self.view.get("roll"), self.fight)

    @property
    def fight(self) -> Fight | None:
        """The hero's own fight, or else the party's."""
        return self.hero.fight or (self.party.fight if self.party else None)

    @cached_property
    def fight_view(self) -> FightView | None:
        owned = self.hero.fight is not None
        return fight_view(self.hero, self.fight, owned=owned) if self.fight else None

    @cached_property
    def last_fight_roll(self) -> history.Line | None:
        line = fight_log.last_rolled(self.log)
        ended = self.party.last_fight if self.party and not self.hero.fight else None
        return None if line and ended and line.at < ended.at else line

    @cached_property
    def party_aftermath(self) -> party_seam.Event | None:
        """The party's fight that has just ended, until the hero does anything."""
        ended = self.party.last_fight if self.party else None
        return ended if ended and all(line.at < ended.at for line in self.log) else None

    @cached_property
    def aftermath(self) -> fight_log.Aftermath | None:
        return fight_log.aftermath(self.log)

    @cached_property
    def foes_used_before(self) -> tuple[str, ...]:
        return fight_log.used_before(self.character)

    def planned(self, verb: str, **given: Any) -> Action:
        """The action that the page's unsent form stands for."""
        form = QueryDict(self.view.get(verb, ""), mutable=True)
        for name, value in given.items():
            form.setdefault(name, str(value))
        return action_from(verb, form)

    def foresee(self, verb: str, **given: Any) -> Outcome | Refusal:
        """What an action that needs no dice would do, or why it cannot be done."""
        try:
            return perform(self.hero, self.planned(verb, **given))
        except Refusal as refusal:
            return refusal

    @cached_property
    def spell_bill(self) -> Bill | Refusal:
        """What the spell in the Cast form would cost, or why it cannot be cast."""
        try:
            action = self.planned("cast") if "cast" in self.view else usual_cast(self.hero)
            assert isinstance(action, Cast)
            return action.bill(self.hero)
        except Refusal as refusal:
            return refusal

    @cached_property
    def last_save(self) -> Trial | Refusal:
        """The save that a spent caster rolls twice, with the picks now in its form."""
        try:
            if "roll_last_saves" not in self.view:
                return RollLastSaves(picks=usual_save_picks(self.hero)).trial(self.hero)
            action = self.planned("roll_last_saves")
            assert isinstance(action, RollLastSaves)
            return action.trial(self.hero)
        except Refusal as refusal:
            return refusal

    @cached_property
    def advance(self) -> Advance | Refusal:
        """What the level-up form would make of the hero, or why it cannot."""
        try:
            action = self.planned("level_up", level=self.hero.level + 1)
            assert isinstance(action, LevelUp)
            with refusing_invalid():
                return action.preview(self.hero)
        except Refusal as refusal:
            return refusal
