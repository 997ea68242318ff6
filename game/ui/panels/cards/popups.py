"""Draws what floats over the table: the pointer's card, the turn's summary and a new turn's banner."""

from pygame import Rect

from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.events import BattleEnded, Event, TurnBegan
from game.text.descriptions.units import side_name
from game.ui.animation.clips import eased
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.panels.cards.card_placement import clearest_place, grid_places
from game.ui.table.camera import Camera
from game.ui.table.canvas import TableCanvas
from game.ui.tools.tool import Tool
from game.ui.widgets.cards import Rows, card
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BODY, DIM, PANEL, TEXT, TITLE

_CORNERS = ("midbottom", "midtop", "bottomright", "bottomleft", "topright", "topleft", "midleft", "midright")


def draw_hover_card(painter: Painter, canvas: TableCanvas, battle: Battle, rows: Rows, tool: Tool) -> None:
    """Draws the card near the pointer, where it hides the least of the tool's preview."""
    camera = canvas.camera
    picture, pointer = card(rows, 336, painter.scale), painter.pointer
    if picture.height > (room := camera.view.height - 8):
        # In twentieths, so that few sizes of each font are needed.
        picture = card(rows, 336, painter.scale * (20 * room // picture.height) / 20)
    choices = [
        picture.get_rect(
            center=(pointer[0] + x * (picture.width / 2 + gap), pointer[1] + y * (picture.height / 2 + gap / 2))
        ).clamp(camera.view.inflate(-8, -8))
        for gap in (24 * painter.scale, 72 * painter.scale, 160 * painter.scale)
        for x, y in ((1, 1), (-1, 1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1))
    ]
    painter.surface.blit(
        picture,
        clearest_place(
            choices, camera, battle, [camera.point(pointer), *tool.preview_points], tool.lines, canvas.labels
        ),
    )


def draw_summary(painter: Painter, camera: Camera, battle: Battle, rows: Rows, tray: Rect) -> None:
    """Draws the summary of the last turn where it hides the least. Clicks pass through it."""
    picture, room = card(rows, 288, painter.scale), camera.view.inflate(-16 * painter.scale, -16 * painter.scale)
    choices = [picture.get_rect(**{corner: getattr(room, corner)}) for corner in reversed(_CORNERS)]
    choices += grid_places(picture.get_rect(), room)
    painter.surface.blit(picture, clearest_place(choices, camera, battle, (), written=[tray]))


def draw_banner(painter: Painter, table: Rect, battle: Battle, event: Event, share: float) -> None:
    """Draws the band that announces a new turn or the battle's end. `share` is how much of its time has passed."""
    if isinstance(event, TurnBegan):
        title, colour = side_name(battle, event.side), SIDE_COLOURS[event.side]
        words = tr("Round {round} of {rounds}", round=event.round, rounds=battle.field.rounds)
    elif isinstance(event, BattleEnded):
        title, words, colour = tr("The battle is over"), tr_name(battle.field.title), ACCENT
    else:
        return
    band = Rect(table.left, table.centery, table.width, 0).inflate(0, 88 * eased(6 * min(share, 1 - share)))
    painter.fill(band.inflate(0, 4), colour)
    painter.fill(band, PANEL)
    painter.surface.set_clip(painter.pixels(band))
    painter.text(title, band.centerx, band.centery - 10, TITLE, TEXT, "centre", band.width)
    painter.text(words, band.centerx, band.centery + 22, BODY, DIM, "centre", band.width)
    painter.surface.set_clip(None)
