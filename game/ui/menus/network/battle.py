"""The screen of a battle on a server: the usual one, with a strip under the table for the other people."""

from collections.abc import Sequence

import pygame
from pygame import Event, Rect

from game.i18n import tr
from game.model.units import Unit
from game.net.client.client import News
from game.net.messages import Pointed, Reply
from game.ui.battle.screen import BattleScreen
from game.ui.display import TextInputState
from game.ui.forms.form import Form
from game.ui.forms.layout import panel
from game.ui.graphics.pixels import Colour
from game.ui.menus.network.company import ChatBox, draw_presence, line_text
from game.ui.menus.network.invitation import InvitationDialog
from game.ui.menus.network.match import NetworkMatch
from game.ui.menus.network.pings import Pings
from game.ui.menus.network.visit import Visit
from game.ui.panels.layout import BattleLayout
from game.ui.settings.screen import BattleMenuActions
from game.ui.tools.look_ahead import LookAheadTool
from game.ui.tools.tool import Tool
from game.ui.widgets import keys
from game.ui.widgets.buttons import ESCAPE, Button
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, BODY, BORDER, DIM, STRONG, TEXT
from game.ui.window import Window

_STRIP = 32
_CHAT_BOX = (400, 240)


class NetworkBattleScreen(BattleScreen):
    """It opens after the `seen` events, and plays the rest."""

    match: NetworkMatch

    def __init__(self, window: Window, visit: Visit, seen: int) -> None:
        match = NetworkMatch(window, visit, seen)
        super().__init__(window, match.setup, match.engine, match=match)
        self.visit, self.pings, self._form = visit, Pings(), Form()
        self._chat = ChatBox(visit, self._form)
        self._chatting = self._pinging = False
        self._lines_read, self._denial = visit.lines_heard, ""
        self._noted_turn = match.queue.battle.turn
        visit.hand_to(self, self._hear)

    def close(self) -> None:
        super().close()
        self.match.note_seen()
        self.visit.leave(self)

    def _hear(self, arrived: Sequence[News]) -> None:
        match, queue = self.match, self.match.queue
        match.follow()
        if match.queue is not queue:
            self._undone()
        elif match.question is not self._decision:
            # A click that waits for its preview must not answer a decision that has gone.
            self._begin_decision(None)
        for news in arrived:
            if isinstance(news, Pointed):
                self.pings.add(news.side, news.at)
            elif isinstance(news, Reply) and news.denial:
                match.remote.stop_deploying()
                self._denial = str(news.denial)
        if self.visit.client.has_given_up:
            self.window.notices.warn(self.visit.trouble, "connection")

    def update(self, seconds: float) -> bool:
        match = self.match
        self._take_up_look_ahead()
        moving = super().update(seconds)
        if self._denial:
            # A new tool clears the last refusal, so this comes after it.
            self.selection.refusal_text, self._denial = self._denial, ""
            self.window.play("refuse")
        if match.queue.battle.turn != self._noted_turn:
            self._noted_turn = match.queue.battle.turn
            match.note_seen()
        if self._chatting:
            self._lines_read = self.visit.lines_heard
        return self.pings.update(seconds) or moving or match.waits_for_another != isinstance(self.tool, LookAheadTool)

    def _take_up_look_ahead(self) -> None:
        """Holds that tool just while another player decides, and afresh for each state of the battle."""
        waits = self.match.waits_for_another
        if isinstance(self.tool, LookAheadTool) and not (waits and self.tool.battle is self.match.engine.battle):
            self._cancel_background_work()
            self.tool = Tool(self.selection)
        if waits and self._decision is None and not isinstance(self.tool, LookAheadTool):
            self.tool = LookAheadTool(self.selection)

    def typing(self) -> TextInputState:
        return self._form.typing()

    def intercept(self, event: Event) -> bool:
        return (self._chatting and self._chat_takes(event)) or super().intercept(event)

    def _chat_takes(self, event: Event) -> bool:
        """While the chat is open it has the keyboard, so that no letter can give an order. The mouse still plays."""
        if event.type == pygame.KEYDOWN and event.scancode in ESCAPE.scancodes:
            self._toggle_chat()
            return True
        if event.type == pygame.MOUSEWHEEL and not self.window.painter.hotspot_at(self.window.pointer):
            return False
        taken = self._chat.take(event) or self._form.take(event, self.window.pointer)
        self._form.focus = self._chat.field
        # Otherwise the letters that are typed would pan the table.
        self.window.held.intersection_update((*keys.SHIFTS, *keys.CTRLS))
        return taken

    def _toggle_chat(self) -> None:
        self._chatting = not self._chatting
        self._form.focus = self._chat.field if self._chatting else None

    def _ping(self) -> None:
        """Pings where the pointer is. If that is off the table, the next click on it does."""
        if pointer := self._pointer(self.window.pointer):
            self.visit.client.point_at(pointer.at)
        self._pinging = not (pointer or self._pinging)

    def _click(self, button: int) -> None:
        if self.match.humans and button == (pygame.BUTTON_LEFT if self._pinging else pygame.BUTTON_MIDDLE):
            self._ping()
        else:
            super()._click(button)

    def _back(self) -> bool:
        was_pinging, self._pinging = self._pinging, False
        return was_pinging or super()._back()

    def _menu_actions(self) -> BattleMenuActions:
        return super()._menu_actions()._replace(save=None, restart=None)

    def _onward_button(self) -> Button:
        return Button("chat", tr("Chat"), self._chat_after_the_battle, lit=True)

    def _chat_after_the_battle(self) -> None:
        self.window.pop()
        self._chatting = False
        self._toggle_chat()

    def _instruction(self) -> tuple[str, Colour]:
        match, client = self.match, self.visit.client
        if self._pinging:
            return tr("Click the place that you want the others to look at."), TEXT
        if self.overlays.ruler or self.selection.refusal_text or match.queue.battle.result:
            return super()._instruction()
        if match.catching_up:
            return tr("This happened while you were away. Click to skip ahead."), ACCENT
        if match.remote.waiting and not client.connected:
            return tr("Your order is sent as soon as the connection is back."), TEXT
        if match.waits_for_another:
            assert match.engine.decision
            if client.presence.connected[match.engine.decision.side] or not client.connected:
                return tr("They are deciding. For the odds, click a unit and point at an enemy of it."), TEXT
            return tr("They are not connected. You can leave, and come back from “Play a friend”."), TEXT
        return super()._instruction()

    def _layout(self, painter: Painter) -> BattleLayout:
        layout = super()._layout(painter)
        layout.table.height -= _STRIP
        return layout

    def draw(self, painter: Painter) -> None:
        table = self._layout(painter).table
        self._form.begin()
        self._draw_strip(painter, Rect(table.bottomleft, (table.width, _STRIP)))
        super().draw(painter)
        if self._chatting:
            box = Rect((0, 0), _CHAT_BOX).move_to(bottomright=(table.right - 8, table.bottom - 8))
            painter.spot(box)
            self._chat.draw(painter, panel(painter, box).inflate(8, 8))

    def _draw_table(self, painter: Painter, pointed: Unit | None) -> None:
        super()._draw_table(painter, pointed)
        self.pings.draw(self.table.canvas, self.visit.name_of)

    def _draw_strip(self, painter: Painter, rect: Rect) -> None:
        visit, right = self.visit, rect.right
        painter.fill(rect, BAD if visit.trouble else BACKGROUND)
        painter.fill(rect.move_to(height=1), BORDER)
        painter.spot(rect)
        for button in self._strip_buttons():
            right -= (width := button.width(painter)) + 8
            button.draw(painter, Rect(right, rect.top + 4, width, 24))
        if visit.trouble:
            painter.text(visit.trouble, rect.left + 12, rect.centery, STRONG, BACKGROUND, width=right - rect.left - 24)
            return
        left = draw_presence(painter, visit, rect.left + 12, rect.centery) + 12
        if visit.client.chat and not self._chatting and right - left > 64:
            colour = ACCENT if visit.lines_heard > self._lines_read else DIM
            said = line_text(visit, visit.client.chat[-1])
            painter.text(said, right - 12, rect.centery, BODY, colour, "right", right - left - 12)

    def _strip_buttons(self) -> list[Button]:
        """From right to left."""
        unread = self.visit.lines_heard - self._lines_read
        label = tr("Chat ({count})", count=unread) if unread else tr("Chat")
        key = ESCAPE if self._chatting else keys.CHAT
        buttons = [Button("chat", label, self._toggle_chat, key, lit=self._chatting or bool(unread))]
        if self.match.humans:
            tip = tr("Shows everyone a place on the table. The middle button does it too.")
            buttons.append(Button("ping", tr("Ping"), self._ping, keys.PING, lit=self._pinging, tip=tip))
        if self.visit.hosts:
            buttons.append(Button("invite", tr("Invite"), self._invite))
        return buttons

    def _invite(self) -> None:
        self.window.push(InvitationDialog(self.window, self.visit.battle.to_offer))
