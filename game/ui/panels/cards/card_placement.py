"""Chooses where a card goes on the table, so that it hides as little as it can."""

from collections.abc import Sequence

from pygame import Rect

from game.geometry.shapes.points import Path, Point
from game.model.battle import Battle
from game.ui.table.camera import Camera


def grid_places(rect: Rect, room: Rect) -> list[Rect]:
    """Places for a card all over the room, lowest first, for when every corner hides something."""
    across, down = room.width - rect.width, room.height - rect.height
    return [
        rect.move_to(left=room.left + across * x // 8, top=room.top + down * y // 6)
        for y in range(6, -1, -1)
        for x in range(9)
    ]


def clearest_place(
    choices: Sequence[Rect],
    camera: Camera,
    battle: Battle,
    points: Sequence[Point],
    lines: Sequence[Path] = (),
    written: Sequence[Rect] = (),
) -> Rect:
    """The first choice that hides the fewest `points` and `written` rectangles, and then the fewest units and lines."""
    ends = [(camera.pixel(line[0]), camera.pixel(line[-1])) for line in lines]
    reach, label_margin = 20 * camera.zoom, 20 * camera.scale
    marks = [Rect(camera.pixel(point), (0, 0)).inflate(reach, reach) for point in points]
    boxes = (unit.bases.box for unit in battle.standing())
    units = [
        Rect(camera.pixel((left, top)), ((right - left) * camera.zoom, (bottom - top) * camera.zoom)).inflate(
            label_margin, 2 * label_margin
        )
        for left, top, right, bottom in boxes
    ]

    def hidden(rect: Rect) -> tuple[int, int]:
        crossed = sum(bool(rect.clipline(*line)) for line in ends)
        return len(rect.collidelistall([*marks, *written])), len(rect.collidelistall(units)) + crossed

    return min(choices, key=hidden)
