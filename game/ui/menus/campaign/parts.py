"""What the campaign's screens share: their frame, a unit's row, a bar of experience and text that scrolls."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.campaign.roster import LEVELS, Outcome, Roster, RosterUnit, Soldier
from game.campaign.text.careers import level_text, strength_text
from game.campaign.text.summaries import supplies_text
from game.i18n import tr, tr_name
from game.model.profiles import Profile, rank_and_file
from game.players import registry
from game.ui.art.icons import icon
from game.ui.art.models.sprites import portrait
from game.ui.forms.form import Form, Scroll
from game.ui.forms.layout import page
from game.ui.forms.screen import FormScreen
from game.ui.graphics.pixels import Colour
from game.ui.menus.campaign.window_campaign import WindowCampaign
from game.ui.widgets.buttons import Button, badge, caption, selection_box
from game.ui.widgets.painter import Action, Painter
from game.ui.widgets.theme import (
    ACCENT,
    BACKGROUND,
    BAD,
    BODY,
    DIM,
    FAINT,
    GOOD,
    HEADING,
    SMALL,
    STRONG,
    TEXT,
    TITLE,
    TextStyle,
    wrapped,
)
from game.ui.window import Window

# The heights of a row in a list, and of the panel that holds a profile's card.
ROW, CARD = 52, 144
OUTCOME_COLOURS = {Outcome.WON: GOOD, Outcome.DRAWN: BAD, Outcome.LOST: BAD, Outcome.CONCEDED: BAD}


class CampaignFrame(FormScreen):
    """A whole-window screen of a campaign, with a heading and the supplies above, and buttons below."""

    def __init__(self, window: Window, campaign: WindowCampaign) -> None:
        super().__init__(window)
        self.campaign = campaign

    def may_close(self) -> bool:
        return self.campaign.may_quit()

    def topic(self) -> str:
        return "campaign"

    def draw_form(self, painter: Painter) -> None:
        painter.surface.fill(BACKGROUND)
        room = page(painter)
        supplies = supplies_text(self.campaign.roster.supplies)
        taken = painter.text(supplies, room.right, room.top + 20, HEADING, ACCENT, "right")
        self.draw_heading(painter, Rect(room.left, room.top, room.width - max(taken, 120) - 24, 40))
        self.draw_body(painter, Rect(room.left, room.top + 52, room.width, room.height - 112))
        self.draw_footer(painter, Rect(room.left, room.bottom - 48, room.width, 48))

    def draw_heading(self, painter: Painter, rect: Rect) -> None:
        painter.text(self.heading(), rect.left, rect.centery, TITLE, width=rect.width)

    def heading(self) -> str:
        return tr_name(self.campaign.campaign.title)

    @abstractmethod
    def draw_body(self, painter: Painter, room: Rect) -> None: ...

    @abstractmethod
    def draw_footer(self, painter: Painter, rect: Rect) -> None: ...


def draw_buttons(painter: Painter, rect: Rect, back: Button | None, onward: Sequence[Button]) -> int:
    """Draws a button at the left and others at the right. Returns the x at which those begin."""
    if back:
        back.draw(painter, rect.move_to(width=max(144, back.width(painter))))
    left = rect.right + 12
    for button in reversed(onward):
        width = min(max(168, button.width(painter) + 16), 320)
        button.draw(painter, Rect(left := left - width - 12, rect.top, width, rect.height))
    return left


def split(rect: Rect, width: int) -> tuple[Rect, Rect]:
    """A column of this width and the rest, with a gap between them. A negative width is that of the right column."""
    left = width if width > 0 else rect.width + width - 16
    return rect.move_to(width=left), Rect(rect.left + left + 16, rect.top, rect.width - left - 16, rect.height)


def titled(painter: Painter, room: Rect, title: str) -> Rect:
    """Draws a caption at the top of a panel's room, and returns the room for rows below it."""
    caption(painter, title, room.left, room.top + 6)
    return Rect(room.left, room.top + 24, room.width, room.height - 16)


def typical_soldier(member: RosterUnit | Soldier, leader: bool = False) -> Soldier:
    """The soldier whose picture and card stand for a unit: its commonest, or with `leader` any character in it."""
    if isinstance(member, Soldier):
        return member
    among = (member.characters[:1] if leader else []) or member.ranks or member.characters
    commonest = rank_and_file(soldier.armed for soldier in among)
    return next(soldier for soldier in among if soldier.armed == commonest)


def draw_portrait(painter: Painter, rect: Rect, profile: Profile, roster: Roster) -> Rect:
    """Draws a portrait at the left of a row, and returns the room for words beside it."""
    picture = portrait(profile, roster.faction.army, 0, round(38 * painter.scale))
    painter.image(picture, rect.left + 24, rect.centery)
    return Rect(rect.left + 52, rect.top, rect.width - 64, rect.height)


def draw_lines(painter: Painter, room: Rect, first: str, second: str, colour: Colour = TEXT) -> tuple[int, int]:
    """Draws a row's name with a dim line or two under it. Returns the point at which the name ends."""
    line, *rest = wrapped(second, SMALL, painter.scale, room.width) or [""]
    y = room.centery - (13 if rest else 9 if second else 0)
    painter.text(line, room.left, y + (15 if rest else 18), SMALL, DIM, width=room.width)
    painter.text(" ".join(rest), room.left, y + 27, SMALL, DIM, width=room.width)
    return room.left + painter.text(first, room.left, y, STRONG, colour, width=room.width), y


def draw_member(
    painter: Painter,
    rect: Rect,
    roster: Roster,
    member: RosterUnit | Soldier,
    chosen: bool,
    choose: Action | None,
    at_rest: bool = False,
) -> None:
    """Draws the row of a unit or a character: who, how seasoned and, unless the campaign is `at_rest`, what ails it."""
    soldiers = member.soldiers if isinstance(member, RosterUnit) else (member,)
    selection_box(painter, rect, chosen, painter.spot(rect, f"Member {member.id}", choose) and bool(choose))
    room = draw_portrait(painter, rect, typical_soldier(member, leader=not at_rest).armed, roster)
    level = member.level if isinstance(member, RosterUnit) else member.career.level
    if member.points and not at_rest:
        painter.text(str(member.points), room.right, room.centery - 9, STRONG, ACCENT, "right")
    if not at_rest and (trouble := _trouble(member)):
        width = painter.width(trouble[0].upper(), SMALL) + 16
        room.width -= (
            room.right - badge(painter, trouble[0], room.right - width, room.centery + 10, trouble[1]).left + 8
        )
    else:
        seasoned = level_text(level) if level else ""
        room.width -= max(32, painter.text(seasoned, room.right, room.centery + 9, SMALL, DIM, "right")) + 8
    about = strength_text(member) if isinstance(member, RosterUnit) else tr_name(member.armed.name)
    end, y = draw_lines(painter, room, tr_name(member.title), about, TEXT if choose or at_rest else FAINT)
    if any(soldier.id == roster.general for soldier in soldiers):
        painter.image(icon("general", round(14 * painter.scale), ACCENT), end + 12, y)


def _trouble(member: RosterUnit | Soldier) -> tuple[str, Colour] | None:
    soldiers = member.soldiers if isinstance(member, RosterUnit) else (member,)
    if any(soldier.wrecked for soldier in soldiers):
        return tr("Wreck"), BAD
    if all(soldier.laid_up for soldier in soldiers):
        return tr("Laid up"), BAD
    return (tr("New level"), GOOD) if member.career.offer or any(each.career.offer for each in soldiers) else None


def stepped_level(level: str, by: int) -> str:
    """The computer's next or previous level."""
    levels = registry.LEVELS
    return levels[((levels.index(level) if level in levels else 0) + by) % len(levels)]


def draw_bar(painter: Painter, rect: Rect, share: float, colour: Colour) -> None:
    if share > 0:
        painter.box(rect.move_to(width=max(rect.height, round(rect.width * min(share, 1)))), colour, radius=3)


def draw_experience(painter: Painter, rect: Rect, experience: int, earned: int = 0) -> None:
    """Draws a bar up to the last level, with a notch at each other. What was just `earned` is green."""
    painter.box(rect, BACKGROUND, radius=3)
    draw_bar(painter, rect, experience / LEVELS[-1], GOOD)
    draw_bar(painter, rect, (experience - earned) / LEVELS[-1], ACCENT)
    for needed in LEVELS[:-1]:
        painter.fill(Rect(rect.left + rect.width * needed // LEVELS[-1] - 1, rect.top - 2, 2, rect.height + 4), FAINT)


class Passage(NamedTuple):
    """A paragraph. A blank line goes before one that begins a `section`."""

    text: str
    style: TextStyle = BODY
    colour: Colour = TEXT
    section: bool = False


def draw_passages(painter: Painter, room: Rect, form: Form, scroll: Scroll, passages: Sequence[Passage]) -> int:
    """Draws paragraphs, with a scroll bar if they are too long. Returns the height that they took."""
    lines: list[Passage] = []
    for passage in (passage for passage in passages if passage.text):
        lines += [Passage("")] if passage.section and lines else []
        lines += [
            passage._replace(text=line) for line in wrapped(passage.text, passage.style, painter.scale, room.width - 16)
        ]
    for index, place in form.rows(painter, room, scroll, len(lines), BODY.leading):
        painter.text(lines[index].text, place.left, place.top + 10, lines[index].style, lines[index].colour)
    return min(room.height, len(lines) * BODY.leading)
