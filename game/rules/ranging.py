"""Measuring a volley on the table: range, sight, arcs and cover."""

import math
from itertools import compress

import numpy as np
import shapely
from msgspec.structs import replace

from game.geometry.arcs import Quarter, by_corners, by_diagonals, local
from game.geometry.bodies import Body
from game.geometry.memory import kept_with
from game.geometry.outline import shape_of
from game.geometry.points import EPSILON, Bools, Box, Floats, grown
from game.model.battle import NEUTRAL, Battle
from game.model.orders import Shoot
from game.model.profiles import Arc, Tag
from game.model.refusals import Bar, Refusal
from game.model.units import Face, Unit
from game.rules.sight import sight, sight_of, unit_cover
from game.rules.speeds import Speed, speed
from game.rules.volleys import Bead, Volley, drawn, fired, guns, usable, volley_of

SHOOTING_RANKS = 2


def in_arc(body: Body, arc: Arc, points: Floats) -> Bools:
    right, ahead = local(body, points)
    inward = {Arc.FRONT: ahead - np.abs(right), Arc.REAR: -ahead - np.abs(right), Arc.RIGHT: right, Arc.LEFT: -right}
    return inward[arc] >= -EPSILON


def in_front(unit: Unit, points: Floats) -> Bools:
    """Whether each point is in a regiment's front arc. Any other unit looks all round."""
    return (
        by_corners(unit.block.outline, points) == Quarter.FRONT.value if unit.block else np.ones(len(points), np.bool_)
    )


def as_firer(battle: Battle, unit: Unit) -> Unit:
    """Passengers fire from their transport's hull, as shaken and as fast as it is."""
    if unit.aboard is None:
        return unit
    transport = battle.units[unit.aboard]
    models = tuple(replace(model, body=transport.models[0].body) for model in unit.models)
    movers = unit.movers if speed(transport) is Speed.STATIONARY else tuple(model.id for model in models)
    return replace(unit, models=models, movers=movers, metres=transport.metres, effects=transport.effects)


@kept_with
def _longest_range(unit: Unit) -> float:
    return max((gun.range for gun in guns(unit)), default=-math.inf)


def field_of_fire(battle: Battle, unit: Unit) -> Box:
    """A box that none of its guns can reach beyond."""
    place = unit if unit.aboard is None else battle.units[unit.aboard]
    return grown(place.footprint.box, _longest_range(unit) + EPSILON)


def out_of_reach(battle: Battle, unit: Unit, target: Unit) -> bool:
    """True only if no gun of its could reach the target: a quick look before measuring a volley."""
    left, top, right, bottom = field_of_fire(battle, unit)
    there = building.area.box if (building := battle.building(target.id)) else target.footprint.box
    return there[0] > right or there[2] < left or there[1] > bottom or there[3] < top


def _lines(battle: Battle, unit: Unit, target: Unit) -> tuple[Floats, Floats, Bools]:
    """The points of the target to shoot at, with the range to each from each model and whether it is in sight."""
    if not (building := battle.building(target.id)):
        return target.crowd.centres, unit.crowd.gaps(target.crowd), sight(battle.field, unit, target)
    walls = building.area.polygon
    nearest = shapely.get_point(shapely.shortest_line(walls, [shape_of(body) for body in unit.crowd.bodies]), 0)
    points = shapely.get_coordinates([*nearest, walls.segmentize(15.0)])
    return points, unit.crowd.from_points(points).T, sight_of(battle.field, unit, points)


def _beads(unit: Unit, target: Unit, points: Floats, ranges: Floats) -> list[Bead]:
    metres = list(map(min, ranges.tolist()))
    building = target.side == NEUTRAL
    faces: list[Face | None] = [None if building else Face.FRONT] * len(metres)
    if target.vehicle and not building:
        faces = [Face.of(quarter) for quarter in by_diagonals(target.models[0].body, unit.crowd.centres).tolist()]
    if not unit.vehicle:
        return list(map(Bead, metres, faces))
    own = {weapon.arc for weapon in unit.models[0].profile.guns if weapon.arc}
    arcs = {arc: float(ranges[0, in_arc(unit.models[0].body, arc, points)].min(initial=np.inf)) for arc in own}
    return [Bead(metres[0], faces[0], arcs)]


def _at_fire_points(battle: Battle, unit: Unit, beads: list[Bead], order: Shoot) -> list[Bead]:
    """The passengers with the strongest weapons that bear take the fire points."""
    if unit.aboard is None or (transport := battle.units[unit.aboard]).has(Tag.OPEN_TOPPED):
        return beads
    might = [
        sum(w.S * w.S * w.shots for w in drawn(m, bead, order)) for m, bead in zip(unit.models, beads, strict=True)
    ]
    chosen = sorted(range(len(beads)), key=lambda index: -might[index])[: transport.models[0].profile.fire_points]
    return [bead if index in chosen else Bead(math.inf) for index, bead in enumerate(beads)]


def volley(battle: Battle, unit: Unit, order: Shoot, overwatch: bool = False) -> Volley | Refusal:
    """The volley as things stand, or why no model could fire. It does not ask whether the unit is free to shoot."""
    unit, target = as_firer(battle, unit), battle.target(order.target)
    placed = [not unit.block or unit.block.rank_of(model.place) < SHOOTING_RANKS for model in unit.models]
    weapons = [usable(model, order.withheld) if may else () for model, may in zip(unit.models, placed, strict=True)]
    if not any(weapons):
        return Refusal(Bar.NO_WEAPON, unit.name)
    points, gaps, seen = _lines(battle, unit, target)
    clear = seen & [model.id == order.aim.model for model in target.models] if order.aim else seen
    if unit.block:
        clear = clear & np.array(placed)[:, None]
    if not np.count_nonzero(clear):
        return Refusal(Bar.OUT_OF_SIGHT, target.name)
    ranges = np.where(clear & in_front(unit, points) if unit.block else clear, gaps, np.inf)
    beads = _at_fire_points(battle, unit, _beads(unit, target, points, ranges), order)
    bearing = list(fired(unit, target, beads, order, overwatch))
    if not bearing:
        short = min(bead.range_for(gun) - gun.range for bead, own in zip(beads, weapons, strict=True) for gun in own)
        if math.isinf(short):
            return Refusal(Bar.OUT_OF_ARC if unit.block or unit.vehicle else Bar.OUT_OF_SIGHT, target.name)
        return Refusal(Bar.OUT_OF_RANGE, target.name, short)
    ids = {each[0].id for each in bearing}
    firing = [(model.body.at, row) for model, row in zip(unit.models, seen.tolist(), strict=True) if model.id in ids]
    firers, rows = zip(*firing, strict=True)
    visible = list(compress(points.tolist(), map(any, zip(*rows, strict=True))))
    cover = unit_cover(battle.field, () if unit.flyer else firers, visible, target)
    if (aimed := volley_of(unit, target, bearing, cover, order)).attacks:
        return aimed
    return Refusal(Bar.AIM_SNAP if all(snap for *_, snap in bearing) else Bar.AIM_TOO_HARD, unit.name)
