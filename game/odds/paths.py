"""What dangerous ground may cost a unit that moves through it."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from game.model.battle import Battle
from game.model.units import Unit, VehicleEffect
from game.odds.chances import characteristic_chance, pass_chance
from game.odds.losses import Losses
from game.odds.markov.unit_states import binomial
from game.odds.markov.vehicle_states import HullOdds
from game.rules.movement.climbing_and_danger import SAFE, initiative_test
from game.rules.movement.planners.plan import Plan
from game.rules.vehicles.driving import UNHARMED
from game.rules.wounds.feel_no_pain import to_feel_no_pain


def plan_odds(battle: Battle, plan: Plan) -> Losses:
    """What the move may cost if it is made in full. Models that a regiment leaves behind are lost for certain."""
    unit, losses = battle.units[plan.unit.id], path_odds(plan.unit, plan.dangers)
    left = len(unit.models) - len(plan.unit.models)
    return replace(losses, lost=(0.0,) * left + losses.lost, points=losses.points + unit.points - plan.unit.points)


def of_climbing(unit: Unit, climbs: int) -> float:
    """The chance that the unit gets over so many walls or cliffs."""
    return characteristic_chance(initiative_test(unit).value) ** climbs


def path_odds(unit: Unit, dangers: Sequence[int]) -> Losses:
    """What terrain tests may cost a unit. `dangers` has the number that each model takes."""
    if unit.vehicle:
        hull = _hull_odds(unit, sum(dangers)) if unit.hull else _walker_odds(unit, sum(dangers))
        return Losses((1 - hull.destroyed, hull.destroyed), hull.destroyed * unit.points, hull=hull)
    lost, points = np.ones(1), 0.0
    for model, tests in zip(unit.models, dangers, strict=True):
        hurts = (1 - pass_chance(SAFE)) * (1 - pass_chance(to_feel_no_pain(model.profile, unit)))
        dies = float(binomial(tests, hurts)[model.profile.W :].sum())
        lost, points = np.convolve(lost, np.array([1 - dies, dies])), points + dies * model.profile.points
    return Losses(tuple(lost.tolist()), points)


def _walker_odds(walker: Unit, tests: int) -> HullOdds:
    """The odds for a walker, which loses 1 HP for each test that it fails."""
    HP, fails = walker.models[0].profile.W, binomial(tests, 1 - pass_chance(SAFE))
    lost = np.bincount(np.minimum(np.arange(len(fails)), HP), fails, HP + 1)
    return _still_shaken(walker, tuple(lost.tolist()))


def _hull_odds(hull: Unit, tests: int) -> HullOdds:
    """The odds for any other vehicle, which stops at the first test that it fails."""
    HP, clear = hull.models[0].profile.W, pass_chance(UNHARMED) ** tests
    odds = _still_shaken(hull, (clear, 1 - clear, *[0.0] * (HP - 1)))
    return replace(odds, immobilised=1 - clear - odds.destroyed)


def _still_shaken(vehicle: Unit, lost: tuple[float, ...]) -> HullOdds:
    """The odds of losing these HP. A vehicle that is shaken already stays so if it survives."""
    return HullOdds(lost, shaken=1 - lost[-1] if vehicle.suffers(VehicleEffect.SHAKEN) else 0.0)
