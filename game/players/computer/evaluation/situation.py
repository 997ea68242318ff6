"""One side's reading of the battle at one decision: what each unit is worth, and what a charge would bring."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from game.cache import cached_property
from game.geometry.shapes.points import Floats, as_array, lerp
from game.model.battle import Battle
from game.model.events import KindOfTest
from game.model.units import Face, Unit
from game.odds.chances import leadership_chance
from game.players.computer.evaluation.enemy_arrays import EnemyArrays, enemy_arrays_of
from game.players.computer.evaluation.melee_estimate import Combatant, estimate_melee
from game.players.computer.evaluation.objective_control import ObjectiveControl
from game.players.computer.evaluation.shooting_estimate import FiringState, volley_damage
from game.players.computer.evaluation.unit_stats import UnitStats, stats_of
from game.players.computer.evaluation.unit_strength import mean_army_value
from game.players.computer.goals.bounties import errand_stakes, unit_bounties
from game.players.computer.goals.errands import Errand, has_stakes
from game.players.computer.goals.sites import sites_of
from game.players.computer.goals.trigger_worth import comes_back, lead_in_time
from game.players.computer.planning.battle_plan import BattlePlan
from game.players.computer.styles import PlayStyle
from game.rules.eligibility import cannot_overwatch
from game.rules.high_ground import on_the_flat, unit_level
from game.rules.morale.leadership import Leadership, leadership

_FLEEING = 0.55
_COMES_BACK = 0.6
_GENERAL = 1.15
_LAST_FEW = 3
# The share of its worth that a side gives up by taking a unit off the table.
_LEAVING = 0.4
# The share of what a unit stands to gain on an errand that it loses by being locked in a fight.
_HELD_UP = 0.5


class AttackIntent(NamedTuple):
    """What a unit means to do later in this turn: fire at one enemy, and charge a side of one."""

    target: int | None = None
    share: float = 0.0
    charge: int | None = None
    face: Face = Face.FRONT
    chance: float = 0.0


class Situation:
    """The battle as one side judges it. `intents` holds what each friend means to attack, and needs teamwork."""

    def __init__(
        self,
        battle: Battle,
        side: int,
        style: PlayStyle,
        intents: Mapping[int, AttackIntent] | None = None,
        plan: BattlePlan | None = None,
    ) -> None:
        self.battle, self.side, self.style, self.weights = battle, side, style, style.weights
        self.sites, self.intents, self.plan = sites_of(battle), intents or {}, plan
        self.foes = enemy_arrays_of(battle, 1 - side)
        self.enemies = self.foes.units
        # With teamwork, by unit id: what each enemy (columns) could gain by attacking each of this side's (rows).
        self.threats_by_unit: Floats | None = None
        # With teamwork: gives the situation after the enemy's expected reply.
        self.predicted: Callable[[], Situation] | None = None
        self._leaderships: dict[int, Leadership] = {}
        self._firepowers: dict[int, float] = {}

    def stats(self, unit: Unit) -> UnitStats:
        return stats_of(self.battle, unit)

    @property
    def enemy_has_no_turn_left(self) -> bool:
        """Whether the enemy will never have another turn."""
        return self.battle.next_turn_of(1 - self.side) >= 2 * self.battle.field.rounds

    @property
    def last_turn(self) -> bool:
        """Whether this side will never have another turn."""
        return self.battle.next_turn_of(self.side) >= 2 * self.battle.field.rounds

    @cached_property
    def control(self) -> ObjectiveControl:
        return ObjectiveControl(self.battle, self.side, self.weights)

    @cached_property
    def unit_values(self) -> Floats:
        """What each unit, by id, is worth to its side as things stand."""
        weights, unit_values = self.weights, self.survival_values + self.bounties
        plan = self.plan if weights.stakes and self.sites else None
        if weights.holding_value:
            unit_values += weights.holding_value * self.control.unit_values(ahead=not plan)
        waves = comes_back(self.battle, 0), comes_back(self.battle, 1)
        for unit in self.battle.units:
            if unit.models:
                stats = self.stats(unit)
                worth = stats.worth * (_GENERAL if stats.general_Ld else 1)
                if plan:
                    worth *= weights.price + weights.stakes * self.control.victory_point * plan.later_stakes[unit.id]
                worth *= _COMES_BACK if waves[unit.side] else 1
                unit_values[unit.id] += worth * (_FLEEING if unit.fleeing else 1)
                if unit.aboard is not None:
                    unit_values[unit.aboard] += (worth + self.bounties[unit.id]) / 4
        return unit_values

    @cached_property
    def bounties(self) -> Floats:
        """What each unit, by id, is worth for the victory points that ride on it."""
        if not has_stakes(self.battle):
            return np.zeros(len(self.battle.units))
        points = unit_bounties(self.battle) + errand_stakes(self.battle)
        return self.weights.bounty * self.control.victory_point * points

    def errand_value(self, errand: Errand, unit: Unit, points: float) -> float:
        """What it is worth for the unit to gain so many victory points on an errand. By an exit it is gone for good."""
        fights_on = errand.exit and not self.last_turn
        return self.control.victory_point * points - fights_on * _LEAVING * self.stats(unit).worth

    @cached_property
    def survival_values(self) -> Floats:
        """What each unit, by id, is worth for keeping a side that is ahead from being wiped out."""
        battle, values = self.battle, np.zeros(len(self.battle.units))
        for side in (0, 1):
            units = [unit for unit in battle.units if unit.side == side and unit.models and not unit.flyer]
            if len(units) <= _LAST_FEW:
                lead = lead_in_time(battle, side)
                ahead = (1 + math.tanh(lead / (self.control.scorings_left + 0.5))) / 2
                for unit in units:
                    values[unit.id] = self.weights.survival * mean_army_value(battle) * ahead / len(units) ** 3
        return values

    def leadership_of(self, unit: Unit) -> Leadership:
        if unit.id not in self._leaderships:
            self._leaderships[unit.id] = leadership(self.battle, unit)
        return self._leaderships[unit.id]

    def morale_loss(self, unit: Unit) -> float:
        """The share of the unit that a morale test can be expected to cost it."""
        return (
            0.0
            if unit.vehicle or unit.fleeing
            else (1 - leadership_chance(self.leadership_of(unit).test(KindOfTest.MORALE))) * self.weights.rout
        )

    def fire_coming(self, unit: Unit) -> Floats:
        """The share of each enemy that the unit's friends mean to shoot away."""
        shares = np.zeros(len(self.battle.units))
        for id, intent in self.intents.items():
            if id != unit.id and intent.target is not None:
                shares[intent.target] += intent.share
        return shares[self.foes.ids]

    def firepower(self, unit: Unit) -> float:
        """The most that the unit's next volley could be worth, at the ranges that its enemies are now."""
        if unit.id not in self._firepowers:
            stats, foes = self.stats(unit), self.foes if unit.side == self.side else self._friends
            targets = zip(foes.units, foes.all_stats, strict=True) if stats.range else ()
            shots = (
                volley_damage(stats, its, math.dist(unit.centre, enemy.centre) - 45) * its.worth
                for enemy, its in targets
            )
            self._firepowers[unit.id] = 0.7 * max(shots, default=0.0)
        return self._firepowers[unit.id]

    @cached_property
    def _friends(self) -> EnemyArrays:
        return EnemyArrays(self.battle, self.side)

    def overwatch_cost(self, unit: Unit, target: Unit) -> float:
        """The points that the unit can expect to lose to overwatch if it charges this target."""
        if not self.stats(target).range or cannot_overwatch(target):
            return 0.0
        share = volley_damage(self.stats(target), self.stats(unit), 60.0, FiringState.OVERWATCH)
        return share * float(self.unit_values[unit.id])

    def fight(
        self, target: Unit, attackers: list[tuple[Unit, Face, bool]], rounds: int = 2, levels: Sequence[int] = ()
    ) -> float:
        """What the attackers gain, less what they lose. Each has the side that it is on, and whether it charged.

        `levels` are the target's and then each attacker's, if the target is not to fight where it stands.
        """
        if not attackers:
            return 0.0
        fighters = [self._combatant(target), *(self._combatant(*attacker) for attacker in attackers)]
        if target.holds:
            fighters = [each._replace(charging=False, at_walls=True) for each in fighters]
        if levels := levels or self._fighting_levels(target, [unit for unit, *_ in attackers]):
            fighters = [each._replace(level=level) for each, level in zip(fighters, levels, strict=True)]
        won, *lost = estimate_melee(*fighters, rounds=rounds)
        losses = math.fsum(share * self.unit_values[unit.id] for share, (unit, *_) in zip(lost, attackers, strict=True))
        return float(won * self.unit_values[target.id] - losses)

    def _fighting_levels(self, target: Unit, attackers: list[Unit]) -> list[int]:
        """The level of the target, and of each attacker once it has come straight up to it. It is empty on the flat."""
        battle = self.battle
        if on_the_flat(battle, target, *attackers):
            return []
        levels = [unit_level(battle, target)]
        for unit in attackers:
            reach, apart = (
                (self.stats(unit).depth + self.stats(target).depth) / 2,
                math.dist(unit.centre, target.centre),
            )
            beside = as_array([lerp(target.centre, unit.centre, reach / max(apart, reach))])
            arrived = unit.id in target.foes
            levels.append(unit_level(battle, unit) if arrived else int(battle.field.relief.levels_at(beside)[0]))
        return levels

    def _combatant(self, unit: Unit, face: Face = Face.FRONT, charged: bool = False) -> Combatant:
        nerve = self.leadership_of(unit)
        return Combatant(self.stats(unit), nerve.value, face, charged, nerve.again, unit.has_fought and not charged)

    def charge(self, unit: Unit, target: Unit, face: Face) -> float:
        """What a charge that reaches adds to the fight that the target is in, or that friends mean to start."""
        units, gain = self.battle.units, self.joining(unit, target, face)
        for id, intent in self.intents.items():
            if intent.charge == target.id and id != unit.id and units[id].on_table and id not in target.foes:
                together = self.joining(unit, target, face, (units[id], intent.face, True))
                gain += intent.chance * (together - gain)
                break
        if target.fleeing:
            stands = leadership_chance(self.leadership_of(target).test(KindOfTest.TURN_AND_FIGHT))
            return (1 - stands) * self.stats(target).worth + stands * gain
        if not target.hull and not target.locked and not self.enemy_has_no_turn_left:
            gain += self.weights.locked_guns * (self.firepower(target) - self.firepower(unit) / 2)
        if not target.hull and has_stakes(self.battle):
            stakes = errand_stakes(self.battle)
            gain += _HELD_UP * self.control.victory_point * (stakes[target.id] * (not target.locked) - stakes[unit.id])
        return gain

    def joining(self, unit: Unit, target: Unit, face: Face, *also: tuple[Unit, Face, bool]) -> float:
        """What the unit adds, by charging, to those who are fighting the target and any who will `also` be."""
        others = [*((self.battle.units[id], target.face_to(id), False) for id in target.foes if id != unit.id), *also]
        return self.fight(target, [*others, (unit, face, True)]) - self.fight(target, others)
