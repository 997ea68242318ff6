"""The rings that spread from a point of the table that a player has pinged."""

from collections.abc import Callable
from dataclasses import dataclass

from game.geometry.shapes.points import Point
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.table.canvas import TableCanvas

_SECONDS, _PULSE = 3.0, 1.0
_RADIUS = 40  # Layout units.


@dataclass
class _Ping:
    at: Point
    age: float = 0.0


class Pings:
    """Each side has one at a time, which is in `showing` until it has faded."""

    def __init__(self) -> None:
        self.showing: dict[int, _Ping] = {}

    def add(self, side: int, at: Point) -> None:
        self.showing[side] = _Ping(at)

    def update(self, seconds: float) -> bool:
        """Lets time pass. Returns whether any is still showing."""
        for ping in self.showing.values():
            ping.age += seconds
        self.showing = {side: ping for side, ping in self.showing.items() if ping.age < _SECONDS}
        return bool(self.showing)

    def draw(self, canvas: TableCanvas, name_of: Callable[[int], str]) -> None:
        """One that is out of view is drawn at the nearest edge, since the camera is the player's own."""
        camera = canvas.camera
        view, metres = camera.view, _RADIUS * camera.scale / camera.zoom
        for side, ping in self.showing.items():
            x, y = camera.pixel(ping.at)
            edge = round(min(max(x, view.left), view.right - 1)), round(min(max(y, view.top), view.bottom - 1))
            at = camera.point(edge)
            for lag in (0, 0.5):
                canvas.ring(at, metres * (0.1 + (ping.age / _PULSE + lag) % 1), SIDE_COLOURS[side], 2.5)
            canvas.pin(at, SIDE_COLOURS[side])
            canvas.label(name_of(side), (at[0], at[1] - 1.5 * metres), SIDE_COLOURS[side])
