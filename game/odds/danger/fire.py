"""The volleys that the enemy could fire at a unit in its next turn, after moving first."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.geometry.formations.squad_formation import hex_grid
from game.geometry.paths.cancellation import check_cancelled
from game.geometry.shapes.points import Point, as_point
from game.model.battle import Battle
from game.model.orders import Shoot
from game.model.units import Unit
from game.odds.area_hits import attacks_on
from game.odds.averages import mean_wounds
from game.odds.danger.aims import in_sight_from
from game.odds.danger.next_turn import Approach, planners, starting_points, within_reach
from game.odds.losses import Losses
from game.odds.volleys import shot_odds
from game.rules.movement.move_distances import COMBAT_SPEED, allowances
from game.rules.movement.movement_phase import MovementOrder
from game.rules.movement.planners import Planner, VehiclePlanner
from game.rules.previews import fire_reach
from game.rules.shooting.shooting_phase import check_shot
from game.rules.shooting.volleys import Volley
from game.rules.vehicles.flying import must_fly

# How many places with a view are tried, by a unit that gets no shot by standing still or by going straight ahead.
_VIEWPOINTS_TRIED = 3


class FireThreat(NamedTuple):
    """The most harmful volley that was found for an enemy unit. `firer` is the unit after its `moves`."""

    firer: Unit
    moves: tuple[MovementOrder, ...]
    volley: Volley
    losses: Losses


def fire_threats(battle: Battle, target: Unit) -> list[FireThreat]:
    """Every unit's fire that could harm the target, the worst first. The enemy's Movement phase is about to begin."""
    found = []
    for unit in within_reach(battle, target, fire_reach):
        harm, approach, volley = max(_volleys(battle, unit, target), key=lambda each: each[0], default=(0, None, None))
        if harm and approach and volley:
            losses = shot_odds(approach.battle, Shoot(unit.id, target.id))
            assert isinstance(losses, Losses)
            found.append(FireThreat(approach.battle.units[unit.id], approach.orders, volley, losses))
    return sorted(found, key=lambda threat: -(threat.losses.hull or threat.losses).mean)


def _volleys(battle: Battle, unit: Unit, target: Unit) -> list[tuple[float, Approach, Volley]]:
    """The volleys that the unit could fire from a few places, each with the mean wounds that it would cause."""
    found = []

    def try_firing(approach: Approach | None) -> None:
        check_cancelled()
        if not approach or not approach.battle.carrier_of(firer := approach.battle.units[unit.id]).on_table:
            return
        volley = check_shot(approach.battle, Shoot(unit.id, target.id))
        if isinstance(volley, Volley) and not must_fly(approach.battle, firer):
            attacks = attacks_on(approach.battle, volley.attacks, target)
            found.append((mean_wounds(attacks, target, battle.field), approach, volley))

    for start in starting_points(battle, unit, target):
        try_firing(start)
        for planner in planners(start.battle, start.battle.units[unit.id]):
            for order in _advances(planner, target.centre):
                try_firing(start.then(order))
            for aim in () if found else _viewpoints(planner, target):
                for order in _advances(planner, aim):
                    try_firing(start.then(order))
    return found


def _advances(planner: Planner, aim: Point) -> Iterator[MovementOrder]:
    """The whole move toward a point, and for a vehicle a slower one too."""
    yield planner.toward(aim).order
    if isinstance(planner, VehiclePlanner):
        yield planner.toward(aim, most=COMBAT_SPEED).order
    elif planner.unit.flyer:
        yield planner.stay().order


def _viewpoints(planner: Planner, target: Unit) -> list[Point]:
    """The places within about a move that are nearest to the target and in sight of it."""
    if not (move := max(allowances(planner.unit))):
        return []
    points = hex_grid(planner.start, move / 3, move)
    points = points[in_sight_from(planner.battle, points, target)]
    nearest = np.argsort(target.footprint.from_points(points).min(axis=1), kind="stable") if len(points) else ()
    return [as_point(points[index]) for index in nearest[:_VIEWPOINTS_TRIED]]
