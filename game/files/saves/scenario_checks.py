"""Checks that a save's scenario is one that a map could have held."""

from game.files.maps import limits
from game.model.battlefield import Battlefield, Placement
from game.model.scenario import Objective, Trigger

_SIDE_OR_NONE = (None, 0, 1)


def is_valid_scenario(field: Battlefield) -> bool:
    """Whether every number is in range. A name that matches nothing does no harm: it is never satisfied."""
    scenario = field.scenario
    return (
        len(scenario.objectives) <= limits.OBJECTIVES
        and len(scenario.triggers) <= limits.TRIGGERS
        and len(field.placements) <= limits.PLACED_UNITS
        and scenario.first_turn in _SIDE_OR_NONE
        and all(0 <= share <= 100 for share in scenario.reserves)
        and all(1 <= share <= 100 for share in scenario.strength)
        and all(map(_valid_objective, scenario.objectives))
        and all(map(_valid_trigger, scenario.triggers))
        and all(map(_valid_placement, field.placements))
    )


def _valid_objective(objective: Objective) -> bool:
    sized = 0 < objective.radius <= limits.TABLE_METRES
    return sized and 0 <= objective.points <= limits.SCORE and objective.side in _SIDE_OR_NONE


def _valid_trigger(trigger: Trigger) -> bool:
    return (
        all(side in _SIDE_OR_NONE for side in (trigger.side, trigger.win, trigger.revive))
        and 1 <= trigger.count <= limits.COUNT
        and 1 <= trigger.round <= limits.ROUNDS
        and all(abs(points) <= limits.SCORE for points in trigger.score)
        and all(len(names) <= limits.TRIGGERS for names in (trigger.after, trigger.unless, trigger.remove))
    )


def _valid_placement(placement: Placement) -> bool:
    timely = placement.round is None or 1 <= placement.round <= limits.ROUNDS
    return timely and placement.side in (0, 1) and len(placement.after) <= limits.TRIGGERS
