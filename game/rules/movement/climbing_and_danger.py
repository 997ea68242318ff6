"""Moves models along their paths, with the tests for climbing and for dangerous ground."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from game.geometry.formations.squad_mover import SquadMover
from game.geometry.shapes.points import EPSILON, Path, bearing, bounds_of_paths, path_length, truncate_path
from game.model.battlefield import Battlefield
from game.model.events import DangerTested, KindOfTest, ModelMove, Moved, MoveKind
from game.model.rolls import Reason, ReasonCode, RollLimit, TargetNumber
from game.model.units import Unit
from game.rules.dice import Purpose
from game.rules.umpire import Umpire
from game.rules.vehicles.damage import lose_hull_points
from game.rules.wounds.saving_throws import take_wounds

SAFE = TargetNumber(2, (Reason(ReasonCode.DANGEROUS),))
# A model that fails to climb stops this far short, so that it is plainly outside.
_BRINK = 0.01


def count_danger_tests(field: Battlefield, paths: Sequence[Path]) -> list[int]:
    """How many dangerous terrain tests each path calls for."""
    areas = field.dangerous.near(bounds_of_paths(paths))
    return [len(areas.areas_on(path)) for path in paths] if areas else [0] * len(paths)


def climbs_on(field: Battlefield, paths: Sequence[Path]) -> list[int]:
    """The climbable areas that any of the paths goes into, in the order in which they are met."""
    if not (areas := field.climbable.near(bounds_of_paths(paths))):
        return []
    met = sorted(entry for path in paths for entry in areas.entries(path))
    return list(dict.fromkeys(area for _, area in met))


def climb_limit(unit: Unit) -> RollLimit:
    """The most that a unit's climbing test may roll: its lowest Initiative."""
    lowest = min(model.profile.I for model in unit.models)
    return RollLimit(lowest, (Reason(ReasonCode.LOWEST_INITIATIVE, (lowest,)),))


def failed_climb(umpire: Umpire, id: int, paths: Sequence[Path]) -> int | None:
    """Takes a test for each climb on the paths until one fails, and returns that climb's area."""
    areas, limit = climbs_on(umpire.battle.field, paths), climb_limit(umpire.unit(id))
    return next((area for area in areas if not umpire.test(id, KindOfTest.CLIMB, limit, Purpose.CLIMB)), None)


def move_models(
    umpire: Umpire,
    id: int,
    kind: MoveKind,
    paths: Sequence[Path],
    allowances: Sequence[float],
    squad: Callable[[], SquadMover],
    facing: float | None = None,
) -> bool:
    """Moves the unit along paths that are known to be legal. Returns False if it stopped short at a climb."""
    field, unit = umpire.battle.field, umpire.unit(id)
    if (stopped_by := failed_climb(umpire, id, paths)) is not None:
        paths = squad().halt(_up_to(field, paths, stopped_by))
    ground = field.ground.unslowed if kind is MoveKind.FALL_BACK else field.ground
    steps = tuple(
        ModelMove(model.id, path, final_facing(path) if facing is None else facing % 360, cost, allowance)
        for model, path, cost, allowance in zip(unit.models, paths, ground.costs(paths), allowances, strict=True)
        if path_length(path) > EPSILON or (facing is not None and unit.vehicle)
    )
    if steps or kind is MoveKind.MOVE:
        umpire.record(Moved(id, kind, steps))
    roll_danger_tests(umpire, id, steps)
    return stopped_by is None


def final_facing(path: Path) -> float:
    """The way that a model faces at the end of its path. It ignores a last leg of a few metres."""
    for start in path[-2::-1] or path:
        if math.dist(start, path[-1]) > 5:
            break
    return round(bearing(start, path[-1]), 3)


def _up_to(field: Battlefield, paths: Sequence[Path], area: int) -> list[Path]:
    """Cuts the paths after a failed climb. The climbers stop at the edge, and the rest go no farther than they do."""
    edges = [next((at for at, met in field.climbable.entries(path) if met == area), None) for path in paths]
    farthest = max(edge for edge in edges if edge is not None)
    return [
        truncate_path(path, (farthest if edge is None else edge) - _BRINK)
        for path, edge in zip(paths, edges, strict=True)
    ]


def roll_danger_tests(umpire: Umpire, id: int, steps: Sequence[ModelMove]) -> None:
    """Rolls for each dangerous area on each model's path, and deals the wounds."""
    counts = count_danger_tests(umpire.battle.field, [step.path for step in steps])
    models = tuple(step.model for step, count in zip(steps, counts, strict=True) for _ in range(count))
    if not models:
        return
    roll = umpire.attempt(len(models), SAFE, Purpose.DANGER)
    umpire.record(DangerTested(id, models, roll))
    for model, wounds in Counter(model for model, die in zip(models, roll.dice, strict=True) if die == 1).items():
        if umpire.unit(id).vehicle:
            lose_hull_points(umpire, id, wounds)
        else:
            take_wounds(umpire, id, [umpire.unit(id).model(model)], wounds, save=None)
