"""Where a model may pass and where it may stop, among the other models on the table."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from game.geometry.formations.squad_mover import SquadMover
from game.geometry.paths.ground import Ground
from game.geometry.paths.landing_space import LandingSpace
from game.geometry.paths.swept_collision import RigidShape
from game.geometry.shapes.bodies import Body, BodyGroup, CombinedGroup
from game.geometry.shapes.free_space import FreeSpace
from game.geometry.shapes.points import (
    Box,
    Point,
    bounds_of,
    expand_box,
    within,
)
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.movement.move_distances import move_shares
from game.rules.movement.unit_ground import ground_for, jumps

TOUCH = 1.0
STAND_OFF = 15.0
LINK = 30.0
# Enough to keep a model from touching an enemy that it is not fighting.
_APART = TOUCH + 0.01


def touching(a: Unit, b: Unit) -> bool:
    return a.footprint.near(b.footprint, TOUCH) and within(a.gap_to(b), TOUCH)


def placed_at(unit: Unit, spots: Sequence[Point], facing: float | None = None) -> Unit:
    """The unit as it would be with its models at these spots."""
    pairs = zip(unit.models, spots, strict=True)
    models = [
        replace(m, body=Body(m.body.base, at, m.body.facing if facing is None else facing % 360)) for m, at in pairs
    ]
    return replace(unit, models=tuple(models), holds=None)


def blockers(battle: Battle, unit: Unit, box: Box | None = None) -> BodyGroup:
    """The bodies that the unit cannot pass through, in the box or anywhere: enemies and vehicles on the ground."""
    others = battle.about(box) if box else battle.standing()
    solid = [other for other in others if (other.side != unit.side or other.vehicle) and other.id != unit.id]
    return CombinedGroup([other.footprint for other in solid if not other.flyer])


def obstacles(battle: Battle, unit: Unit, box: Box | None = None, on_foot: bool = False) -> BodyGroup:
    """The `blockers` that are in the way of the unit's move: none, if it passes over them."""
    return BodyGroup([]) if ground_for(battle, unit, on_foot) is battle.field.sky else blockers(battle, unit, box)


def neighbours(battle: Battle, unit: Unit, box: Box | None = None) -> list[Unit]:
    """The other units that take up room, in the box or anywhere.

    Only flyers count for a flyer, and none for the rest.
    """
    others = battle.about(box) if box else battle.standing()
    return [other for other in others if other.id != unit.id and other.flyer == unit.flyer]


def margin(unit: Unit, other: Unit, engaging: Collection[int] | None = None) -> float:
    """How far from the other unit this one must stop."""
    if other.side == unit.side or unit.flyer:
        return 0.0
    return STAND_OFF if engaging is None else 0.0 if other.id in engaging else _APART


def free_space(
    battle: Battle, unit: Unit, box: Box | None = None, engaging: Collection[int] | None = None
) -> FreeSpace:
    """Where the unit may stop, within the box.

    It may touch enemies that it is `engaging`, and then come near the rest.
    """
    others = neighbours(battle, unit, box and expand_box(box, STAND_OFF))
    space = FreeSpace([(other.footprint, margin(unit, other, engaging)) for other in others])
    # Any other unit is kept off solid ground by its path.
    return LandingSpace(space, ground_for(battle, unit, on_foot=True)) if jumps(unit) else space


def squad_mover(
    battle: Battle,
    unit: Unit,
    limits: Sequence[float],
    ground: Ground | None = None,
    engaging: Collection[int] | None = None,
    on_foot: bool = False,
) -> SquadMover:
    """The path finder for a unit on round bases."""
    box = expand_box(unit.bases.box, max(limits))
    return SquadMover(
        ground or ground_for(battle, unit, on_foot),
        unit.bases,
        limits,
        obstacles(battle, unit, on_foot=on_foot),
        free_space(battle, unit, box, engaging),
    )


def rigid_shape(
    battle: Battle,
    unit: Unit,
    reach: float | None = None,
    engaging: Collection[int] | None = None,
    on_foot: bool = False,
) -> RigidShape:
    """The collision shape of a block or a hull, for use within `reach` of where it is, or else anywhere."""
    ground, solid = ground_for(battle, unit, on_foot), obstacles(battle, unit, on_foot=on_foot)
    box = None if reach is None else bounds_of([unit.centre], reach + 2 * unit.footprint.extent)
    return RigidShape(ground, unit.parts, solid, free_space(battle, unit, box, engaging))


def immobile(unit: Unit) -> list[bool]:
    """Whether each model is unable to move."""
    return [not share for share in move_shares(unit)]
