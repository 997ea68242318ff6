"""Falling back: a fleeing unit's move toward its home edge, or away from a charge."""

from collections.abc import Callable, Sequence
from functools import partial

from game.geometry.formations.fall_back_paths import paths_away, paths_to_edge, stop_along
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.shapes.points import Path, bearing, heading, path_length
from game.model.battle import Battle
from game.model.battlefield import Edge
from game.model.events import Destroyed, DestructionCause, Fled, LossCause, ModelsLost, MoveKind
from game.model.units import Unit
from game.rules.missions.victory import stop_if_decided
from game.rules.movement.climbing_and_danger import move_models
from game.rules.movement.move_distances import allowances, move_shares
from game.rules.movement.spacing import blockers, free_space
from game.rules.umpire import Umpire
from game.rules.vehicles.bailing_out import leave_by_far_side

_TOWARD = {Edge.TOP: (0.0, -1.0), Edge.BOTTOM: (0.0, 1.0), Edge.LEFT: (-1.0, 0.0), Edge.RIGHT: (1.0, 0.0)}


def destroy(umpire: Umpire, id: int, fate: DestructionCause) -> None:
    umpire.record(Destroyed(id, fate))
    stop_if_decided(umpire)


def fall_back(umpire: Umpire, id: int) -> None:
    """Rolls the distance and moves a fleeing unit. It is destroyed if it is trapped or reaches its home edge."""
    if umpire.unit(id).holds:
        leave_by_far_side(umpire, umpire.unit(id))
    home = umpire.battle.field.zones[umpire.unit(id).side].home_edge
    _fall_back(umpire, id, partial(paths_to_edge, direction=_TOWARD[home]))


def flee_charge(umpire: Umpire, id: int, charger: int) -> None:
    """Has the target of a charge fall back directly away from the charger. Any edge destroys it."""
    away = heading(bearing(umpire.unit(charger).centre, umpire.unit(id).centre))
    umpire.record(Fled(id, from_charge=True))
    _fall_back(umpire, id, partial(paths_away, direction=away))


def _fall_back(umpire: Umpire, id: int, find_ways: Callable[[SquadMover], Sequence[Path | None]]) -> None:
    _leave_behind(umpire, id, move_shares(umpire.unit(id)))
    if not umpire.unit(id).models:
        return
    metres = umpire.roll_distance(id, MoveKind.FALL_BACK)
    found = find_ways(_fleeing(umpire.battle, umpire.unit(id), metres))
    if not (ways := [way for way in found if way]):
        destroy(umpire, id, DestructionCause.TRAPPED)
        return
    _leave_behind(umpire, id, found)
    squad = _fleeing(umpire.battle, umpire.unit(id), metres)
    paths = stop_along(squad, ways)
    limits = [max(limit, path_length(path)) for limit, path in zip(squad.limits, paths, strict=True)]
    move_models(umpire, id, MoveKind.FALL_BACK, paths, limits, lambda: squad)
    at_the_edge = any(path == way for path, way in zip(paths, ways, strict=True))
    if at_the_edge and umpire.unit(id).models:
        destroy(umpire, id, DestructionCause.LEFT_TABLE)


def _fleeing(battle: Battle, unit: Unit, metres: float) -> SquadMover:
    """The unit's mover. Its models may have to go any distance to find room, so it takes in the whole table."""
    ground = battle.field.ground.unslowed
    return SquadMover(ground, unit.bases, allowances(unit, metres), blockers(battle, unit), free_space(battle, unit))


def _leave_behind(umpire: Umpire, id: int, can_go: Sequence[object]) -> None:
    if left := tuple(model.id for model, goes in zip(umpire.unit(id).models, can_go, strict=True) if not goes):
        umpire.record(ModelsLost(id, left, LossCause.LEFT_BEHIND))
