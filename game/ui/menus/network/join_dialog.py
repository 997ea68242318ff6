"""The dialog into which an invitation is pasted."""

from contextlib import suppress
from functools import partial

import pygame
from pygame import Event, Rect

from game.i18n import tr
from game.net.invitations import Access, BadInvitation, Invitation, read_invitation
from game.ui.forms.layout import dialog
from game.ui.forms.name_dialog import answers_a_dialog
from game.ui.forms.screen import FormScreen
from game.ui.forms.text_field import TextField
from game.ui.menus.network.host_setup import name_field
from game.ui.menus.network.lobby import join_battle, reach_for_a_guest
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, button_row, caption
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BAD, BODY, DIM, GOOD, HEADING
from game.ui.window import Window

_LONGEST_PASTE = 2000


class JoinDialog(FormScreen):
    """It says where the invitation leads, and connects only when the player says so."""

    over = True

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._name = name_field(window)
        hint = tr("Paste the invitation here")
        self._pasted = self.form.focus = TextField("invitation", "", self._read, hint, _LONGEST_PASTE)
        self._invitation: Invitation | None = None
        self.problem = ""

    def intercept(self, event: Event) -> bool:
        return not answers_a_dialog(event) and super().intercept(event)

    def _read(self, text: str) -> None:
        self._invitation, self.problem = None, ""
        try:
            self._invitation = read_invitation(text) if text.strip() else None
        except BadInvitation as problem:
            self.problem = str(problem)

    def _paste(self) -> None:
        self._pasted.select_all()
        # Windows refuses the clipboard while another program has it open.
        with suppress(pygame.error):
            self._pasted.insert(pygame.scrap.get_text().strip())

    def _join(self, invitation: Invitation) -> None:
        self.window.store.save()
        self.window.pop()
        join_battle(self.window, invitation)

    def draw_form(self, painter: Painter) -> None:
        room, invitation = dialog(painter, 624, 320), self._invitation
        painter.text(tr("Join a battle"), room.left, room.top + 12, HEADING)
        caption(painter, tr("Invitation"), room.left, room.top + 48)
        self.form.field(painter, Rect(room.left, room.top + 60, room.width - 104, 36), self._pasted)
        Button("paste", tr("Paste"), self._paste).draw(painter, Rect(room.right - 96, room.top + 60, 96, 36))
        words = Rect(room.left, room.top + 104, room.width, 40)
        if invitation:
            seat = tr("This is a seat at a battle on {address}.", address=invitation.address)
            watch = tr("This is for watching a battle on {address}.", address=invitation.address)
            about = watch if invitation.access is Access.WATCH else seat
            painter.paragraph(f"{about}\n{reach_for_a_guest(invitation.address)}", words, BODY, GOOD)
        else:
            advice = tr("Ask the host to copy it for you. It is one long word.")
            painter.paragraph(self.problem or advice, words, BODY, BAD if self.problem else DIM)
        caption(painter, tr("Your name"), room.left, room.top + 164)
        self.form.field(painter, Rect(room.left, room.top + 176, room.width // 2 - 4, 36), self._name)
        buttons = (
            Button("cancel", tr("Cancel"), self.window.pop, ESCAPE),
            Button("join the battle", tr("Join"), partial(self._join, invitation) if invitation else None, ENTER, True),
        )
        button_row(painter, Rect(room.left, room.bottom - 40, room.width, 40), buttons)
