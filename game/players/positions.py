"""How good it would be for a unit to stand at each of many points."""

import math

import numpy as np

from game.geometry.points import Floats, as_array, distances
from game.geometry.sight import clear_lines
from game.model.battle import Battle
from game.model.units import Unit
from game.odds.chances import of_charge
from game.players.appraisal import Appraisal
from game.players.atlas import atlas
from game.players.missions import Mission
from game.rules.dice import PIP
from game.rules.onsets import LONGEST_CHARGE
from game.rules.readiness import cannot_charge
from game.rules.sight import cover_from
from game.rules.speeds import allowances

# Each enemy has other things to attack, so only this much of its threat is counted.
_CAUTION = 0.3
_CHARGE_CHANCES = np.array([of_charge(needs) for needs in range(14)])


def _reaches(gaps: Floats) -> Floats:
    return _CHARGE_CHANCES[np.clip(np.ceil(gaps / PIP), 0, 13).astype(np.intp)]


def _spread(unit: Unit) -> float:
    """From its centre to its leading edge, roughly."""
    return float(unit.crowd.radii.mean()) * math.sqrt(len(unit.models))


def progress(battle: Battle, unit: Unit, mission: Mission, points: Floats) -> Floats:
    to_go = atlas(battle.field.ground, unit.models[-1].body.base.radius).cost_to(mission.goal, points)
    straight = distances(points, as_array([mission.goal]))[:, 0]
    there = np.clip((2 * mission.near + _spread(unit) / 2 - straight) / mission.near, 0, 1) if mission.near else 0.0
    return mission.prize * there - mission.urge * np.where(straight > mission.near, to_go - mission.near, 0.0)


def prospects(
    battle: Battle, unit: Unit, appraisal: Appraisal, points: Floats, moved: list[bool], attacking: bool
) -> Floats:
    """The best attack that it could make from each point, less some of all that could be done to it there."""
    field, count, spread = battle.field, len(points), _spread(unit)
    best, threat = np.zeros(count), np.zeros(count)
    for enemy in battle.enemies(unit):
        centres = enemy.crowd.centres
        nearest = centres[distances(points, centres).argmin(axis=1)]
        gaps = np.maximum(np.hypot(*(points - nearest).T) - enemy.crowd.radii.max() - spread, PIP)
        seen = clear_lines(field.sight_blockers, points, centres[:: max(1, len(centres) // 3)]).mean(axis=1)
        middle = np.broadcast_to(enemy.centre, points.shape)
        if attacking and not enemy.locked and appraisal.bands(unit):
            shots = zip(gaps.tolist(), cover_from(field, points, middle), moved, strict=True)
            fire = np.array([appraisal.volley(unit, enemy, gap + spread, cover, went) for gap, cover, went in shots])
            best = np.maximum(best, fire * np.sqrt(seen))
        if attacking and gaps.min() <= LONGEST_CHARGE and not cannot_charge(unit) and not enemy.flyer:
            best = np.maximum(best, appraisal.charge(battle, unit, enemy) * _reaches(gaps) * (seen > 0))
        if enemy.locked or enemy.fleeing:
            continue
        closer = gaps - max(allowances(enemy))
        if appraisal.bands(enemy):
            shots_back = zip(closer.tolist(), cover_from(field, middle, points), strict=True)
            fire = np.array([appraisal.volley(enemy, unit, gap + 45, cover, False) for gap, cover in shots_back])
            threat += fire * (0.3 + 0.7 * seen)
        if closer.min() <= LONGEST_CHARGE and not enemy.hull and not unit.flyer:
            threat += max(appraisal.charge(battle, enemy, unit), 0.0) * _reaches(closer)
    last_word = battle.round == field.rounds and unit.side != battle.first
    return best - (0.0 if last_word else _CAUTION) * threat
