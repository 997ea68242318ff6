"""What a power is worth to the side that casts it, in points."""

import math

import numpy as np

from game.model.battle import Battle, Phase
from game.model.units import Model, TurnFlag, Unit
from game.odds.losses import Losses
from game.players.computer.evaluation.firing_states import firing_state_now
from game.players.computer.evaluation.poses import pose_of
from game.players.computer.evaluation.shooting_estimate import PINNED, share_lost
from game.players.computer.evaluation.situation import Situation
from game.players.computer.evaluation.threat_table import ThreatTable
from game.players.computer.evaluation.unit_stats import model_value
from game.rules.eligibility import cannot_charge, cannot_shoot

# An enemy has other targets, so only this much of its fire and of its charge is expected.
_FIRE_HEEDED, _CHARGE_HEEDED = 0.3, 0.6
# The share of a unit's worth that is saved by rallying it now, with this turn still to use.
_RALLY = 0.6


def _supposing(situation: Situation, battle: Battle, side: int) -> Situation:
    """A side's reading of a battle that differs only by a power, and so has every unit worth what it was."""
    supposed = Situation(battle, side, situation.style)
    supposed.unit_values = situation.unit_values
    return supposed


def outlook(situation: Situation, unit: Unit) -> float:
    """What the unit can expect to destroy, less what it can expect to lose, before the caster's next turn.

    The `unit` may be of either side, and may differ from the one in the situation's battle.
    """
    battle = situation.battle if unit is situation.battle.units[unit.id] else situation.battle.with_unit(unit)
    own, ours = _supposing(situation, battle, unit.side), unit.side == situation.side
    replies = not situation.enemy_has_no_turn_left
    if unit.locked:
        attackers = [(battle.units[id], unit.face_to(id), False) for id in unit.foes]
        return -own.fight(unit, attackers, rounds=1 + replies)
    if not own.enemies:
        return 0.0
    table, value = ThreatTable(own, unit, np.array([pose_of(unit)])), 0.0
    if own.stats(unit).range and (not cannot_shoot(unit) if ours else replies):
        value += float(table.worth_of_fire(table.fire(np.array([firing_state_now(unit)]))).max())
    if ours and not cannot_charge(unit):
        value += max(float((table.charge_chances * table.charge_gains()).max()), 0.0)
    elif not ours and replies and not unit.hull:
        value += _CHARGE_HEEDED * float(table.next_turn_charge()[0])
    fire, charges = (threats[0] for threats in table.threats)
    if not ours:
        flags = (TurnFlag.FIRED, TurnFlag.RAN)
        fire = fire * [not any(flag in enemy.turn_flags for flag in flags) for enemy in own.enemies]
    if replies or not ours:
        value -= _FIRE_HEEDED * float(fire.sum()) + _CHARGE_HEEDED * float(charges.max())
    return value


def rally_value(situation: Situation, unit: Unit) -> float:
    """A unit that rallies after the Movement phase has lost half of the turn's use."""
    return _RALLY * situation.stats(unit).worth * (1 if situation.battle.phase is Phase.MOVEMENT else 0.5)


def harm_value(situation: Situation, losses: dict[int, Losses]) -> float:
    """What the enemy loses to a power's weapon, less what friends do."""
    values = []
    for id, each in losses.items():
        unit = situation.battle.target(id)
        if not situation.battle.building(id):
            share = share_lost(unit, each) if each.hull else (each.wounds or 0.0) / unit.wounds
            share += (each.flees * situation.weights.rout + each.pinned * PINNED) * (1 - share)
            values.append(share * float(situation.unit_values[id]) * (-1 if unit.side == situation.side else 1))
    return math.fsum(values)


def backfire_cost(situation: Situation, unit: Unit, caster: Model) -> float:
    """What it costs for the caster to lose 1 W. Its last costs all that it is worth."""
    scale = float(situation.unit_values[unit.id]) / situation.stats(unit).worth
    return scale * model_value(unit.entry.models[caster.id]) / caster.profile.W
