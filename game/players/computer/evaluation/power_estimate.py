"""What a power is worth to the side that casts it, in points."""

import math

import numpy as np
from msgspec.structs import replace

from game.cache import cached_property
from game.model.battle import Phase
from game.model.profiles import Profile
from game.model.units import Model, Unit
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


class Outlook:
    """What a unit can expect to destroy, less what it can expect to lose, before the caster's next turn.

    The `unit` may be of either side, and may differ by a power from the one in the caster's `situation`.
    """

    def __init__(self, situation: Situation, unit: Unit) -> None:
        battle = situation.battle if unit is situation.battle.units[unit.id] else situation.battle.with_unit(unit)
        self.unit, self._own = unit, Situation(battle, unit.side, situation.style)
        self._own.unit_values = situation.unit_values
        self._friend, self._replies = unit.side == situation.side, not situation.enemy_has_no_turn_left

    @cached_property
    def _table(self) -> ThreatTable:
        return ThreatTable(self._own, self.unit, np.array([pose_of(self.unit)]))

    @cached_property
    def fire(self) -> float:
        """What its best volley is worth."""
        own, unit = self._own, self.unit
        fires = not cannot_shoot(unit) if self._friend else self._replies and not unit.locked
        if not (fires and own.enemies and own.stats(unit).range):
            return 0.0
        return float(self._table.worth_of_fire(self._table.fire(np.array([firing_state_now(unit)]))).max())

    @cached_property
    def fighting_and_danger(self) -> float:
        """What its fight or its best charge is worth, less what may be done to it."""
        own, unit = self._own, self.unit
        if unit.locked:
            attackers = [(own.battle.units[id], unit.face_to(id), False) for id in unit.foes]
            return -own.fight(unit, attackers, rounds=1 + self._replies)
        return self._charge() - self._danger() if own.enemies else 0.0

    def _charge(self) -> float:
        table = self._table
        if not self._friend:
            return _CHARGE_HEEDED * float(table.next_turn_charge()[0]) if self._replies and not self.unit.hull else 0.0
        return 0.0 if cannot_charge(self.unit) else max(float((table.charge_chances * table.charge_gains()).max()), 0.0)

    def _danger(self) -> float:
        if self._friend and not self._replies:
            return 0.0
        fire, charges = (threats[0] for threats in self._table.threats)
        if not self._friend:
            fire = fire * [not cannot_shoot(enemy) for enemy in self._own.enemies]
        return _FIRE_HEEDED * float(fire.sum()) + _CHARGE_HEEDED * float(charges.max())

    def gain_over(self, before: "Outlook") -> float:
        """How much better off the unit is than before. Only the parts that its changes bear on are worked out."""
        pairs = {(old.profile, new.profile) for old, new in zip(before.unit.models, self.unit.models, strict=True)}
        gain = 0.0
        if any((old.BS, old.guns, old.rules) != (new.BS, new.guns, new.rules) for old, new in pairs):
            gain += self.fire - before.fire
        if any(_apart_from_shooting(old) != _apart_from_shooting(new) for old, new in pairs):
            gain += self.fighting_and_danger - before.fighting_and_danger
        return gain


def _apart_from_shooting(profile: Profile) -> Profile:
    return replace(profile, BS=0, weapons=tuple(weapon for weapon in profile.weapons if not weapon.shoots))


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
