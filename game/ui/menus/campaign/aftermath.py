"""The aftermath of a campaign's battle: the story, the pay, the dice for the fallen, and what was learnt."""

import pygame
from pygame import Event, Rect

from game.campaign import facts
from game.campaign.progress import Stage
from game.campaign.text.aftermath import AftermathLine, describe_fact, pay_text
from game.campaign.text.careers import level_text
from game.campaign.text.summaries import outcome_label
from game.files.settings import AnimationSpeed
from game.i18n import tr, tr_name
from game.ui.forms.form import Scroll
from game.ui.forms.layout import panel
from game.ui.menus.campaign.parts import (
    OUTCOME_COLOURS,
    ROW,
    CampaignFrame,
    Passage,
    draw_buttons,
    draw_experience,
    draw_lines,
    draw_passages,
    draw_portrait,
    split,
    titled,
)
from game.ui.menus.campaign.window_campaign import WindowCampaign
from game.ui.widgets.buttons import ENTER, ESCAPE, Button
from game.ui.widgets.dice import die_picture
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BAD, BODY, DIM, GOOD, RAISED, STRONG, TEXT, TITLE
from game.ui.window import Window

_STORY = 112
_DIE, _DICE_ROOM = 28, 224
# How long a row's dice tumble, and how many faces they show in a second.
_SECONDS_A_ROW, _FACES_A_SECOND = 0.8, 14


class AftermathScreen(CampaignFrame):
    """Shows the past battle with this index. The dice of one that has just ended are rolled a row at a time."""

    def __init__(self, window: Window, campaign: WindowCampaign, index: int) -> None:
        super().__init__(window, campaign)
        self._battle, self._fresh = campaign.progress.past[index], campaign.stage is Stage.AFTERMATH
        about = [fact for fact in self._battle.facts if not isinstance(fact, facts.Paid)]
        self._lessons = [fact for fact in about if isinstance(fact, facts.ExperienceEarned)]
        self._losses = [fact for fact in about if not isinstance(fact, facts.ExperienceEarned)]
        self._story, self._loss_rows, self._lesson_rows = Scroll(), Scroll(), Scroll()
        tumbles = self._fresh and window.settings.speed is not AnimationSpeed.INSTANT
        # How many rows have been shown, with a fraction for the one whose dice are tumbling.
        self._shown = 0.0 if tumbles else float(len(self._losses))

    @property
    def rolling(self) -> bool:
        return self._shown < len(self._losses)

    def update(self, seconds: float) -> bool:
        if not self.rolling:
            return False
        row = int(self._shown)
        self._shown += seconds / _SECONDS_A_ROW
        self._loss_rows.show(min(int(self._shown), len(self._losses) - 1))
        if int(self._shown) > row and describe_fact(self._losses[row]).dice:
            self.window.play("dice")
        return True

    def handle(self, event: Event) -> None:
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._show_all()

    def _show_all(self) -> None:
        self._shown = len(self._losses)

    def draw_heading(self, painter: Painter, rect: Rect) -> None:
        outcome = self._battle.outcome
        taken = painter.text(outcome_label(outcome), rect.left, rect.centery, TITLE, OUTCOME_COLOURS[outcome]) + 16
        painter.text(tr_name(self._battle.place), rect.left + taken, rect.centery, TITLE, width=rect.width - taken)

    def draw_body(self, painter: Painter, room: Rect) -> None:
        battle = self._battle
        story = self.campaign.campaign.place(battle.place).story_after(battle.outcome)
        pay = [Passage(pay_text(fact), STRONG, ACCENT) for fact in battle.facts if isinstance(fact, facts.Paid)]
        draw_passages(
            painter, panel(painter, room.move_to(height=_STORY)), self.form, self._story, [Passage(story), *pay]
        )
        losses, lessons = split(Rect(room.left, room.top + _STORY + 12, room.width, room.height - _STORY - 12), -424)
        rows = titled(painter, panel(painter, losses), tr("The fallen"))
        if not self._losses:
            painter.text(tr("Nobody fell."), *rows.center, BODY, DIM, "centre")
        for index, place in self.form.rows(painter, rows, self._loss_rows, len(self._losses), ROW):
            if index <= self._shown:
                self._draw_loss(painter, place, self._losses[index], tumbling=index + 1 > self._shown)
        rows = titled(painter, panel(painter, lessons), tr("Experience"))
        # Who has learnt something would give away who lives.
        shown = [] if self.rolling else self._lessons
        for index, place in self.form.rows(painter, rows, self._lesson_rows, len(shown), ROW):
            self._draw_lesson(painter, place, shown[index])

    def _draw_loss(self, painter: Painter, rect: Rect, fact: facts.AboutSomeone, tumbling: bool) -> None:
        line = describe_fact(fact)
        if tumbling and line.dice:
            turn = int(self._shown * _SECONDS_A_ROW * _FACES_A_SECOND)
            rolled = line.dice[:2] if isinstance(fact, facts.FateRolled) else line.dice
            line = AftermathLine(
                tr_name(fact.name), dice=tuple((1 + (5 * turn + at) % 6, None) for at in range(len(rolled)))
            )
        painter.box(rect, RAISED)
        painter.spot(rect, action=self._show_all if self.rolling else None, tip=line.tip, topic="campaign")
        room = draw_portrait(painter, rect, fact.profile, self.campaign.roster)
        # Many dice are drawn smaller, in two rows.
        rows = 1 if len(line.dice) * _DIE <= _DICE_ROOM else 2
        across = -(-len(line.dice) // rows)
        pitch = min(_DIE if rows == 1 else 20, _DICE_ROOM // max(across, 1))
        room.width -= across * pitch
        for at, (face, passed) in enumerate(line.dice):
            x, y = room.right + (at % across + 0.5) * pitch + 4, room.centery + (at // across - (rows - 1) / 2) * pitch
            painter.image(die_picture(face, passed, max(2, round(0.88 * pitch * painter.scale))), x, y)
        draw_lines(painter, room, line.text, line.why, {True: GOOD, False: BAD, None: TEXT}[line.good])

    def _draw_lesson(self, painter: Painter, rect: Rect, fact: facts.ExperienceEarned) -> None:
        line = describe_fact(fact)
        painter.box(rect, RAISED)
        painter.spot(rect, tip=line.why, topic="campaign")
        room = draw_portrait(painter, rect, fact.profile, self.campaign.roster)
        gained = level_text(fact.level) if fact.level else f"+{fact.earned.total}"
        painter.text(gained, room.right, room.centery - 9, STRONG, GOOD if fact.level else DIM, "right")
        draw_experience(painter, Rect(room.right - 64, room.centery + 7, 64, 6), fact.experience, fact.earned.total)
        draw_lines(painter, room.move_to(width=room.width - 72), line.text, line.why)

    def draw_footer(self, painter: Painter, rect: Rect) -> None:
        if not self._fresh:
            draw_buttons(painter, rect, Button("back", tr("Back"), self.window.pop, ESCAPE), [])
            return
        words = tr("To camp") if self.campaign.progress.open else tr("The end")
        onward = Button("go on", words, self._go_on, ENTER, lit=True)
        if self.rolling:
            onward = Button("show all", tr("Show all"), self._show_all, ENTER)
        draw_buttons(painter, rect, Button("main menu", tr("Main menu"), self.window.return_to_main_menu), [onward])

    def _go_on(self) -> None:
        self.campaign.leave_aftermath()
        self.window.pop()
