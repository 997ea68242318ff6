"""Predicts the enemy's next turn, by judging the battle from its side as `normal` would."""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.geometry.shapes.points import as_array
from game.model.battle import Phase
from game.model.units import Unit
from game.odds.markov.unit_states import with_units
from game.players.computer.evaluation.mobility import MEAN_RUN
from game.players.computer.evaluation.poses import at_pose, contact_poses
from game.players.computer.evaluation.situation import Situation
from game.players.computer.movement.move_choice import likely_move
from game.players.computer.strategy.assignments import Assignment
from game.players.computer.strategy.hunting import assign_target
from game.players.computer.strategy.plan_assignments import planned_assignments
from game.players.computer.styles import NORMAL

# It expects a charge to reach if its chance is above this.
_LIKELY = 0.5


class PredictedMove(NamedTuple):
    """Where an enemy would stand after its move and any run, and where a charge would take it from there."""

    moved: Unit
    charging: Unit | None = None


def _predict_move(theirs: Situation, enemy: Unit, assignment: Assignment) -> PredictedMove:
    (x, y, facing), intent = likely_move(theirs, theirs.battle, enemy, assignment)
    if intent.charge is None and intent.target is None and math.dist((x, y), assignment.goal) > assignment.near:
        x, y = assignment.waypoint(theirs.battle, enemy, (x, y), 0.8 * MEAN_RUN)
    moved = at_pose(enemy, (x, y, facing))
    if intent.charge is None or intent.chance <= _LIKELY or (target := theirs.battle.units[intent.charge]).hull:
        return PredictedMove(moved)
    depths = np.array([theirs.stats(enemy).depth + theirs.stats(target).depth])
    x, y, facing = contact_poses(np.array((x, y)), as_array([target.centre]), depths, 0.5)[0].tolist()
    return PredictedMove(moved, replace(at_pose(enemy, (x, y, facing)), foes=(target.id,)))


def predict_moves(situation: Situation) -> dict[int, PredictedMove]:
    """Predicts, by unit id, the move of each enemy that is likely to be free to make one."""
    now = situation.battle
    battle = replace(now, side=1 - now.side, round=now.round + (now.side != now.first), phase=Phase.MOVEMENT)
    theirs, found = Situation(battle, battle.side, NORMAL), {}
    assignments = planned_assignments(theirs, situation.plan) if situation.plan else {}
    pinned = {intent.charge for intent in situation.intents.values() if intent.chance > _LIKELY}
    for enemy, move in zip(situation.enemies, situation.foes.moves.tolist(), strict=True):
        if move and not (enemy.locked or enemy.fleeing or enemy.flyer or enemy.id in pinned):
            assignment = assignments.get((battle.passengers(enemy) or enemy).id) or assign_target(theirs, enemy, None)
            found[enemy.id] = _predict_move(theirs, enemy, assignment)
    return found


def after_predicted_moves(situation: Situation, unit: Unit, expected: Mapping[int, PredictedMove]) -> Situation:
    """The situation after those moves. A charge on `unit` itself depends on where it goes, and so is left out."""
    units, enemies = situation.battle.units, []
    for id, (moved, charging) in expected.items():
        # Whatever has since been thinned, caught or routed will have other plans.
        if len(units[id].models) == len(moved.models) and not units[id].locked and not units[id].fleeing:
            stands = charging and all(foe != unit.id and units[foe].on_table for foe in charging.foes)
            enemies.append(charging if charging and stands else moved)
    predicted = Situation(with_units(situation.battle, *enemies), situation.side, situation.style)
    predicted.unit_values = situation.unit_values
    return predicted
