"""The host's invitations: who can connect, the address that they carry, and the buttons that copy them."""

from functools import partial

import pygame
from pygame import Rect

from game.i18n import tr, translatable
from game.net.addresses import Address, Reach
from game.net.invitations import Invitation
from game.ui.forms.form import Form
from game.ui.forms.layout import dialog
from game.ui.forms.screen import FormScreen
from game.ui.forms.text_field import TextField
from game.ui.menus.network.hosting import Hosting
from game.ui.widgets.buttons import ESCAPE, Button, button_row, caption, columns, radio_buttons
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import BAD, BODY, DIM, HEADING, SMALL, STRONG, TEXT
from game.ui.window import Window

PANEL_HEIGHT = 184
_LONGEST_ADDRESS = 260
_OPEN_TIP = translatable("Other computers can then reach the game's port. Only an invitation lets anyone in.")
_ADDRESS_TIP = translatable(
    "Type the name or address at which your friend reaches this computer, with a port after a colon if it differs."
)
_ADVICE = {
    Reach.THIS_COMPUTER: translatable("To play a friend somewhere else, choose “Other computers”."),
    Reach.HOME_NETWORK: translatable(
        "For a friend on the internet, have your router pass port {port} to this computer, and type its public address."
    ),
    Reach.VIRTUAL_NETWORK: translatable("Your friend can play only while this game is open."),
    Reach.INTERNET: translatable("Your friend can play only while this game is open."),
}


class InvitationPanel:
    """`invitations` are the other seat's and the watchers'. It is part of the `form`."""

    def __init__(self, window: Window, form: Form, invitations: tuple[Invitation, ...]) -> None:
        self._window, self._form, self._invitations = window, form, invitations
        self._hosting = window.service(Hosting)
        self._address = TextField("address", self._hosting.settings.address, self._offer, longest=_LONGEST_ADDRESS)

    def _open_to(self, others: bool) -> None:
        self._hosting.settings.open_to_others = others
        self._window.store.save()
        self._hosting.start()

    def _offer(self, address: str) -> None:
        self._hosting.settings.address = address.strip()

    def _offer_the_next(self, own: list[Address]) -> None:
        now = self._hosting.address
        self._address.show(own[(own.index(now) + 1) % len(own) if now in own else 0].host)
        self._offer(self._address.text)

    def _copy(self, invitation: Invitation, news: str) -> None:
        self._window.store.save()
        try:
            pygame.scrap.put_text(invitation.word)
        except pygame.error:
            news = tr("Another program is using the clipboard. Try again.")
        self._window.notices.tell(news)

    @property
    def _mistyped(self) -> bool:
        settings = self._hosting.settings
        return bool(settings.open_to_others and settings.address) and not self._hosting.chosen_address

    def draw(self, painter: Painter, room: Rect) -> None:
        hosting = self._hosting
        starting, server, address = hosting.starting, hosting.server, hosting.address
        who, where = columns(Rect(room.left, room.top + 20, room.width, 32), 2, 16)
        caption(painter, tr("Who can connect"), who.left, room.top + 6)
        labels = {False: tr("This computer"), True: tr("Other computers")}
        radio_buttons(painter, who, "Open", labels, hosting.settings.open_to_others, self._open_to, tr(_OPEN_TIP))
        if hosting.settings.open_to_others:
            caption(painter, tr("Address to offer"), where.left, room.top + 6)
            self._draw_address(painter, where, server.addresses if server else [])
        words = Rect(room.left, who.bottom + 8, room.width, room.height - 104)
        if starting or not address:
            problem = "" if starting else hosting.problem
            painter.paragraph(problem or tr("Starting the server…"), words, BODY, BAD if problem else DIM)
        elif self._mistyped:
            painter.paragraph(tr("That is not a name or an IP address."), words, BODY, BAD)
        else:
            self._draw_reach(painter, words, address)
        ready = None if starting or self._mistyped else address
        button_row(painter, Rect(room.left, room.bottom - 36, room.width, 36), self._copy_buttons(ready))

    def _draw_address(self, painter: Painter, rect: Rect, own: list[Address]) -> None:
        tip = tr("Offers the next of this computer's own addresses.")
        step = Button("next address", tr("Next"), partial(self._offer_the_next, own) if own else None, tip=tip)
        width = step.width(painter)
        self._address.hint = own[0].host if own else ""
        self._form.field(painter, rect.move_to(width=rect.width - width - 8), self._address, tr(_ADDRESS_TIP))
        step.draw(painter, Rect(rect.right - width, rect.top, width, rect.height))

    def _draw_reach(self, painter: Painter, room: Rect, address: Address) -> None:
        carries = tr("Invitations carry the address {address}.", address=address)
        painter.text(carries, room.left, room.top + 10, STRONG, TEXT, width=room.width)
        painter.text(address.reach_text, room.left, room.top + 30, BODY, TEXT, width=room.width)
        advice = tr(_ADVICE[address.reach], port=address.port)
        painter.paragraph(advice, Rect(room.left, room.top + 42, room.width, 32), SMALL, DIM)

    def _copy_buttons(self, address: Address | None) -> list[Button]:
        seat = tr("Copied. Send it only to your friend: whoever has it plays that side.")
        watch = tr("Copied. Whoever has it can watch and chat.")
        kinds = (
            ("copy invitation", tr("Copy the invitation"), seat, True),
            ("copy for watchers", tr("Copy one for watchers"), watch, False),
        )
        return [
            Button(id, label, partial(self._copy, invitation.at(address), news) if address else None, lit=lit)
            for (id, label, news, lit), invitation in zip(kinds, self._invitations, strict=False)
        ]


class InvitationDialog(FormScreen):
    """The invitations again, during the battle."""

    over = True

    def __init__(self, window: Window, invitations: tuple[Invitation, ...]) -> None:
        super().__init__(window)
        self._panel = InvitationPanel(window, self.form, invitations)

    def draw_form(self, painter: Painter) -> None:
        room = dialog(painter, 672, PANEL_HEIGHT + 96)
        painter.text(tr("Invitations"), room.left, room.top + 16, HEADING)
        Button("close", tr("Close"), self.window.pop, ESCAPE).draw(painter, Rect(room.right - 112, room.top, 112, 32))
        self._panel.draw(painter, Rect(room.left, room.bottom - PANEL_HEIGHT, room.width, PANEL_HEIGHT))
