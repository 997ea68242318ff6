"""Checks that a save's scenario is one that a map could have held, and that its events fit it."""

from game.files.maps import limits
from game.model import events as ev
from game.model.battle import Battle
from game.model.battlefield import Battlefield, Placement
from game.model.scenario import Objective, Trigger, When
from game.model.units import Absence

_SIDE_OR_NONE = (None, 0, 1)
_MOST_AT_ONCE = 1_000_000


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


def is_valid_scenario_event(event: ev.ScenarioEvent, battle: Battle) -> bool:
    """Whether the event can happen to the battle. One that names what is not there may raise."""
    scenario = battle.field.scenario
    match event:
        case ev.TriggerFired():
            trigger = scenario.triggers[event.trigger]
            again = event.times > 1 or event.trigger in battle.progress.times
            due = event.gained == tuple(points * event.times for points in trigger.score)
            return event.trigger >= 0 and 1 <= event.times <= _MOST_AT_ONCE and due and (trigger.repeat or not again)
        case ev.AreaHeld():
            holds = event.trigger >= 0 and scenario.triggers[event.trigger].when is When.HOLDS
            return holds and 0 <= event.rounds <= battle.round
        case ev.TerrainRemoved():
            return bool(event.pieces) and all(i >= 0 and not battle.field.terrain[i].removed for i in event.pieces)
    unit = battle.units[event.unit]
    match event:
        case ev.Reinforced():
            return unit.absence is Absence.AWAITED and (event.block is None) == (not unit.entry.files)
        case ev.Exited():
            return bool(unit.models) and unit.deployed and not unit.away and not unit.locked
        case ev.Revived():
            return not unit.models and not unit.carries
        case ev.PickedUp():
            free = all(event.objective not in each.carries for each in battle.units)
            return event.objective >= 0 and scenario.objectives[event.objective].carried and free and unit.on_table
        case ev.PutDown():
            on_table = all(-1 <= at <= side + 1 for at, side in zip(event.at, battle.field.size, strict=True))
            return event.objective in unit.carries and on_table
