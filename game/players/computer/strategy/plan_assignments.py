"""Turns a battle plan into an assignment for each unit, and into a line for the hint."""

from game.geometry.shapes.points import Point
from game.i18n import tr
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.evaluation.situation import Situation
from game.players.computer.goals.errands import errands_of
from game.players.computer.goals.sites import sites_of
from game.players.computer.goals.trigger_worth import last_round
from game.players.computer.planning.battle_plan import BattlePlan
from game.players.computer.strategy.assignments import Assignment, objective_assignment
from game.players.computer.strategy.errand_planner import errand_assignment, runner_for
from game.text.lists import join_names

# However much rides on a unit, a turn's march is worth no more than this share of taking its site from the enemy.
_MOST_URGENT = 0.75
# And it is worth at least this share of the unit.
_LEAST_URGENT = 0.02


def planned_assignments(situation: Situation, plan: BattlePlan) -> dict[int, Assignment]:
    """The assignments of the side's units that the plan sends to a place."""
    battle, assignments = situation.battle, {}
    for unit in battle.army(situation.side):
        if not unit.models or not (place := plan.places.get(unit.id)):
            continue
        if place in situation.sites.places:
            assignments[unit.id] = _to_a_site(situation, plan, unit, place.at)
        elif battle.carrier_of(unit).on_table:
            errands = (each for each in errands_of(battle, unit.side) if each.worths.get(unit.id, 0.0) > 0)
            errand = next((each for each in errands if each.place == place), None)
            if errand and situation.errand_value(errand, unit, errand.worths[unit.id]) > 0:
                runner = runner_for(battle, unit, errand, situation.weights.detour)
                assignments[unit.id] = errand_assignment(situation, runner)
    return assignments


def _to_a_site(situation: Situation, plan: BattlePlan, unit: Unit, marker: Point) -> Assignment:
    """A turn's march is worth the unit's stake, spread over the rounds for which it will be there."""
    battle, weights = situation.battle, situation.weights
    rounds = max(last_round(battle) + 1 - max(battle.round + plan.turns[unit.id] - 1, battle.round, 2), 1)
    site, worth = situation.sites.markers.index(marker), situation.stats(unit).worth
    points = min(plan.stakes[unit.id] / rounds, 2 * _MOST_URGENT * situation.sites.to_come(battle.turn)[:, site].max())
    per_round = weights.objective_approach * situation.control.victory_point * points
    # Guns that stand still are not hanging back. Nobody may, when there will be no second chance.
    least = weights.min_advance * worth * (1 + 2 * situation.sites.decisive[site] / rounds) - situation.firepower(unit)
    return objective_assignment(battle, unit, marker, float(max(per_round, least, _LEAST_URGENT * worth)))


def plan_text(battle: Battle, side: int, plan: BattlePlan) -> str:
    """Says in a sentence where the side's army is going."""
    sites = sites_of(battle).places
    sought = dict.fromkeys(plan.places[u.id] for u in battle.army(side) if u.models and u.id in plan.places)
    if errands := [place.name for place in sought if place not in sites and place.name]:
        return tr("The plan is to make for {places}.", places=join_names(errands))
    held, left = ([place.name for place in sites if place.name and (place in sought) is kept] for kept in (True, False))
    if not held:
        return tr("The plan is to go after the enemy.")
    if not left:
        return tr("The plan is to fight for {places}.", places=join_names(held))
    return tr("The plan is to fight for {places}, and to leave {rest}.", places=join_names(held), rest=join_names(left))
