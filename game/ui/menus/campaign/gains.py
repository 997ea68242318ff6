"""The dialog in which a unit or a character that has reached a level picks one of its three gains."""

from functools import partial

from pygame import Rect

from game.campaign import quartermaster
from game.campaign.fielding import fighting_profile
from game.campaign.roster import RosterUnit, Soldier
from game.campaign.text.careers import level_text
from game.files.armies.wargear import Option
from game.i18n import tr, tr_name
from game.text.descriptions.powers import power_text
from game.ui.forms.layout import dialog
from game.ui.menus.builder.profile_card import draw_profile
from game.ui.menus.builder.wargear_text import effect_text
from game.ui.menus.campaign.parts import draw_buttons, typical_soldier
from game.ui.menus.campaign.window_campaign import WindowCampaign
from game.ui.tooltips import definition
from game.ui.widgets.buttons import ESCAPE, Button, caption, columns, digit_key, selection_box
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BODY, DIM, HEADING, TITLE
from game.ui.window import Screen, Window


def gain_tip(gain: Option) -> str:
    """What a gain does."""
    terms = [*(stat for stat, _ in gain.stats), *gain.grants]
    return " ".join([*map(definition, terms), *map(power_text, gain.powers)])


class GainDialog(Screen):
    """Takes each who has a gain to pick in turn, beginning with the one whose id is `first`."""

    over = True

    def __init__(self, window: Window, campaign: WindowCampaign, first: int | None = None) -> None:
        super().__init__(window)
        self._campaign, self._first = campaign, first

    @property
    def veteran(self) -> RosterUnit | Soldier | None:
        waiting = [each for each in self._campaign.roster.veterans() if each.career.offer]
        return min(waiting, key=lambda each: each.id != self._first, default=None)

    def _pick(self, id: int, gain: Option) -> None:
        self._campaign.pick_gain(id, gain)
        if not self.veteran:
            self.window.pop()

    def _pick_all(self) -> None:
        self._campaign.change_roster(quartermaster.with_gains_picked(self._campaign.roster))
        self.window.pop()

    def draw(self, painter: Painter) -> None:
        veteran, roster, room = self.veteran, self._campaign.roster, dialog(painter, 1008, 520)
        assert veteran
        heading = tr("{name}: {level}", name=tr_name(veteran.name), level=level_text(len(veteran.career.gains) + 1))
        painter.text(heading, room.left, room.top + 16, TITLE, width=room.width)
        painter.text(tr("Pick one gain. It lasts, and costs no points."), room.left, room.top + 48, BODY, DIM)
        profile = fighting_profile(roster.unit_of(veteran.id), typical_soldier(veteran))
        draw_profile(painter, Rect(room.left, room.top + 80, room.width, 112), profile, roster.faction.army)
        offer = veteran.career.offer
        for number, place in enumerate(columns(Rect(room.left, room.top + 216, room.width, 192), len(offer), 16), 1):
            gain, key, inside = offer[number - 1], digit_key(number), place.inflate(-32, -32)
            over = painter.spot(
                place, f"Gain {number}", partial(self._pick, veteran.id, gain), keys=key.scancodes if key else ()
            )
            selection_box(painter, place, over, over)
            kind = tr("A stat") if gain.stats else tr("A special rule") if gain.grants else tr("A power")
            caption(painter, kind, inside.left, inside.top + 4)
            name = tr_name(gain.powers[0].name) if gain.powers else effect_text(gain)
            painter.text(name, inside.left, inside.top + 28, HEADING, ACCENT, width=inside.width)
            painter.paragraph(gain_tip(gain), Rect(inside.left, inside.top + 48, inside.width, inside.height - 40))
        later = Button("back", tr("Later"), self.window.pop, ESCAPE)
        pick = Button("choose for me", tr("Choose for me"), self._pick_all, tip=tr("Picks every gain that is waiting."))
        draw_buttons(painter, Rect(room.left, room.bottom - 40, room.width, 40), later, [pick])
