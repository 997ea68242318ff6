"""Getting out of a vehicle or a building: an ordinary move that starts from the edge of its hull or its walls."""

from collections.abc import Sequence

import numpy as np

from game.cache import cached
from game.geometry.formations.enclosures import Enclosure
from game.geometry.formations.hull_exits import HullExits
from game.geometry.formations.squad_formation import arrange_squad
from game.geometry.paths.ground import Ground, MovementCosts
from game.geometry.shapes.bodies import Body, BodyGroup
from game.geometry.shapes.points import (
    EPSILON,
    Bools,
    Floats,
    Path,
    Point,
    as_array,
    as_point,
    bearing,
    distances,
    expand_box,
    first_minimum,
    truncate_path,
    within,
)
from game.model.battle import Battle
from game.model.events import Disembarked, ModelMove, Moved, MoveKind
from game.model.orders import Disembark
from game.model.refusals import Refusal, RefusalCode
from game.model.units import TurnFlag, Unit
from game.rules.movement.climbing_and_danger import failed_climb, roll_danger_tests
from game.rules.movement.move_checks import check_clear_of_units, check_terrain_under, squad_chain_shortfall
from game.rules.movement.move_distances import COMBAT_SPEED, allowances
from game.rules.movement.spacing import LINK, blockers, free_space, placed_at, squad_mover
from game.rules.movement.unit_ground import ground_for
from game.rules.special.vehicle_types import OpenTopped
from game.rules.umpire import Umpire
from game.rules.vehicles.embarking import gaps_from, hull_of

DISEMBARKING_RANGE = 90.0


def cannot_disembark(battle: Battle, unit: Unit) -> Refusal | None:
    if not (transport := battle.transport_of(unit)):
        return Refusal(RefusalCode.NOT_ABOARD, unit.name)
    if unit.locked:
        return Refusal(RefusalCode.LOCKED, unit.name)
    if unit.in_reserve:
        return Refusal(RefusalCode.IN_RESERVE, unit.name)
    if TurnFlag.EMBARKED in unit.turn_flags or TurnFlag.MOVED in unit.turn_flags:
        return Refusal(RefusalCode.EMBARKED if TurnFlag.EMBARKED in unit.turn_flags else RefusalCode.MOVED, unit.name)
    if TurnFlag.LANDED in transport.turn_flags:
        return Refusal(RefusalCode.TRANSPORT_LANDED, transport.name)
    return None if within(transport.metres, COMBAT_SPEED) else Refusal(RefusalCode.TRANSPORT_TOO_FAST, transport.name)


def disembark_allowances(unit: Unit) -> list[float]:
    return [min(allowance, DISEMBARKING_RANGE) for allowance in allowances(unit)]


@cached
def _ways(battle: Battle, id: int, ground: Ground, radius: float) -> HullExits:
    unit = battle.units[id]
    return HullExits(
        MovementCosts(ground, radius, blockers(battle, unit)), hull_of(battle, unit), DISEMBARKING_RANGE + EPSILON
    )


@cached
def paths_out(battle: Battle, order: Disembark, ground: Ground) -> tuple[Path, ...] | None:
    """Each model's cheapest way to its spot, or a safer one if it can afford that. None if one has no way."""
    unit, spots = battle.units[order.unit], as_array(order.spots)
    found: dict[int, Path | None] = {}
    for radius in sorted(set(unit.bases.radii.tolist())):
        alike = np.flatnonzero(unit.bases.radii == radius)
        found.update(zip(alike.tolist(), _ways(battle, unit.id, ground, radius).paths(spots[alike]), strict=True))
    paths = [path for _, path in sorted(found.items()) if path]
    if len(paths) < len(spots):
        return None
    at_the_hull = placed_at(unit, [path[0] for path in paths])
    return squad_mover(battle, at_the_hull, disembark_allowances(unit), ground, on_foot=True).safest(paths)


@cached
def check_disembark(battle: Battle, order: Disembark) -> Refusal | None:
    unit = battle.units[order.unit]
    if refusal := cannot_disembark(battle, unit):
        return refusal
    if len(order.spots) != len(unit.models):
        return Refusal(RefusalCode.WRONG_COUNT, unit.name)
    after, limits, transport = placed_at(unit, order.spots), disembark_allowances(unit), battle.target(unit.inside or 0)
    if (over := float((gaps_from(hull_of(battle, unit), after) - limits).max())) > EPSILON:
        return Refusal(RefusalCode.FAR_FROM_TRANSPORT, transport.name, over)
    if loose := squad_chain_shortfall(after):
        return Refusal(RefusalCode.CHAIN, unit.name, loose)
    if refusal := check_terrain_under(battle, after) or check_clear_of_units(battle, after):
        return refusal
    ground = ground_for(battle, unit, on_foot=True)
    if not (paths := paths_out(battle, order, ground)):
        return Refusal(RefusalCode.NO_WAY_OUT, unit.name)
    over = float(np.subtract(ground.costs(paths), limits).max())
    return Refusal(RefusalCode.TOO_FAR, unit.name, over) if over > EPSILON else None


def spots_near(battle: Battle, unit: Unit, point: Point, ground: Ground) -> tuple[Point, ...] | None:
    """Places that the passengers can get to, about the point or as near to it as they may be."""
    hull, radii, limits = hull_of(battle, unit), unit.bases.radii, np.array(disembark_allowances(unit))
    free = free_space(battle, unit, expand_box(hull.box, DISEMBARKING_RANGE + 2 * radii.max()))
    spots, aim = np.empty((len(radii), 2)), as_array([point])
    # Those that cannot move are set down against the hull.
    for model in np.flatnonzero(limits == 0).tolist():
        radius = float(radii[model])
        ring = hull.ring(radius, 2.0)
        ring = ring[free.free(ring, radius) & np.isfinite(_ways(battle, unit.id, ground, radius).costs(ring, 1.0))]
        if not len(ring):
            return None
        spots[model] = ring[first_minimum(distances(ring, aim))]
        free = free.with_bodies(BodyGroup([Body(unit.models[model].body.base, as_point(spots[model]))]))
    if len(mobile := np.flatnonzero(limits)):
        slowest = float(limits[mobile].min())
        if hull.distances(aim)[0] > 0.85 * slowest:
            aim = hull.touching(aim, 0.85 * slowest)

        def allowed(points: Floats, radius: float) -> Bools:
            gaps = hull.distances(points)
            fine: Bools = (gaps >= radius) & (gaps - radius <= slowest)
            fine[fine] = free.free(points[fine], radius)
            if fine.any():
                fine[fine] = _ways(battle, unit.id, ground, radius).costs(points[fine], slowest) <= slowest
            return fine

        movement_costs, search = MovementCosts(ground, float(radii.min())), 2 * slowest + hull.length
        cover = battle.field.cover[0]
        found = arrange_squad(
            movement_costs, radii[mobile], [False] * len(mobile), as_point(aim[0]), allowed, LINK, cover, search
        )
        if found is None:
            return None
        spots[mobile] = found
    return tuple(map(as_point, spots))


def disembark(umpire: Umpire, order: Disembark) -> None:
    battle, unit = umpire.battle, umpire.unit(order.unit)
    paths = paths_out(battle, order, ground_for(battle, unit, on_foot=True))
    assert paths
    if (area := failed_climb(umpire, unit.id, paths, on_foot=True)) is not None:
        # They stop short of the climb, or stay aboard if there is no room on this side of it.
        edges = (
            truncate_path(path, at)[-1]
            for path in paths
            for at, met in battle.field.climbable.entries(path)
            if met == area
        )
        spots = spots_near(battle, unit, next(edges), battle.field.marching_ground)
        paths = paths_out(battle, Disembark(unit.id, spots), battle.field.marching_ground) if spots else None
    if paths:
        get_out(umpire, unit.id, hull_of(battle, unit), paths)
    else:
        umpire.record(Moved(unit.id, MoveKind.MOVE, ()))


def get_out(umpire: Umpire, id: int, hull: Enclosure, paths: Sequence[Path]) -> None:
    """Puts the passengers on the table at the ends of these paths, and rolls for dangerous ground on the way."""
    unit, spots = umpire.unit(id), tuple(path[-1] for path in paths)
    assert unit.inside is not None
    may_charge = OpenTopped.name in umpire.unit(unit.inside).entry.models[0].rules
    facing = bearing(hull.at, placed_at(unit, spots).centre)
    umpire.record(Disembarked(id, unit.inside, spots, facing, may_charge, tuple(paths)))
    steps = [ModelMove(model.id, path, facing, 0.0, 0.0) for model, path in zip(unit.models, paths, strict=True)]
    roll_danger_tests(umpire, id, steps)
