"""The marks that blasts, flame and explosions leave on the ground for the rest of the battle."""

from typing import TypeAlias

from pygame import Surface

from game.geometry.paths.courses import pose_ahead
from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import Point
from game.geometry.shapes.templates import Circle, FlameWedge
from game.model import events as ev
from game.rules.special.weapon_area import lays_smoke
from game.ui.art.fire_and_smoke import burnt_ground, crater
from game.ui.art.markers import blast_site

# A body is that of a vehicle which exploded.
Scar: TypeAlias = Body | Circle | FlameWedge


def scar_of(event: ev.Event) -> Scar | None:
    match event:
        case ev.Wrecked(exploded=True):
            return event.body
        case ev.BlastLanded() if not lays_smoke(event.weapon):
            return event.circle
        case ev.FlameFired():
            return event.wedge
    return None


def extent(scar: Scar) -> tuple[Point, float]:
    """The middle of the mark, and how far from there it may reach."""
    if isinstance(scar, FlameWedge):
        return pose_ahead((*scar.apex, scar.facing), scar.length / 2)[:2], 0.6 * scar.length
    return scar.at, scar.radius if isinstance(scar, Circle) else 1.1 * scar.base.length


def scar_picture(scar: Scar, seed: int, zoom: float) -> Surface:
    if isinstance(scar, FlameWedge):
        return burnt_ground(round(scar.length * zoom), scar.facing)
    return (crater if isinstance(scar, Circle) else blast_site)(round(2 * extent(scar)[1] * zoom), seed)


def seed_of(circle: Circle) -> int:
    """Picks the look of a burst or a cloud, so that it is the same however often it is drawn."""
    return round(circle.at[0] + circle.at[1])
