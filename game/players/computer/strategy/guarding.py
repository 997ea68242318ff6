"""What a side must protect, how it keeps that safe, and where it can head off an enemy that is on an errand."""

import math

from game.geometry.shapes.points import Point, as_array, as_point, distances, lerp
from game.model.units import Unit
from game.players.computer.evaluation.mobility import MEAN_RUN, distance_per_turn
from game.players.computer.evaluation.situation import Situation
from game.players.computer.goals.bounties import building_bounties, unit_bounties
from game.players.computer.goals.errands import errands_of, has_stakes
from game.players.computer.goals.places import Place
from game.players.computer.goals.trigger_worth import lead_in_time, win_worth
from game.players.computer.movement.distance_field import UNREACHABLE
from game.players.computer.strategy.assignments import Assignment, ground_units

# A unit is prized if its bounty, against its own worth, is above so many times that of the least prized, and so much.
_PRIZED_TIMES, _PRIZED_MORE = 2.0, 1.0
# A bearer that is within so many metres of the middle of its zone is home.
_HOME = 90.0


def prized_units(situation: Situation) -> list[Unit]:
    """The side's units on which far more victory points ride than on the rest, such as a hunted general or a bearer."""
    if not has_stakes(situation.battle):
        return []
    units = ground_units(situation.battle, situation.side)
    bounties = situation.control.victory_point * unit_bounties(situation.battle)
    ratios = [bounties[unit.id] / situation.stats(unit).worth for unit in units]
    enough = _PRIZED_TIMES * min(ratios, default=0.0) + _PRIZED_MORE
    return [unit for unit, ratio in zip(units, ratios, strict=True) if ratio > enough or unit.carries]


def is_prized(situation: Situation, unit: Unit) -> bool:
    return any(each.id == unit.id for each in prized_units(situation))


def places_to_guard(situation: Situation) -> list[Place]:
    """What to keep the enemy from: the places of its errands, and the units and buildings that must not be lost."""
    battle, side = situation.battle, situation.side
    wards = [battle.carrier_of(unit) for unit in prized_units(situation)]
    wards += [battle.target(id) for id, points in building_bounties(battle, side).items() if points < 0]
    places = [errand.place for errand in errands_of(battle, 1 - side) if errand.most > 0]
    return places + [Place(ward.name, ward.centre, 0.0) for ward in wards]


def _wins_by_waiting(situation: Situation) -> bool:
    """Whether time will win the battle for the side, and the enemy has nowhere to go but at its units."""
    battle = situation.battle
    if situation.sites or not has_stakes(battle) or places_to_guard(situation):
        return False
    return lead_in_time(battle, situation.side) >= win_worth(battle) / 2


def keep_safe(situation: Situation, unit: Unit) -> Assignment | None:
    """Takes a bearer with nowhere to deliver to back to its zone, and keeps back an army that has only to survive."""
    battle = situation.battle
    if unit.carries:
        per_round = situation.weights.min_advance * float(situation.unit_values[unit.id])
        home = battle.field.zones[unit.side].areas[0].middle
        return Assignment(home, _HOME, per_round / max(distance_per_turn(battle, unit), MEAN_RUN))
    return Assignment(unit.centre, UNREACHABLE) if _wins_by_waiting(situation) else None


def meeting_point(situation: Situation, target: Unit, turns: float) -> Point:
    """Where to make for a target that is so many turns away: ahead of it, if it is on an errand."""
    battle = situation.battle
    for errand in errands_of(battle, 1 - situation.side):
        if errand.worths.get(target.id, 0.0) > 0 and not target.locked:
            entrances = errand.place.entrances
            end = as_point(entrances[distances(as_array([target.centre]), entrances).argmin()])
            metres = min(turns / 2, 1.0) * distance_per_turn(battle, target)
            return lerp(target.centre, end, min(metres / max(math.dist(target.centre, end), 1.0), 1.0))
    return target.centre
