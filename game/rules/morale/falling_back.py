"""Falling back: a fleeing unit's move toward its home edge."""

from collections.abc import Sequence

from game.geometry.formations.fall_back_paths import paths_to_edge, stop_along
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.shapes.points import path_length
from game.model.battle import Battle
from game.model.battlefield import Edge
from game.model.events import Destroyed, DestructionCause, LossCause, ModelsLost, MoveKind
from game.model.units import Unit
from game.rules.missions.victory import stop_if_decided
from game.rules.movement.climbing_and_danger import move_models
from game.rules.movement.move_distances import allowances, move_shares
from game.rules.movement.spacing import blockers, free_space
from game.rules.umpire import Umpire


def destroy(umpire: Umpire, id: int, fate: DestructionCause) -> None:
    umpire.record(Destroyed(id, fate))
    stop_if_decided(umpire)


def fall_back(umpire: Umpire, id: int) -> None:
    """Rolls the distance and moves a fleeing unit. It is destroyed if it is trapped or reaches the edge."""
    _leave_behind(umpire, id, move_shares(umpire.unit(id)))
    if not umpire.unit(id).models:
        return
    metres = umpire.roll_distance(id, MoveKind.FALL_BACK)
    home = umpire.battle.field.zones[umpire.unit(id).side].home_edge
    axis, far = int(home in (Edge.TOP, Edge.BOTTOM)), home in (Edge.BOTTOM, Edge.RIGHT)
    found = paths_to_edge(_fleeing(umpire.battle, umpire.unit(id), metres), axis, far)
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
