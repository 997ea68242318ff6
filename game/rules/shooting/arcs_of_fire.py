"""Where a regiment, and a vehicle's fixed weapon, can point."""

import numpy as np

from game.geometry.shapes.arcs import Quarter, Wedge, quarter_by_corners
from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import Bools, Floats
from game.model.profiles import Arc, Weapon
from game.model.units import Unit
from game.rules.shooting.sight_and_cover import SightLines

# The edges of each arc, in degrees clockwise from straight ahead.
_ARCS = {Arc.FRONT: (-45, 45), Arc.RIGHT: (0, 180), Arc.REAR: (135, 225), Arc.LEFT: (180, 360)}


def arc_of(body: Body, arc: Arc) -> Wedge:
    left, right = _ARCS[arc]
    return Wedge(body.at, body.facing + left, body.facing + right)


def seen_ahead(unit: Unit, view: SightLines) -> Bools:
    """What a regiment sees in its front arc. Any other unit looks all round."""
    return view.seen_at(in_arc(unit, None, view.points)) if unit.block else view.seen


def seen_by_weapon(unit: Unit, weapon: Weapon, view: SightLines) -> Bools:
    """What the unit sees in the arc of this weapon."""
    return (
        view.seen_in(arc_of(unit.models[0].body, weapon.arc)) if unit.vehicle and weapon.arc else seen_ahead(unit, view)
    )


def in_arc(unit: Unit, weapon: Weapon | None, points: Floats) -> Bools:
    """Whether the unit could turn this weapon on each point, in sight or not."""
    if unit.block:
        return np.equal(quarter_by_corners(unit.block.outline, points), Quarter.FRONT.value)
    if unit.vehicle and weapon and weapon.arc:
        return arc_of(unit.models[0].body, weapon.arc).holds(points)
    return np.ones(len(points), dtype=np.bool_)
