"""One side's reading of the battle at one decision: what each unit is worth, and what a charge would bring."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from game.geometry.memory import kept
from game.geometry.points import Floats
from game.model.battle import Battle
from game.model.units import Face, Unit
from game.odds.chances import of_leadership
from game.players.clashes import Fighter, clash
from game.players.contest import Contest, worth_of_an_army
from game.players.firepower import Gait, fire_at
from game.players.foes import Foes, foes_of
from game.players.forecast import points_at_stake
from game.players.kits import Kit, kit_of
from game.players.weights import Style
from game.rules.leadership import leadership
from game.rules.readiness import cannot_overwatch

_FLEEING = 0.55
_GENERAL = 1.15
_LAST_FEW = 3


class Intent(NamedTuple):
    """What a unit means to do later in this turn: fire at one enemy, and charge a side of one."""

    target: int | None = None
    share: float = 0.0
    charge: int | None = None
    face: Face = Face.FRONT
    chance: float = 0.0


class Outlook:
    """`intents` are by unit. Without teamwork there are none, and each unit thinks of itself alone."""

    def __init__(self, battle: Battle, side: int, style: Style, intents: Mapping[int, Intent] | None = None) -> None:
        self.battle, self.side, self.style, self.weights = battle, side, style, style.weights
        self.intents = intents or {}
        self.foes = foes_of(battle, 1 - side)
        self.enemies = self.foes.units
        # With teamwork, by unit id: what each enemy (columns) could gain by attacking each of this side's (rows).
        self.lures: Floats | None = None
        # With teamwork: gives the same reading, after the reply that it expects.
        self.later: Callable[[], Outlook] | None = None
        self._nerves: dict[int, int] = {}
        self._firepowers: dict[int, float] = {}

    def kit(self, unit: Unit) -> Kit:
        return kit_of(self.battle, unit)

    @property
    def last_word(self) -> bool:
        """Whether the enemy will never have another turn."""
        return self.battle.next_turn_of(1 - self.side) >= 2 * self.battle.field.rounds

    @property
    def last_turn(self) -> bool:
        """Whether this side will never have another."""
        return self.battle.next_turn_of(self.side) >= 2 * self.battle.field.rounds

    @kept
    def contest(self) -> Contest:
        return Contest(self.battle, self.side, self.weights)

    @kept
    def stakes(self) -> Floats:
        """By unit: what the whole of it is worth to its side, as things stand."""
        weights, stakes = self.weights, self.last_stands.copy()
        forecasts = bool(weights.forecast and self.battle.field.objectives)
        if weights.grip:
            stakes += weights.grip * self.contest.stakes(ahead=0 if forecasts else 1)
        if forecasts:
            stakes += weights.forecast * self.contest.point * points_at_stake(self.battle)
        for unit in self.battle.units:
            if unit.models:
                kit = self.kit(unit)
                # The forecast knows what a general is worth.
                worth = kit.worth * (weights.price if forecasts else _GENERAL if kit.lends else 1)
                stakes[unit.id] += worth * (_FLEEING if unit.fleeing else 1)
                if unit.aboard is not None:
                    stakes[unit.aboard] += worth / 4
        return stakes

    @kept
    def last_stands(self) -> Floats:
        """By unit: what it is worth for keeping its side on the table, to collect the lead that it has."""
        battle, values = self.battle, np.zeros(len(self.battle.units))
        for side in (0, 1):
            units = [unit for unit in battle.units if unit.side == side and unit.models and not unit.flyer]
            if len(units) <= _LAST_FEW:
                ahead = (1 + math.tanh((battle.score[side] - battle.score[1 - side]) / (self.contest.left + 0.5))) / 2
                for unit in units:
                    values[unit.id] = self.weights.last_stand * worth_of_an_army(battle) * ahead / len(units) ** 3
        return values

    def nerve(self, unit: Unit) -> int:
        if unit.id not in self._nerves:
            self._nerves[unit.id] = leadership(self.battle, unit).value
        return self._nerves[unit.id]

    def flight(self, unit: Unit) -> float:
        """The share of the unit that a morale test can be expected to cost it."""
        return 0.0 if unit.vehicle or unit.fleeing else (1 - of_leadership(self.nerve(unit))) * self.weights.rout

    def fire_coming(self, unit: Unit) -> Floats:
        """By enemy: the share of it that the unit's friends mean to shoot away."""
        shares = np.zeros(len(self.battle.units))
        for id, intent in self.intents.items():
            if id != unit.id and intent.target is not None:
                shares[intent.target] += intent.share
        return shares[self.foes.ids]

    def firepower(self, unit: Unit) -> float:
        """The most that its next volley could be worth, at the ranges that its enemies are now."""
        if unit.id not in self._firepowers:
            kit, foes = self.kit(unit), self.foes if unit.side == self.side else self._friends
            marks = zip(foes.units, foes.kits, strict=True) if kit.range else ()
            shots = (fire_at(kit, its, math.dist(unit.centre, enemy.centre) - 45) * its.worth for enemy, its in marks)
            self._firepowers[unit.id] = 0.7 * max(shots, default=0.0)
        return self._firepowers[unit.id]

    @kept
    def _friends(self) -> Foes:
        return Foes(self.battle, self.side)

    def overwatch_toll(self, unit: Unit, target: Unit) -> float:
        if not self.kit(target).range or cannot_overwatch(target):
            return 0.0
        return fire_at(self.kit(target), self.kit(unit), 60.0, Gait.SNAP) * float(self.stakes[unit.id])

    def fight(self, target: Unit, attackers: list[tuple[Unit, Face, bool]], rounds: int = 2) -> float:
        """What the attackers gain, less what they lose. Each has the side that it is on, and whether it charged."""
        if not attackers:
            return 0.0
        fighters = (Fighter(self.kit(unit), self.nerve(unit), face, charged) for unit, face, charged in attackers)
        won, *lost = clash(Fighter(self.kit(target), self.nerve(target)), *fighters, rounds=rounds)
        losses = math.fsum(share * self.stakes[unit.id] for share, (unit, *_) in zip(lost, attackers, strict=True))
        return float(won * self.stakes[target.id] - losses)

    def charge(self, unit: Unit, target: Unit, face: Face) -> float:
        """What a charge that reaches adds to the fight that the target is in, or that friends mean to start."""
        units, gain = self.battle.units, self.joining(unit, target, face)
        for id, intent in self.intents.items():
            if intent.charge == target.id and id != unit.id and units[id].on_table and id not in target.foes:
                together = self.joining(unit, target, face, (units[id], intent.face, True))
                gain += intent.chance * (together - gain)
                break
        if target.fleeing:
            stands = of_leadership(self.nerve(target))
            return (1 - stands) * self.kit(target).worth + stands * gain
        if not target.hull and not target.locked and not self.last_word:
            gain += self.weights.silence * (self.firepower(target) - self.firepower(unit) / 2)
        return gain

    def joining(self, unit: Unit, target: Unit, face: Face, *also: tuple[Unit, Face, bool]) -> float:
        """What it adds by charging to those who are fighting the target already, and to any that will `also` be."""
        others = [*((self.battle.units[id], target.face_to(id), False) for id in target.foes if id != unit.id), *also]
        return self.fight(target, [*others, (unit, face, True)]) - self.fight(target, others)
