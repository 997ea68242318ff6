"""Fleeing toward the home edge."""

from collections.abc import Sequence

from game.geometry.points import length
from game.geometry.retreat import stops_on, ways_out
from game.geometry.squads import Squad
from game.model.battle import Battle
from game.model.battlefield import Edge
from game.model.events import Abandoned, Destroyed, Fate, Mishap, MoveKind
from game.model.units import Unit
from game.rules.dice import Purpose
from game.rules.spacing import blockers, space
from game.rules.speeds import allowances, paces
from game.rules.travel import travel
from game.rules.umpire import Umpire
from game.rules.victory import stop_if_wiped_out


def destroy(umpire: Umpire, id: int, fate: Fate) -> None:
    umpire.record(Destroyed(id, fate))
    stop_if_wiped_out(umpire)


def fall_back(umpire: Umpire, id: int) -> None:
    _leave_behind(umpire, id, paces(umpire.unit(id)))
    if not umpire.unit(id).models:
        return
    metres = umpire.roll_distance(id, MoveKind.FALL_BACK, 2, Purpose.FALL_BACK)
    home = umpire.battle.field.zones[umpire.unit(id).side].home_edge
    axis, far = int(home in (Edge.TOP, Edge.BOTTOM)), home in (Edge.BOTTOM, Edge.RIGHT)
    found = ways_out(_fleeing(umpire.battle, umpire.unit(id), metres), axis, far)
    if not (ways := [way for way in found if way]):
        destroy(umpire, id, Fate.TRAPPED)
        return
    _leave_behind(umpire, id, found)
    squad = _fleeing(umpire.battle, umpire.unit(id), metres)
    paths = stops_on(squad, ways)
    limits = [max(limit, length(path)) for limit, path in zip(squad.limits, paths, strict=True)]
    arrived = travel(umpire, id, MoveKind.FALL_BACK, paths, limits, lambda: squad)
    at_the_edge = any(path == way for path, way in zip(paths, ways, strict=True))
    if at_the_edge and arrived and umpire.unit(id).models:
        destroy(umpire, id, Fate.LEFT_TABLE)


def _fleeing(battle: Battle, unit: Unit, metres: float) -> Squad:
    """It may have to go any distance to find room, so the whole table counts."""
    ground = battle.field.ground.unslowed
    return Squad(ground, unit.crowd, allowances(unit, metres), blockers(battle, unit), space(battle, unit))


def _leave_behind(umpire: Umpire, id: int, can_go: Sequence[object]) -> None:
    if left := tuple(model.id for model, goes in zip(umpire.unit(id).models, can_go, strict=True) if not goes):
        umpire.record(Abandoned(id, left, Mishap.LEFT_BEHIND))
