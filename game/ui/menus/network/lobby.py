"""The way into a battle on a server: connecting, and the lobby, in which both players choose an army and agree."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from pygame import Event, Rect

from game.files.armies.reader import load_army
from game.files.errors import BadFile
from game.i18n import tr, tr_name, tr_plural
from game.model.profiles import Army
from game.net.addresses import Address, Reach
from game.net.client.client import News
from game.net.client.joined_battles import JoinedBattle
from game.net.denials import DenialCode
from game.net.invitations import Invitation
from game.net.messages import Lobby, Reply
from game.text.scenario_words import scenario_text
from game.text.scenarios.goals import role_name
from game.ui.art.saved_map import SavedMap
from game.ui.battle.start import brief
from game.ui.forms.confirm_dialog import ConfirmDialog
from game.ui.forms.form import Scroll
from game.ui.forms.layout import dialog, page, panel
from game.ui.forms.screen import FormScreen
from game.ui.menus.army_list import draw_army_size, draw_army_units
from game.ui.menus.battle_setup import draw_map_preview
from game.ui.menus.network.battle import NetworkBattleScreen
from game.ui.menus.network.company import ChatBox, draw_watchers, presence_of
from game.ui.menus.network.hosting import Hosting, joined_battles
from game.ui.menus.network.invitation import PANEL_HEIGHT, InvitationPanel
from game.ui.menus.network.pace import pace_name, pace_text
from game.ui.menus.network.visit import Visit
from game.ui.menus.pickers import ArmyPicker
from game.ui.menus.summaries import map_facts
from game.ui.widgets.buttons import ESCAPE, Button, badge
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, BODY, DIM, GOOD, HEADING, SMALL, STRONG, TEXT, TINY, TITLE
from game.ui.window import Window

_MAP_WIDTH = 400


def join_battle(
    window: Window, invitation: Invitation, name: str = "", army: Army | None = None, save_as: Path | None = None
) -> None:
    """Opens an invitation's battle. `army` is chosen if there is still a lobby."""
    known = joined_battles(window).find(invitation)
    # A new invitation to the same seat may carry a new address.
    battle = replace(known, invitation=invitation) if known else JoinedBattle(invitation)
    window.push(LobbyScreen(window, Visit(window, battle, name, save_as), army, returning=known is not None))


def open_battle(window: Window, battle: JoinedBattle) -> None:
    """Opens a battle of the player's list, in its lobby or where it stands."""
    window.push(LobbyScreen(window, Visit(window, battle), None, returning=True))


def reach_for_a_guest(address: Address) -> str:
    """Who can reach the address. To a guest, "this computer" would be the wrong one."""
    if address.reach is Reach.THIS_COMPUTER:
        return tr("This address works only on the computer that hosts the battle.")
    return address.reach_text


class LobbyScreen(FormScreen):
    """It gives way to the battle as soon as there is one. A player who is `returning` is shown what they missed."""

    holds_large_pictures = True

    def __init__(self, window: Window, visit: Visit, army: Army | None, returning: bool) -> None:
        super().__init__(window)
        self.visit, self._wanted_army, self._returning = visit, army, returning
        self._chat, self._lists = ChatBox(visit, self.form), (Scroll(), Scroll())
        self._invitations = InvitationPanel(window, self.form, visit.battle.to_offer)
        self._map: SavedMap | None = None
        self._army_file = self._refusal = ""
        visit.hand_to(self, self._hear)

    def close(self) -> None:
        self.visit.leave(self)

    def intercept(self, event: Event) -> bool:
        return self._chat.take(event) or super().intercept(event)

    def handle_dropped_file(self, path: str) -> bool:
        if self.visit.client.lobby and self.visit.client.side is not None:
            self._choose_army(path)
        return True

    def _hear(self, arrived: Sequence[News]) -> None:
        client = self.visit.client
        if client.match:
            self._begin(len(client.match.engine.events))
        elif client.lobby:
            self._returning, self._map = True, self._map or SavedMap(client.lobby.terms.field, client.scenery)
            if self._wanted_army and client.side is not None:
                client.choose_army(self._wanted_army)
            self._wanted_army = None
            for news in arrived:
                if isinstance(news, Reply) and news.denial:
                    stale = news.denial.code is DenialCode.STALE
                    self._refusal = tr("An army has changed. Look again, and agree.") if stale else str(news.denial)

    def _begin(self, events: int) -> None:
        window, seen = self.window, self.visit.battle.seen if self._returning else events
        screen = NetworkBattleScreen(window, self.visit, seen)
        window.return_to_main_menu()
        window.push(screen)
        if not (self.visit.battle.seen or screen.match.engine.battle.result):
            brief(window, screen.match.setup, screen.match.engine.opening)

    def _pick_army(self, side: int) -> None:
        self.window.push(ArmyPicker(self.window, tr("Choose your army"), side, self._army_file, self._choose_army))

    def _choose_army(self, name: str) -> None:
        try:
            self.visit.client.choose_army(load_army(name))
            self._army_file, self._refusal = name, ""
        except BadFile as error:
            self._refusal = str(error)

    def _agree(self, agreed: bool) -> None:
        self._refusal = ""
        self.visit.client.agree(agreed)

    def _ask_to_call_off(self) -> None:
        question, detail = tr("Call the battle off?"), tr("It is deleted for both players, with its invitations.")
        self.window.push(
            ConfirmDialog(self.window, question, detail, [(tr("Call it off"), self.visit.client.call_off)])
        )

    def draw_form(self, painter: Painter) -> None:
        painter.surface.fill(BACKGROUND)
        lobby = self.visit.client.lobby
        if not (lobby and self._map) or self.visit.client.has_given_up:
            self._draw_connecting(painter)
            return
        room = page(painter)
        taken = painter.text(tr("Before the battle"), room.left, room.top + 20, TITLE)
        draw_watchers(painter, self.visit, room.left + taken + 24, room.top + 26)
        lower = Rect(room.left, room.bottom - 64 - PANEL_HEIGHT - 32, room.width, PANEL_HEIGHT + 32)
        upper = Rect(room.left, room.top + 56, room.width, lower.top - room.top - 72)
        self._draw_terms(painter, panel(painter, upper.move_to(width=_MAP_WIDTH)), self._map)
        width = (room.width - _MAP_WIDTH) // 2 - 16
        for side in (0, 1):
            place = Rect(upper.right - (2 - side) * (width + 16) + 16, upper.top, width, upper.height)
            self._draw_side(painter, panel(painter, place), lobby, side)
        first = lower.move_to(width=lower.width * 11 // 20 if self.visit.hosts else _MAP_WIDTH)
        if self.visit.hosts:
            self._invitations.draw(painter, panel(painter, first))
        else:
            self._draw_pace(painter, panel(painter, first), lobby.terms.correspondence)
        rest = Rect(first.right + 16, lower.top, lower.right - first.right - 16, lower.height)
        self._chat.draw(painter, panel(painter, rest))
        self._draw_foot(painter, Rect(room.left, room.bottom - 48, room.width, 48), lobby)

    def _draw_connecting(self, painter: Painter) -> None:
        client, room = self.visit.client, dialog(painter, 560, 224)
        connecting = tr("Connecting to {address}…", address=client.invitation.address)
        title = tr("The battle cannot be joined") if client.has_given_up else connecting
        painter.text(title, room.left, room.top + 12, HEADING, width=room.width)
        words = Rect(room.left, room.top + 36, room.width, 100)
        words.top += 4 + painter.paragraph(self.visit.trouble, words, BODY, BAD)
        if client.problem and not client.has_given_up:
            hosting = self.window.service(Hosting)
            running = tr("The host must have the game or a server running.")
            about = f"{reach_for_a_guest(client.invitation.address)} {running}"
            about = hosting.problem if self.visit.hosts else about
            painter.paragraph(about, words.move_to(height=60), BODY, DIM)
        Button("back", tr("Back"), self.window.pop, ESCAPE).draw(painter, Rect(room.left, room.bottom - 40, 144, 40))

    def _draw_terms(self, painter: Painter, room: Rect, map: SavedMap) -> None:
        field, terms = map.field, self.visit.client.terms
        assert terms
        painter.text(self.visit.battle.heading, room.left, room.top + 10, HEADING, width=room.width)
        frame = Rect(room.left, room.top + 28, room.width, room.height - 76)
        draw_map_preview(painter, frame, map)
        painter.spot(frame, tip=scenario_text(field.scenario.about) or tr(field.briefing))
        painter.text(map_facts(map), room.left, room.bottom - 30, BODY, DIM, width=room.width)
        facts = f"{pace_name(terms.correspondence)} · {tr_plural('{count} round', '{count} rounds', field.rounds)}"
        painter.text(facts, room.left, room.bottom - 8, STRONG, ACCENT, width=room.width)

    def _draw_pace(self, painter: Painter, room: Rect, correspondence: bool) -> None:
        painter.text(pace_name(correspondence), room.left, room.top + 10, HEADING, width=room.width)
        address = self.visit.client.invitation.address
        trust = tr("The server at {address} rolls the dice, so you trust whoever runs it.", address=address)
        words = Rect(room.left, room.top + 32, room.width, room.height - 32)
        words.top += 8 + painter.paragraph(pace_text(correspondence), words.move_to(height=100))
        painter.paragraph(trust, words.move_to(height=48), SMALL, DIM)

    def _draw_side(self, painter: Painter, room: Rect, lobby: Lobby, side: int) -> None:
        client, army, y = self.visit.client, lobby.terms.armies[side], room.top + 10
        role, name = role_name(lobby.terms.field, side), client.presence.names[side]
        side_mark(painter, side, room.left + 8, y)
        title = tr("{name}: {text}", name=role, text=name) if name else role
        taken = painter.text(title, room.left + 24, y, HEADING, width=room.width - 200)
        word, colour = presence_of(self.visit, side)
        painter.text(word, room.left + 32 + taken, y + 2, SMALL, colour)
        if lobby.agreed[side]:
            badge(painter, tr("Agreed"), room.right - painter.width(tr("Agreed").upper(), TINY) - 16, y, GOOD)
        line = Rect(room.left, room.top + 32, room.width, 32)
        change = Button("choose army", tr("Change"), partial(self._pick_army, side))
        width = change.width(painter) + 8 if side == client.side else 0
        painter.text(tr_name(army.name), line.left, line.centery, STRONG, width=line.width - width - 8)
        if side == client.side:
            change.draw(painter, Rect(line.right - width, line.top, width, line.height))
        draw_army_size(painter, line.move(0, 40), army)
        rows = Rect(room.left, line.bottom + 32, room.width, room.bottom - line.bottom - 24)
        pitch = max(22, min(36, rows.height // max(len(each.units) for each in lobby.terms.armies)))
        places = self.form.rows(painter, rows, self._lists[side], len(army.units), pitch)
        draw_army_units(painter, places, army, side, self._map)

    def _draw_foot(self, painter: Painter, rect: Rect, lobby: Lobby) -> None:
        side, tip = self.visit.client.side, tr("The battle waits for you in “Play a friend”.")
        Button("back", tr("Back"), self.window.pop, ESCAPE, tip=tip).draw(painter, rect.move_to(width=144))
        message = Rect(rect.left + 320, rect.top, rect.width - 592, rect.height)
        if problem := self.visit.trouble or self._refusal:
            painter.paragraph(problem, message, BODY, BAD)
            painter.spot(message, tip=problem)
        else:
            painter.text(self._advice(lobby), message.right, message.centery, BODY, TEXT, "right", message.width)
        if side is None:
            return
        call_off = Button("call off", tr("Call it off"), self._ask_to_call_off)
        call_off.draw(painter, Rect(rect.left + 160, rect.top, 144, rect.height))
        agreed = lobby.agreed[side]
        label = tr("Take it back") if agreed else tr("Agree to fight")
        agree = Button("disagree" if agreed else "agree", label, partial(self._agree, not agreed), lit=not agreed)
        agree.draw(painter, Rect(rect.right - 256, rect.top, 256, rect.height))

    def _advice(self, lobby: Lobby) -> str:
        client = self.visit.client
        friend = 1 - (client.side or 0)
        if self.visit.hosts and not (client.presence.connected[friend] or lobby.agreed[friend]):
            return tr("Send your friend the invitation. They can play only while this game is open.")
        if client.side is not None and lobby.agreed[client.side]:
            return tr("The battle begins when the other player agrees too.")
        return tr("The battle begins when both players agree. A change of army takes back both.")
