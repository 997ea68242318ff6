"""Moves models along their paths, with the tests for climbing and for dangerous ground."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from game.geometry.formations.squad_mover import SquadMover
from game.geometry.shapes.points import EPSILON, Path, Point, bearing, bounds_of_paths, path_length, truncate_path
from game.model.battlefield import Battlefield
from game.model.events import DangerTested, KindOfTest, ModelMove, Moved, MoveKind
from game.model.rolls import Reason, ReasonCode, RollLimit, TargetNumber
from game.model.units import Unit
from game.rules.dice import Purpose
from game.rules.movement.unit_ground import ON_FOOT, finds_paths, ground_for, jumps
from game.rules.umpire import Umpire
from game.rules.vehicles.damage import lose_hull_points
from game.rules.wounds.feel_no_pain import to_feel_no_pain
from game.rules.wounds.saving_throws import take_wounds

SAFE = TargetNumber(2, (Reason(ReasonCode.DANGEROUS),))
SAFE_LANDING = TargetNumber(SAFE.value, (Reason(ReasonCode.LANDING),))
# A model that fails to climb stops this far short, so that it is plainly outside.
_BRINK = 0.01


def count_danger_tests(field: Battlefield, paths: Sequence[Path]) -> list[int]:
    """How many dangerous terrain tests each path calls for."""
    areas = field.dangerous.near(bounds_of_paths(paths))
    return [len(areas.areas_on(path)) for path in paths] if areas else [0] * len(paths)


def landing_tests(field: Battlefield, spots: Sequence[Point]) -> list[int]:
    """How many tests a model takes for coming down at each spot: one in difficult ground of any kind."""
    return [int(field.ground.slow_outlines.holds(spot)) for spot in spots]


def danger_tests(field: Battlefield, unit: Unit, paths: Sequence[Path], on_foot: bool = False) -> list[int]:
    """How many dangerous terrain tests the unit takes on each path. A jump risks only its landing."""
    if on_foot or not jumps(unit):
        return count_danger_tests(field, paths)
    landings = landing_tests(field, [path[-1] for path in paths])
    return [tests if path_length(path) > EPSILON else 0 for path, tests in zip(paths, landings, strict=True)]


def climbs_on(field: Battlefield, paths: Sequence[Path]) -> list[int]:
    """The climbable areas that any of the paths goes into, in the order in which they are met."""
    if not (areas := field.climbable.near(bounds_of_paths(paths))):
        return []
    met = sorted(entry for path in paths for entry in areas.entries(path))
    return list(dict.fromkeys(area for _, area in met))


def climb_tests(field: Battlefield, unit: Unit, paths: Sequence[Path], on_foot: bool = False) -> list[int]:
    """The climbs on the paths that the unit must take a test for."""
    untested = unit.fleeing or finds_paths(unit) or (not on_foot and jumps(unit))
    return [] if untested else climbs_on(field, paths)


def initiative_test(unit: Unit) -> RollLimit:
    """The most that a unit may roll to climb or to leave a fight: its lowest Initiative."""
    lowest = min(model.profile.I for model in unit.models)
    return RollLimit(lowest, (Reason(ReasonCode.LOWEST_INITIATIVE, (lowest,)),))


def failed_climb(umpire: Umpire, id: int, paths: Sequence[Path], on_foot: bool = False) -> int | None:
    """Takes a test for each climb on the paths until one fails, and returns that climb's area."""
    unit = umpire.unit(id)
    areas, limit = climb_tests(umpire.battle.field, unit, paths, on_foot), initiative_test(unit)
    return next((area for area in areas if not umpire.test(id, KindOfTest.CLIMB, limit, Purpose.CLIMB)), None)


def move_models(
    umpire: Umpire,
    id: int,
    kind: MoveKind,
    paths: Sequence[Path],
    allowances: Sequence[float],
    squad: Callable[[], SquadMover],
    facing: float | None = None,
    boarding: bool = False,
) -> bool:
    """Moves the unit along paths that are known to be legal. Returns False if it stopped short at a climb."""
    field, unit, on_foot = umpire.battle.field, umpire.unit(id), kind in ON_FOOT
    if (stopped_by := failed_climb(umpire, id, paths, on_foot)) is not None:
        paths = squad().halt(_up_to(field, paths, stopped_by))
    ground = ground_for(umpire.battle, unit, on_foot)
    ground = ground.unslowed if kind is MoveKind.FALL_BACK else ground
    steps = tuple(
        ModelMove(model.id, path, final_facing(path) if facing is None else facing % 360, cost, allowance)
        for model, path, cost, allowance in zip(unit.models, paths, ground.costs(paths), allowances, strict=True)
        if path_length(path) > EPSILON or (facing is not None and unit.vehicle)
    )
    if steps or kind is MoveKind.MOVE:
        umpire.record(Moved(id, kind, steps, already_there=boarding and not steps))
    roll_danger_tests(umpire, id, steps, on_foot)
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


def roll_danger_tests(umpire: Umpire, id: int, steps: Sequence[ModelMove], on_foot: bool = True) -> None:
    """Rolls for each dangerous area on each model's path, or for its landing if it jumped."""
    unit = umpire.unit(id)
    counts = danger_tests(umpire.battle.field, unit, [step.path for step in steps], on_foot)
    if models := tuple(step.model for step, count in zip(steps, counts, strict=True) for _ in range(count)):
        roll_for_danger(umpire, id, models, SAFE if on_foot or not jumps(unit) else SAFE_LANDING)


def roll_for_danger(umpire: Umpire, id: int, models: tuple[int, ...], needs: TargetNumber) -> None:
    """Rolls a test for each entry of `models`, and deals the wounds."""
    unit, roll = umpire.unit(id), umpire.attempt(len(models), needs, Purpose.DANGER)
    umpire.record(DangerTested(id, models, roll))
    for model, wounds in Counter(model for model, die in zip(models, roll.dice, strict=True) if die == 1).items():
        if unit.vehicle:
            lose_hull_points(umpire, id, wounds)
        else:
            victim = unit.model(model)
            take_wounds(umpire, id, [victim], wounds, save=None, pain=to_feel_no_pain(victim.profile, unit))
