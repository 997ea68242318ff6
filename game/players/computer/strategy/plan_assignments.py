"""Turns a battle plan into an assignment for each unit, and into a line for the hint."""

from collections import Counter

from game.geometry.shapes.points import Point
from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle
from game.model.units import Unit
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.unit_stats import stats_of
from game.players.computer.goals.errands import errands_of
from game.players.computer.goals.places import Place
from game.players.computer.goals.sites import sites_of
from game.players.computer.goals.trigger_worth import last_round
from game.players.computer.planning.battle_plan import BattlePlan
from game.players.computer.strategy.assignments import Assignment, objective_assignment
from game.players.computer.strategy.errand_planner import errand_assignment, runner_for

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
    """Says in a short sentence where the side's army is going."""
    sent = Counter[Place]()
    for unit in battle.army(side):
        if unit.models and (place := plan.places.get(unit.id)) and place.name:
            sent[place] += round(stats_of(battle, unit).worth)
    if not sent:
        return tr("The plan is to go after the enemy.")
    main = sent.most_common(1)[0][0]
    if len(sent) == 1 or not set(sent) <= set(sites_of(battle).places):
        return tr("The plan is to make for {place}.", place=tr_name(main.name))
    return tr_plural(
        "The plan is to hold {count} objective, with most at {place}.",
        "The plan is to hold {count} objectives, with most at {place}.",
        len(sent),
        place=tr_name(main.name),
    )
