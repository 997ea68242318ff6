"""The way to host or join a battle, and the list of those in progress. The ones that wait for the player lead."""

import time
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from pygame import Rect

from game.i18n import tr, tr_name
from game.net.client.errands import peek
from game.net.client.joined_battles import JoinedBattle
from game.net.denials import Denied
from game.net.messages import Status
from game.ui.art.emblem import title_picture
from game.ui.background_tasks import wake, wake_after
from game.ui.forms.confirm_dialog import ConfirmDialog
from game.ui.forms.form import Scroll
from game.ui.forms.layout import dialog
from game.ui.forms.screen import FormScreen
from game.ui.graphics.pixels import Colour
from game.ui.menus.network.host_setup import HostScreen
from game.ui.menus.network.hosting import Hosting, forget, joined_battles
from game.ui.menus.network.join_dialog import JoinDialog
from game.ui.menus.network.lobby import open_battle
from game.ui.menus.summaries import progress
from game.ui.widgets.buttons import ESCAPE, Button, badge, caption, columns, selection_box
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BAD, BODY, DIM, GOOD, SMALL, STRONG, TITLE
from game.ui.window import Screen, Window

_REFRESH_SECONDS = 20.0
_PITCH = 64


class ListedBattle(NamedTuple):
    """`status` is the server's last answer, or else `problem` says why there is none. Both are empty at first."""

    battle: JoinedBattle
    status: Status | None = None
    problem: str = ""

    @property
    def rank(self) -> int:
        if not self.status:
            return 1
        return 0 if self.status.your_turn else 2 if self.status.header.result else 1

    @property
    def state(self) -> tuple[str, Colour]:
        """A word or two for what the battle waits for, and its colour."""
        if not (status := self.status):
            return (tr("No answer"), BAD) if self.problem else (tr("Asking…"), DIM)
        if status.header.result:
            return tr("Finished"), GOOD
        if status.side is None:
            return tr("Watching"), DIM
        return (tr("Your turn"), ACCENT) if status.your_turn else (tr("Their turn"), DIM)

    @property
    def about(self) -> str:
        if not (status := self.status):
            return self.problem
        header = status.header
        first, second = (name or tr_name(army) for name, army in zip(header.names, header.armies, strict=True))
        sides = tr("{first} against {second}", first=first, second=second)
        if not status.started:
            return f"{sides} · {tr('Before the battle')}"
        return f"{sides} · {progress(header)} · {header.score[0]} : {header.score[1]}"


class NetworkScreen(FormScreen):
    """It asks each battle's server how it stands: when it comes into view, and now and then while it stays there."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._hosting, self._scroll = window.service(Hosting), Scroll()
        self._listed: dict[bytes, ListedBattle] = {}
        self._asked: dict[bytes, Future[Status] | None] = {}
        self._due = 0.0

    @property
    def battles(self) -> list[ListedBattle]:
        return sorted(self._listed.values(), key=lambda listed: listed.rank)

    def update(self, seconds: float) -> bool:
        if time.monotonic() >= self._due:
            self._refresh()
        for secret, answer in list(self._asked.items()):
            battle = self._listed[secret].battle
            if answer is None and not (battle.to_offer and self._hosting.starting):
                self._asked[secret] = answer = peek(self._hosting.way_in(battle))
                answer.add_done_callback(lambda _: wake())
            elif answer and answer.done():
                del self._asked[secret]
                self._listed[secret] = self._answered(battle, answer)
        wake_after(self._due - time.monotonic())
        return False

    def _refresh(self) -> None:
        self._due, known = time.monotonic() + _REFRESH_SECONDS, self._listed
        battles = {battle.invitation.secret: battle for battle in joined_battles(self.window).all()}
        self._listed = {key: known.get(key, ListedBattle(each))._replace(battle=each) for key, each in battles.items()}
        self._asked = {key: self._asked.get(key) for key in battles}
        if any(battle.to_offer for battle in battles.values()):
            self._hosting.start()

    def _answered(self, battle: JoinedBattle, answer: Future[Status]) -> ListedBattle:
        try:
            return ListedBattle(battle, answer.result())
        except Denied as denied:
            return ListedBattle(battle, problem=(battle.to_offer and self._hosting.problem) or str(denied))

    def _go_to(self, screen: type[Screen]) -> None:
        self._due = 0.0
        self.window.push(screen(self.window))

    def _open(self, battle: JoinedBattle) -> None:
        self._due = 0.0
        open_battle(self.window, battle)

    def _ask_to_remove(self, battle: JoinedBattle) -> None:
        self._due = 0.0
        if battle.to_offer:
            detail = tr("You host it, so you cannot come back, and the game will no longer start its server for it.")
        else:
            detail = tr("The battle stays on its server. To come back, you need its invitation again.")
        answers = [(tr("Remove"), partial(forget, self.window, battle.invitation))]
        self.window.push(ConfirmDialog(self.window, tr("Remove it from the list?"), detail, answers))

    def draw_form(self, painter: Painter) -> None:
        painter.surface.blit(title_picture(painter.surface.size))
        painter.dim_background()
        room = dialog(painter, 960, 640)
        painter.text(tr("Play a friend"), room.left, room.top + 16, TITLE)
        host = Button("host a battle", tr("Host a battle"), partial(self._go_to, HostScreen), lit=True)
        join = Button("join", tr("Join"), partial(self._go_to, JoinDialog), lit=True)
        abouts = (
            tr("This computer keeps the battle, and gives you an invitation to send."),
            tr("Paste an invitation that you have been sent, to play or to watch."),
        )
        cells = columns(Rect(room.left, room.top + 56, room.width, 48), 2, 16)
        for button, about, cell in zip((host, join), abouts, cells, strict=True):
            button.draw(painter, cell)
            painter.text(about, cell.centerx, cell.bottom + 16, SMALL, DIM, "centre", cell.width)
        caption(painter, tr("Battles in progress"), room.left, room.top + 160)
        self._draw_list(painter, Rect(room.left, room.top + 176, room.width, room.height - 224))
        Button("back", tr("Back"), self.window.pop, ESCAPE).draw(painter, Rect(room.left, room.bottom - 40, 144, 40))
        if address := self._hosting.address:
            serving = tr("The battles that you host can be played until you quit the game.")
            painter.text(f"{serving} {address.reach_text}", room.right, room.bottom - 20, SMALL, DIM, "right", 728)

    def _draw_list(self, painter: Painter, rect: Rect) -> None:
        if not (battles := self.battles):
            painter.box(place := rect.move_to(height=_PITCH), BACKGROUND, radius=6)
            painter.text(tr("None yet."), *place.center, BODY, DIM, "centre")
        for index, row in self.form.rows(painter, rect, self._scroll, len(battles), _PITCH):
            listed, battle = battles[index], battles[index].battle
            over = painter.spot(row, f"Battle {index + 1}", partial(self._open, battle), listed.problem)
            selection_box(painter, row, listed.rank == 0, over)
            word, colour = listed.state
            badge(painter, word, row.left + 16, row.centery, colour)
            left, width = row.left + 136, row.width - 264
            taken = painter.text(battle.heading, left, row.top + 19, STRONG, width=width - 224)
            address = battle.invitation.address
            where = tr("You host it.") if battle.to_offer else tr("On {address}", address=address)
            painter.text(where, left + taken + 12, row.top + 20, SMALL, DIM, width=width - taken - 12)
            painter.text(listed.about, left, row.top + 41, BODY, DIM, width=width)
            remove = Button(f"Remove {index + 1}", tr("Remove"), partial(self._ask_to_remove, battle))
            remove.draw(painter, Rect(row.right - 112, row.centery - 16, 96, 32))
