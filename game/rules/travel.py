"""What happens to any unit on its way: climbing, the move itself, and dangerous ground."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from game.geometry.points import EPSILON, Path, bearing, box_round_paths, cut, length
from game.geometry.squads import Squad
from game.model.battlefield import Battlefield
from game.model.events import DangerTested, Moved, MoveKind, Step, Trial
from game.model.rolls import Limit, Needs, Reason, Why
from game.model.units import Unit
from game.rules.attacks import suffer
from game.rules.damage import lose_hull_points
from game.rules.dice import Purpose
from game.rules.umpire import Umpire

SAFE = Needs(2, (Reason(Why.DANGEROUS),))
# A model that fails to climb stops this far short, so that it is plainly outside.
_BRINK = 0.01


def dangers(field: Battlefield, paths: Sequence[Path]) -> list[int]:
    """How many dangerous terrain tests each path calls for."""
    areas = field.dangerous.near(box_round_paths(paths))
    return [len(areas.areas_on(path)) for path in paths] if areas else [0] * len(paths)


def climbs(field: Battlefield, paths: Sequence[Path]) -> list[int]:
    """The climbable areas that any of the paths goes into, in the order in which they are met."""
    if not (areas := field.climbable.near(box_round_paths(paths))):
        return []
    met = sorted(entry for path in paths for entry in areas.entries(path))
    return list(dict.fromkeys(area for _, area in met))


def climbing(unit: Unit) -> Limit:
    lowest = min(model.profile.I for model in unit.models)
    return Limit(lowest, (Reason(Why.LOWEST_INITIATIVE, (lowest,)),))


def failed_climb(umpire: Umpire, id: int, paths: Sequence[Path]) -> int | None:
    """Takes a test for each climb on the paths until one fails, and returns that climb's area."""
    areas, limit = climbs(umpire.battle.field, paths), climbing(umpire.unit(id))
    return next((area for area in areas if not umpire.test(id, Trial.CLIMB, limit, Purpose.CLIMB)), None)


def travel(
    umpire: Umpire,
    id: int,
    kind: MoveKind,
    paths: Sequence[Path],
    allowances: Sequence[float],
    squad: Callable[[], Squad],
    facing: float | None = None,
) -> bool:
    """Moves the unit along paths that are known to be legal. Returns False if it stopped short at a climb."""
    field, unit = umpire.battle.field, umpire.unit(id)
    if (stopped_by := failed_climb(umpire, id, paths)) is not None:
        paths = squad().halt(_up_to(field, paths, stopped_by))
    ground = field.ground.unslowed if kind is MoveKind.FALL_BACK else field.ground
    steps = tuple(
        Step(model.id, path, final_facing(path) if facing is None else facing % 360, cost, allowance)
        for model, path, cost, allowance in zip(unit.models, paths, ground.costs(paths), allowances, strict=True)
        if length(path) > EPSILON or (facing is not None and unit.vehicle)
    )
    if steps or kind is MoveKind.MOVE:
        umpire.record(Moved(id, kind, steps))
    test_danger(umpire, id, steps)
    return stopped_by is None


def final_facing(path: Path) -> float:
    for start in path[-2::-1] or path:
        if math.dist(start, path[-1]) > 5:
            break
    return round(bearing(start, path[-1]), 3)


def _up_to(field: Battlefield, paths: Sequence[Path], area: int) -> list[Path]:
    """The climbers stop at the edge, and the rest of the unit goes no farther than they do."""
    edges = [next((at for at, met in field.climbable.entries(path) if met == area), None) for path in paths]
    farthest = max(edge for edge in edges if edge is not None)
    return [cut(path, (farthest if edge is None else edge) - _BRINK) for path, edge in zip(paths, edges, strict=True)]


def test_danger(umpire: Umpire, id: int, steps: Sequence[Step]) -> None:
    counts = dangers(umpire.battle.field, [step.path for step in steps])
    models = tuple(step.model for step, count in zip(steps, counts, strict=True) for _ in range(count))
    if not models:
        return
    roll = umpire.attempt(len(models), SAFE, Purpose.DANGER)
    umpire.record(DangerTested(id, models, roll))
    for model, wounds in Counter(model for model, die in zip(models, roll.dice, strict=True) if die == 1).items():
        if umpire.unit(id).vehicle:
            lose_hull_points(umpire, id, wounds)
        else:
            suffer(umpire, id, [umpire.unit(id).model(model)], wounds, save=None)
