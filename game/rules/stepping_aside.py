"""Getting out from under a tank."""

import numpy as np

from game.geometry.formations import honeycomb
from game.geometry.ground import Going
from game.geometry.lines import Lines
from game.geometry.points import EPSILON, Path, as_point, box_round
from game.geometry.squads import clear_of
from game.model.events import Abandoned, Mishap, Moved, MoveKind, Step
from game.model.units import Unit
from game.rules.regiments import nearest_fit, take_places
from game.rules.spacing import space
from game.rules.travel import test_danger
from game.rules.umpire import Umpire

# Models with no room this near to where they stood are lost.
_FARTHEST_STEP = 90.0


def step_aside(umpire: Umpire, unit: Unit, tank: int) -> None:
    battle = umpire.battle
    if unit.block:
        if block := nearest_fit(battle, unit, _FARTHEST_STEP + unit.block.width, [tank]):
            take_places(umpire, unit.id, MoveKind.STEP_ASIDE, block)
        else:
            umpire.record(Abandoned(unit.id, tuple(model.id for model in unit.models), Mishap.NO_ROOM))
        return
    under = np.flatnonzero(unit.crowd.gaps(battle.units[tank].crowd).ravel() < -EPSILON).tolist()
    held, radii = unit.crowd.centres.copy(), unit.crowd.radii
    free = space(battle, unit, box_round(held, _FARTHEST_STEP + radii.max()), [tank])
    held[under] = np.nan
    paths: dict[int, Path] = {}
    for index in under:
        model, going = unit.models[index], Going(battle.field.ground, float(radii[index]))
        spots = honeycomb(model.at, 2.0, _FARTHEST_STEP)
        spots = spots[free.free(spots, going.radius) & clear_of(spots, index, held, radii)]
        spots = spots[going.room_at(spots) & ~going.walls.obstruct(Lines.joining(unit.crowd.centres[[index]], spots))]
        if len(spots):
            held[index], paths[model.id] = spots[0], (model.at, as_point(spots[0]))
    steps = [Step(id, path, unit.model(id).body.facing, 0.0, 0.0) for id, path in paths.items()]
    if lost := tuple(unit.models[index].id for index in under if unit.models[index].id not in paths):
        umpire.record(Abandoned(unit.id, lost, Mishap.NO_ROOM))
    if steps:
        umpire.record(Moved(unit.id, MoveKind.STEP_ASIDE, tuple(steps)))
        test_danger(umpire, unit.id, steps)
