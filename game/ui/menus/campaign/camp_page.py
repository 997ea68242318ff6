"""The page where supplies are spent, and where a warband is hired."""

from functools import partial

from pygame import Rect

from game.campaign import camp
from game.campaign.camp import Offer
from game.campaign.fielding import fighting_profile
from game.campaign.progress import Stage
from game.campaign.roster import RosterUnit
from game.campaign.text.offers import offer_text
from game.files.armies.wargear import equipped
from game.i18n import tr, tr_name
from game.model.profiles import Profile
from game.text.quantities import points_text
from game.ui.forms.confirm_dialog import ConfirmDialog
from game.ui.forms.form import Form, Scroll
from game.ui.forms.layout import panel
from game.ui.menus.builder.profile_card import draw_profile
from game.ui.menus.builder.wargear_text import option_tip
from game.ui.menus.campaign.parts import CARD, ROW, draw_lines, draw_member, draw_portrait, titled, typical_soldier
from game.ui.menus.campaign.window_campaign import WindowCampaign
from game.ui.widgets.buttons import Button, columns
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BODY, DIM, FAINT, PANEL, RAISED, SMALL, STRONG, mixed
from game.ui.window import Window


class CampPage:
    def __init__(self, window: Window, campaign: WindowCampaign, form: Form) -> None:
        self._window, self._campaign, self._form = window, campaign, form
        self._chosen: int | None = None
        self._units, self._wares, self._recruits = Scroll(), Scroll(), Scroll()
        # The card stays when the pointer leaves a row, so that its own tips can be reached.
        self._pointed: Profile | None = None

    @property
    def _unit(self) -> RosterUnit | None:
        return min(self._campaign.roster.units, key=lambda unit: unit.id != self._chosen, default=None)

    def _choose(self, id: int) -> None:
        self._chosen, self._pointed, self._wares = id, None, Scroll()

    def _buy(self, offer: Offer) -> None:
        self._campaign.buy(offer)
        if offer.unit is None and (units := self._campaign.roster.units):
            self._choose(units[-1].id)
            self._units.show(len(units) - 1)

    def _dismiss(self, unit: RosterUnit) -> None:
        dismiss = partial(self._campaign.dismiss, unit.id)
        if self._campaign.stage is Stage.MUSTER:
            dismiss()
            return
        question, detail = (
            tr("Send {name} away?", name=tr_name(unit.title)),
            tr("It leaves the roster for good, and nothing is paid back."),
        )
        self._window.push(ConfirmDialog(self._window, question, detail, [(tr("Send away"), dismiss)]))

    def draw(self, painter: Painter, room: Rect) -> None:
        roster, unit = self._campaign.roster, self._unit
        own, wares, recruits = (
            panel(painter, each) for each in columns(room.move_to(height=room.height - CARD - 12), 3, 12)
        )
        self._draw_units(painter, own)
        if unit:
            self._draw_wares(painter, wares, unit)
        else:
            painter.text(
                tr("Its wargear will be offered here."), wares.centerx, wares.centery + 16, BODY, DIM, "centre"
            )
        self._draw_offers(painter, titled(painter, recruits, tr("Recruits")), camp.recruits(roster), self._recruits)
        card = panel(painter, room.move_to(height=CARD, bottom=room.bottom))
        shown = self._pointed or (fighting_profile(unit, typical_soldier(unit, leader=True)) if unit else None)
        if shown:
            draw_profile(painter, card, shown, roster.faction.army)
        else:
            painter.text(tr("Point at a recruit to see its profile."), *card.center, BODY, DIM, "centre")

    def _draw_units(self, painter: Painter, room: Rect) -> None:
        roster, rows = self._campaign.roster, titled(painter, room, tr("Your units"))
        painter.text(points_text(roster.points), room.right, room.top + 6, SMALL, DIM, "right")
        if not roster.units:
            painter.text(tr("Hire your first recruit."), *rows.center, BODY, DIM, "centre")
        for index, place in self._form.rows(painter, rows, self._units, len(roster.units), ROW):
            unit = roster.units[index]
            draw_member(painter, place, roster, unit, unit is self._unit, partial(self._choose, unit.id))

    def _draw_wares(self, painter: Painter, room: Rect, unit: RosterUnit) -> None:
        campaign = self._campaign
        rows, offers = titled(painter, room, tr("For the chosen unit")), camp.offers_for(campaign.roster, unit)
        spare = campaign.stage is Stage.MUSTER or len(campaign.roster.units) > 1
        dismiss = Button("send away", tr("Send away"), partial(self._dismiss, unit) if spare else None)
        dismiss.draw(painter, Rect(room.right - 104, room.top - 7, 104, 26))
        if not offers:
            painter.text(tr("It needs nothing."), *rows.center, BODY, DIM, "centre")
        self._draw_offers(painter, rows, offers, self._wares)

    def _draw_offers(self, painter: Painter, rect: Rect, offers: list[Offer], scroll: Scroll) -> None:
        roster = self._campaign.roster
        for index, place in self._form.rows(painter, rect, scroll, len(offers), ROW):
            offer, why = offers[index], camp.why_cannot_buy(roster, offers[index])
            soldier, option = offer.soldier, offer.option
            profile = equipped(soldier.profile, (*soldier.wargear, option)) if option else soldier.armed
            if painter.spot(place, tip=option_tip(option, (soldier.profile,)) if option else ""):
                self._pointed = profile
            painter.box(place, mixed(PANEL, RAISED, 0.5))
            room, button = draw_portrait(painter, place, profile, roster), Rect(place.right - 68, place.top + 8, 60, 28)
            painter.text(str(offer.price), button.left - 10, place.centery, STRONG, FAINT if why else ACCENT, "right")
            draw_lines(painter, room.move_to(width=room.width - 100), *offer_text(roster, offer))
            id = f"Hire {soldier.profile.key}" if offer.unit is None else f"Buy {offer.ware} {index + 1}"
            words = tr("Hire") if offer.unit is None else tr("Buy")
            Button(id, words, None if why else partial(self._buy, offer), tip=why).draw(painter, button)
