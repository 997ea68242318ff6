"""Which unit goes where: to an objective, or after an enemy."""

import math
from typing import NamedTuple

from game.geometry.points import Point, as_array
from game.model.battle import Battle
from game.model.units import Unit
from game.players.appraisal import Appraisal, worth
from game.players.atlas import atlas
from game.rules.speeds import allowances
from game.rules.victory import FIRST_SCORING_ROUND, OBJECTIVE_RANGE

# One victory point, as a share of an army's worth.
_POINT = 0.035
MEAN_RUN = 52.5


class Mission(NamedTuple):
    """Be `near` to `goal`. Each metre still to go costs `urge` points, and being there now earns `prize`."""

    goal: Point
    near: float
    urge: float
    prize: float = 0.0


def assign(battle: Battle, side: int, appraisal: Appraisal) -> dict[int, Mission]:
    """The best pairing of a unit and an objective is made first, and so on. Units left over hunt."""
    free = [
        unit
        for unit in battle.standing(side)
        if not unit.locked and not unit.fleeing and not unit.flyer and max(allowances(unit))
    ]
    point = _POINT * sum(worth(unit) for unit in battle.standing()) / 2
    rounds_left = battle.field.rounds - battle.round + 1
    offers = []
    for unit in free:
        pace = max(allowances(unit)) + MEAN_RUN / 2
        chart = atlas(battle.field.ground, unit.models[-1].body.base.radius)
        start = as_array([min((model.at for model in unit.models), key=lambda at: math.dist(at, unit.centre))])
        for objective in battle.field.objectives:
            turns = max(float(chart.cost_to(objective, start)[0]) - OBJECTIVE_RANGE, 0) / pace
            offers.append((unit, objective, rounds_left - turns, pace))
    rivals = {objective: _rivals(battle, side, objective) for objective in battle.field.objectives}
    sent = dict.fromkeys(battle.field.objectives, 0)

    def gain(offer: tuple[Unit, Point, float, float]) -> float:
        unit, objective, rounds_there, _ = offer
        before, after = (_hold(sent[objective] + more, rivals[objective]) for more in (0, len(unit.models)))
        return (after - before) * math.pow(max(rounds_there, 0), 1.5)

    missions = {}
    while offers and gain(best := max(offers, key=gain)) > 0.15:
        unit, objective, _, pace = best
        prize = point * (battle.round >= FIRST_SCORING_ROUND)
        missions[unit.id] = Mission(objective, OBJECTIVE_RANGE * 0.55, 2 * point / pace, prize)
        sent[objective] += len(unit.models)
        offers = [offer for offer in offers if offer[0] is not unit]
    return {unit.id: missions.get(unit.id) or _hunt(battle, unit, appraisal) for unit in free}


def _rivals(battle: Battle, side: int, objective: Point) -> float:
    """The enemy models that are at an objective, or could soon be."""
    return sum(
        len(enemy.models) * min(1.0, (100 / (math.dist(enemy.centre, objective) + 1)) ** 2)
        for enemy in battle.standing(1 - side)
        if not enemy.fleeing
    )


def _hold(models: int, rivals: float) -> float:
    """A rough chance of holding an objective with so many models."""
    return models**2 / (models**2 + (0.6 * rivals + 1) ** 2)


def _hunt(battle: Battle, unit: Unit, appraisal: Appraisal) -> Mission:
    enemies = battle.enemies(unit)
    if not enemies:
        return Mission(unit.centre, 0.0, 0.0)
    prey = min(enemies, key=lambda enemy: math.dist(enemy.centre, unit.centre))
    brawls = appraisal.charge(battle, unit, prey) > 0 or not appraisal.bands(unit)
    return Mission(prey.centre, 45.0 if brawls else 0.4 * appraisal.bands(unit)[-1], worth(unit) / 800)
