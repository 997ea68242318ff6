"""What floats over the table: the pointer's card, a prompt, and the banner of a new turn."""

from collections.abc import Sequence

from pygame import Rect

from game.geometry.shapes.points import Path, Point
from game.model.battle import Battle
from game.model.battlefield import Terrain
from game.model.events import BattleEnded, Event, TurnBegan
from game.rules.missions.victory import FIRST_SCORING_ROUND, OBJECTIVE_RANGE, side_ahead
from game.text.quantities import metres_text
from game.text.terrain import objective_names, terrain_name, terrain_rule
from game.text.units import side_name
from game.ui.animation.clips import eased
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.table.camera import Camera
from game.ui.table.canvas import TableCanvas
from game.ui.tools.tool import Prompt, Tool
from game.ui.widgets.buttons import button_row
from game.ui.widgets.cards import Rows, Spacer, TextRow, ValueRow, card, draw_rows, heading, height_of, remark
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BACKGROUND, BODY, DIM, PANEL, SMALL, STRONG, TEXT, TITLE

_CORNERS = ("midbottom", "midtop", "bottomright", "bottomleft", "topright", "topleft", "midleft", "midright")


def _anywhere(rect: Rect, room: Rect) -> list[Rect]:
    """For when every corner hides something, as in a small window. The lowest come first."""
    across, down = room.width - rect.width, room.height - rect.height
    return [
        rect.move_to(left=room.left + across * x // 8, top=room.top + down * y // 6)
        for y in range(6, -1, -1)
        for x in range(9)
    ]


def _clearest(
    choices: Sequence[Rect],
    camera: Camera,
    battle: Battle,
    points: Sequence[Point],
    lines: Sequence[Path] = (),
    written: Sequence[Rect] = (),
) -> Rect:
    """The first that hides the fewest of the points, and then the fewest units and lines."""
    ends = [(camera.pixel(line[0]), camera.pixel(line[-1])) for line in lines]
    reach, tag = 20 * camera.zoom, 20 * camera.scale
    marks = [Rect(camera.pixel(point), (0, 0)).inflate(reach, reach) for point in points]
    boxes = (unit.bases.box for unit in battle.standing())
    units = [
        Rect(camera.pixel((left, top)), ((right - left) * camera.zoom, (bottom - top) * camera.zoom)).inflate(
            tag, 2 * tag
        )
        for left, top, right, bottom in boxes
    ]

    def hidden(rect: Rect) -> tuple[int, int]:
        crossed = sum(bool(rect.clipline(*line)) for line in ends)
        return len(rect.collidelistall([*marks, *written])), len(rect.collidelistall(units)) + crossed

    return min(choices, key=hidden)


def draw_hover_card(painter: Painter, canvas: TableCanvas, battle: Battle, rows: Rows, tool: Tool) -> None:
    camera = canvas.camera
    picture, pointer = card(rows, 336, painter.scale), painter.pointer
    choices = [
        picture.get_rect(
            center=(pointer[0] + x * (picture.width / 2 + gap), pointer[1] + y * (picture.height / 2 + gap / 2))
        ).clamp(camera.view.inflate(-8, -8))
        for gap in (24 * painter.scale, 72 * painter.scale, 160 * painter.scale)
        for x, y in ((1, 1), (-1, 1), (1, -1), (-1, -1), (1, 0), (-1, 0), (0, 1), (0, -1))
    ]
    painter.surface.blit(
        picture, _clearest(choices, camera, battle, [camera.point(pointer), *tool.shown], tool.lines, canvas.labels)
    )


def draw_summary(painter: Painter, camera: Camera, battle: Battle, rows: Rows, tray: Rect) -> None:
    """It takes no click, and goes where it hides the least."""
    picture, room = card(rows, 288, painter.scale), camera.view.inflate(-16 * painter.scale, -16 * painter.scale)
    choices = [picture.get_rect(**{corner: getattr(room, corner)}) for corner in reversed(_CORNERS)]
    choices += _anywhere(picture.get_rect(), room)
    painter.surface.blit(picture, _clearest(choices, camera, battle, (), written=[tray]))


def draw_prompt(painter: Painter, camera: Camera, table: Rect, battle: Battle, prompt: Prompt, tray: Rect) -> None:
    """It keeps off the tray's place even when the dice have gone, so that its buttons stay where they are."""
    width, answers = prompt.width, prompt.answers
    fit = sum(answer.width(painter) + 8 for answer in answers) <= width - 24
    lines = [answers] if fit else [(answer,) for answer in answers]
    rect = Rect(0, 0, width, 56 + height_of(prompt.rows, painter.scale, width - 32) + 40 * len(lines) + 8)
    room = table.inflate(-32, -32)
    choices = [rect.move_to(**{corner: getattr(room, corner)}) for corner in _CORNERS] + _anywhere(rect, room)
    pixels = [painter.pixels(choice) for choice in choices]
    if prompt.about:
        clear = [each for each in pixels if not each.colliderect(tray)] or pixels
        rect = choices[pixels.index(_clearest(clear, camera, battle, prompt.about))]
    else:
        rect.center = room.center
    colour = SIDE_COLOURS[prompt.side]
    painter.box(rect, PANEL, colour, 8)
    painter.spot(rect)
    painter.box(Rect(rect.left + 4, rect.top + 4, width - 8, 28), colour, radius=5)
    name = side_name(battle, prompt.side)
    taken = painter.text(f"{name} decides", rect.left + 16, rect.top + 18, STRONG, BACKGROUND, width=width - 32)
    during = f"in the turn of {side_name(battle, battle.side)}"
    if battle.round and prompt.side != battle.side and taken + painter.width(during, SMALL) + 48 <= width:
        painter.text(during, rect.right - 16, rect.top + 18, SMALL, BACKGROUND, "right")
    draw_rows(painter, prompt.rows, rect.left + 16, rect.top + 42, width - 32)
    for index, line in enumerate(lines):
        button_row(painter, Rect(rect.left + 16, rect.bottom - 8 - 40 * (len(lines) - index), width - 32, 32), line)


def draw_banner(painter: Painter, table: Rect, battle: Battle, event: Event, share: float) -> None:
    if isinstance(event, TurnBegan):
        title, colour = side_name(battle, event.side), SIDE_COLOURS[event.side]
        words = f"Round {event.round} of {battle.field.rounds}"
    elif isinstance(event, BattleEnded):
        title, words, colour = "The battle is over", battle.field.title, ACCENT
    else:
        return
    band = Rect(table.left, table.centery, table.width, 0).inflate(0, 88 * eased(6 * min(share, 1 - share)))
    painter.fill(band.inflate(0, 4), colour)
    painter.fill(band, PANEL)
    painter.surface.set_clip(painter.pixels(band))
    painter.text(title, band.centerx, band.centery - 10, TITLE, TEXT, "centre", band.width)
    painter.text(words, band.centerx, band.centery + 22, BODY, DIM, "centre", band.width)
    painter.surface.set_clip(None)


def objective_rows(battle: Battle, index: int, counts: tuple[int, int]) -> Rows:
    holder = side_ahead(*counts)
    rule = (
        f"From round {FIRST_SCORING_ROUND}, as each round ends, it gives a point to the side with more models "
        f"within {metres_text(OBJECTIVE_RANGE)}."
    )
    return (
        heading(objective_names(battle.field)[index]),
        remark("Nobody holds it." if holder is None else f"{side_name(battle, holder)} holds it.", TEXT),
        *(ValueRow(side_name(battle, side), str(counts[side])) for side in (0, 1)),
        remark(rule),
    )


def terrain_rows(pieces: Sequence[Terrain]) -> Rows:
    words = dict.fromkeys((terrain_name(piece), terrain_rule(piece)) for piece in pieces)
    return tuple(
        row
        for name, rule in words
        for row in (Spacer(), TextRow(name, SMALL._replace(bold=True), ACCENT), remark(rule, TEXT))
    )[1:]
