"""Puffs, clouds, flashes and sparks. Places and sizes are in metres, unless they are said to be in layout units."""

import pygame

from game.geometry.paths.courses import pose_ahead
from game.geometry.shapes.points import Point
from game.model.battle import Battle
from game.model.battlefield import Landscape
from game.ui.animation.clips import FLASH
from game.ui.art.fire_and_smoke import FRAMES, burst, cloud_of, glow
from game.ui.graphics.pixels import Colour
from game.ui.table.canvas import TableCanvas

SMOKE: Colour = (62, 58, 56)
POWDER: Colour = (226, 222, 214)
_DUSTS = {
    Landscape.GRASS: (214, 196, 156),
    Landscape.SNOW: (250, 252, 255),
    Landscape.ASH: (188, 180, 172),
    Landscape.TOWN: (204, 194, 174),
}


def dust_of(battle: Battle) -> Colour:
    return _DUSTS[battle.field.landscape]


def out(at: Point, way: float, metres: float) -> Point:
    """The point so far from another, on this bearing."""
    return pose_ahead((*at, way), metres)[:2]


def puff(canvas: TableCanvas, at: Point, metres: float, colour: Colour, alpha: float) -> None:
    """Draws a soft disc of smoke, dust or shadow."""
    radius = max(1, round(metres * canvas.camera.zoom))
    picture = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA)
    for step in range(1, 5):
        tint = (*colour, round(255 * min(max(alpha, 0.0), 1.0) * step / 4))
        pygame.draw.circle(picture, tint, (radius, radius), radius * (1.12 - 0.12 * step))
    canvas.stamp(picture, at)


def cloud(canvas: TableCanvas, at: Point, metres: float, colour: Colour, alpha: float, seed: int = 0) -> None:
    """Draws a billow of dust or smoke with this radius."""
    if canvas.shows(at) and (picture := cloud_of(2 * metres * canvas.camera.zoom, colour, alpha, seed)):
        canvas.stamp(picture, at)


def flash(canvas: TableCanvas, at: Point, units: float, colour: Colour = FLASH) -> None:
    """Draws a white-hot glow whose radius is so many layout units. It grows a little with the zoom."""
    if units >= 1:
        camera = canvas.camera
        canvas.stamp(glow(2 * round(units * max(camera.scale, 0.6 * camera.zoom)), colour), at)


def sparks(canvas: TableCanvas, at: Point, metres: float, share: float, count: int, seed: int = 0) -> None:
    """Draws streaks that fly out so far as `share` runs from 0 to 1."""
    for index in range(count if 0 < share < 1 else 0):
        way, far = 137.5 * (index + seed), metres * (0.5 + (index * 0.382 + seed * 0.27) % 0.5)
        canvas.line((out(at, way, far * share), out(at, way, far * share**0.5)), FLASH, 1)


def fireball(canvas: TableCanvas, at: Point, metres: float, share: float, seed: int) -> None:
    """Draws a ball of fire with this radius, which swells and cools to smoke as `share` runs from 0 to 1."""
    if 0 <= share < 1:
        canvas.stamp(burst(round(2 * metres * canvas.camera.zoom), int(share * FRAMES), seed), at)
