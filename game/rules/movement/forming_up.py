"""Finds a place for a regiment's block: after a rally, after breaking ranks, or out from under a tank."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.cache import cached
from game.geometry.formations.blocks import Block
from game.geometry.formations.squad_formation import hex_grid
from game.geometry.paths.detours import CLEARANCE_TOLERANCE
from game.geometry.paths.ground import MovementCosts
from game.geometry.paths.pathfinder import Pathfinder
from game.geometry.shapes.bodies import BodyGroup
from game.geometry.shapes.points import Floats, Path, as_array, as_point
from game.model.battle import Battle
from game.model.events import Moved, MoveKind
from game.model.orders import Reform
from game.model.refusals import Refusal, RefusalCode
from game.model.units import TurnFlag, Unit
from game.rules.movement.climbing_and_danger import failed_climb
from game.rules.movement.move_distances import allowances
from game.rules.movement.regiment_moves import block_at, check_centre, check_frontage, paths_into_block, take_places
from game.rules.movement.spacing import blockers, rigid_shape
from game.rules.movement.unit_ground import ground_for
from game.rules.umpire import Umpire


class Formation(NamedTuple):
    """A block, and the path that each model takes into it, by place."""

    block: Block
    tracks: list[Path]


@cached
def formed_up(battle: Battle, order: Reform) -> Formation | None:
    """The block that a regiment out of its ranks would form, at the nearest spot that fits. None if there is none."""
    unit = battle.units[order.unit]
    block, farthest = block_at(unit, unit.centre, order.facing, order.files), math.hypot(*battle.field.size) / 3
    return nearest_fit(battle, unit, block, ((3.0, 30.0), (10.0, farthest)), blockers(battle, unit))


def check_rallying(battle: Battle, order: Reform) -> Refusal | None:
    """Checks forming up after a rally, which is free from any distance."""
    unit = battle.units[order.unit]
    return check_frontage(unit, order) or (
        None if formed_up(battle, order) else Refusal(RefusalCode.NO_ROOM_TO_FORM, unit.name)
    )


def check_forming_up(battle: Battle, order: Reform) -> Refusal | None:
    """Checks forming up in the Movement phase, for which every model must be within one move of the block."""
    unit = battle.units[order.unit]
    if TurnFlag.BROKE_RANKS in unit.turn_flags:
        return Refusal(RefusalCode.BROKE_RANKS, unit.name)
    if refusal := check_centre(unit, order) or check_rallying(battle, order):
        return refusal
    found, limits = formed_up(battle, order), np.array(allowances(unit))
    assert found
    movement_costs = MovementCosts(
        ground_for(battle, unit, on_foot=True), found.block.size / 2 - CLEARANCE_TOLERANCE, blockers(battle, unit)
    )
    routes = Pathfinder(movement_costs, unit.bases.centres).to(
        as_array(place.at for place in found.block.bodies), limits
    )
    return None if np.isfinite(routes.costs.min(axis=1)).all() else Refusal(RefusalCode.TOO_SPREAD_TO_FORM, unit.name)


def form_up(umpire: Umpire, order: Reform, kind: MoveKind) -> None:
    """Forms the block. In the Movement phase, a failed climb on the way costs the move and leaves it out of ranks."""
    found = formed_up(umpire.battle, order)
    assert found
    if kind is MoveKind.REFORM and failed_climb(umpire, order.unit, found.tracks, on_foot=True) is not None:
        umpire.record(Moved(order.unit, MoveKind.MOVE, ()))
    else:
        take_places(umpire, order.unit, kind, *found)


def nearest_fit(
    battle: Battle,
    unit: Unit,
    block: Block,
    searches: Sequence[tuple[float, float]],
    solid: BodyGroup,
    engaging: Sequence[int] | None = None,
) -> Formation | None:
    """The nearest place for the block that has room, and that its models can reach without crossing `solid`.

    Each of the `searches` gives the metres between the spots that it tries, and how far it looks.
    """
    farthest, first = max(radius for _, radius in searches), unit.models[0]
    rigid = rigid_shape(battle, unit.formed(block), farthest, engaging)
    movement_costs = MovementCosts(
        ground_for(battle, unit, on_foot=True).unslowed, block.size / 2 - CLEARANCE_TOLERANCE, solid
    )
    reach, to_its_place = (
        Pathfinder(movement_costs, as_array([first.at])),
        np.subtract(block.bodies[first.place].at, block.at),
    )
    for spots in _in_batches(block, searches):
        spots = spots[rigid.has_room(np.column_stack((spots, np.full(len(spots), block.facing))))]
        if not len(spots):
            continue
        for spot in spots[np.isfinite(reach.to(spots + to_its_place, 2 * farthest).costs[0])]:
            shifted = replace(block, at=as_point(spot))
            if not rigid.on_solid(shifted.pose):
                # One model can get there. If another cannot, they are cut off from each other, and no spot will do.
                tracks = paths_into_block(battle, unit, shifted, solid)
                return Formation(shifted, tracks) if tracks else None
    return None


def _in_batches(block: Block, searches: Sequence[tuple[float, float]]) -> Iterator[Floats]:
    """The spots to try, nearest first. The batches start small, since one of the first few nearly always fits."""
    for pitch, radius in searches:
        spots = hex_grid(block.at, pitch, radius)
        yield from (batch for batch in np.split(spots, [20 * 2**step for step in range(12)]) if len(batch))
