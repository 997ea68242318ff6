"""The victory points that ride on a unit, a model or a building: those that its loss would give away or forfeit."""

import math

import numpy as np

from game.cache import cached
from game.geometry.shapes.points import Floats, as_array
from game.model.battle import Battle
from game.model.scenario import CHARACTER, GENERAL, When, same_name
from game.model.units import Model, Unit
from game.players.computer.evaluation.mobility import distance_per_turn
from game.players.computer.goals.errands import errands_of, relic_worth, share_of_count
from game.players.computer.goals.trigger_worth import LiveTrigger, trigger_worths, turns_left

# A unit that is on its way has this chance of getting there, at best. A bearer that falls only drops its relic.
_GETS_THERE, _RECOVERED = 0.6, 0.5


def _losses(battle: Battle, side: int) -> list[LiveTrigger]:
    """The triggers that wait for a loss of this side's."""
    live = trigger_worths(battle)
    return [each for each in live if each.trigger.when is When.LOSES and each.trigger.side in (None, side)]


def model_bounty(battle: Battle, unit: Unit, model: Model) -> float:
    """What the enemy gains by killing this model, for being the general or another character."""
    if not (model.general or model.character):
        return 0.0
    rank = GENERAL if model.general else CHARACTER
    wanted = (live for live in _losses(battle, unit.side) if same_name(live.trigger.unit, rank))
    return math.fsum(live.worth_to(1 - unit.side) / (1 if model.general else live.trigger.count) for live in wanted)


@cached
def building_bounties(battle: Battle, side: int) -> dict[int, float]:
    """What the side gains, by id, when each building or bridge that a trigger names comes down. It may be a loss."""
    bounties: dict[int, float] = {}
    for live in trigger_worths(battle):
        if live.trigger.when is When.LOSES and live.trigger.unit:
            pieces = ((building.id, battle.building(building.id)) for building in battle.buildings())
            named = [id for id, piece in pieces if piece and live.trigger.names(piece.name)]
            needed = len(named) * live.trigger.units_needed / len(live.trigger.units)
            bounties |= {id: bounties.get(id, 0.0) + live.worth_to(side) / needed for id in named}
    return bounties


@cached
def errand_stakes(battle: Battle) -> Floats:
    """What each unit, by id, can be expected to gain on an errand. The nearest have the largest part of it."""
    stakes = np.zeros(len(battle.units))
    for side in (0, 1):
        for errand in (errand for errand in errands_of(battle, side) if errand.most > 0):
            units = [battle.units[id] for id in errand.worths if battle.carrier_of(battle.units[id]).on_table]
            metres = errand.place.outside(as_array(battle.carrier_of(unit).centre for unit in units))
            turns = metres / np.array([max(distance_per_turn(battle, unit), 1.0) for unit in units])
            in_time = np.clip(turns_left(battle, side) + 0.5 - turns, 0, 1)
            claims = np.array([errand.worths[unit.id] for unit in units]) * in_time * 0.85**turns
            claims *= _GETS_THERE * errand.most / max(claims.sum(), errand.most)
            ids = [unit.id for unit in units]
            stakes[ids] = np.maximum(stakes[ids], claims)
    return stakes


@cached
def unit_bounties(battle: Battle) -> Floats:
    """What each unit's loss, by id, would cost its side, apart from any errand."""
    bounties = np.zeros(len(battle.units))
    for side in (0, 1):
        losses = _losses(battle, side)
        for unit in battle.army(side):
            bounties[unit.id] = math.fsum(_RECOVERED * relic_worth(battle, number, side) for number in unit.carries)
            if losses and unit.models:
                bounties[unit.id] += math.fsum(model_bounty(battle, unit, model) for model in unit.models)
                bounties[unit.id] += math.fsum(
                    live.worth_to(1 - side) * share_of_count(battle, live, unit)
                    for live in losses
                    if live.trigger.unit.casefold() not in (GENERAL, CHARACTER)
                )
    return np.maximum(bounties, 0)
