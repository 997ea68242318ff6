"""A vehicle or a building under attack: its HP, its weapons and what hampers it."""

import math
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.cache import cached_property
from game.geometry.shapes.points import Floats
from game.model.events import DamageResult
from game.model.units import Unit, VehicleEffect
from game.odds.averages import hit_chance, unsaved_chance
from game.odds.chances import pass_chance
from game.odds.markov.unit_states import UnitStates, save_key
from game.odds.markov.wound_states import Indices, reachable_states
from game.rules.vehicles.damage import STAYS_ALOFT, damage_effect, hull_hits
from game.rules.wounds.attacks import Attack

# Stands for a weapon that matters only as one more to lose.
_GUN = -1


class HullOdds(Struct, frozen=True):
    """What may become of a vehicle or a building. Being destroyed in any way counts as losing all its HP.

    The last four are the chances that it survives in that state, whether or not it is in it already. A vehicle that
    is stunned is shaken too.
    """

    hull_points_lost: tuple[float, ...]
    explodes: float = 0.0
    shaken: float = 0.0
    stunned: float = 0.0
    immobilised: float = 0.0
    loses_weapon: float = 0.0

    @property
    def destroyed(self) -> float:
        return self.hull_points_lost[-1]

    @property
    def mean(self) -> float:
        """The mean HP lost."""
        return math.fsum(lost * chance for lost, chance in enumerate(self.hull_points_lost))


class _VehicleState(NamedTuple):
    """What is left of a vehicle. `weapons` are places in its list of weapons."""

    HP: int
    weapons: tuple[int, ...] = ()
    effects: frozenset[VehicleEffect] = frozenset()


_WRECKED = _VehicleState(0)


def _after_damage(
    before: _VehicleState, lost: int, damage: DamageResult | None, flyer: bool
) -> Iterator[tuple[_VehicleState | None, float]]:
    """Each state that one hit may leave a vehicle in, with its chance. None is an explosion."""
    left = before._replace(HP=before.HP - lost)
    if not before.HP:
        yield before, 1.0
    elif damage is DamageResult.EXPLODES:
        yield None, 1.0
    elif left.HP <= 0 or not damage:
        yield left if left.HP > 0 else _WRECKED, 1.0
    elif (result := damage_effect(damage, bool(left.weapons), flyer)) is DamageResult.WEAPON_DESTROYED:
        for index in range(len(left.weapons)):
            yield left._replace(weapons=left.weapons[:index] + left.weapons[index + 1 :]), 1 / len(left.weapons)
    elif result:
        yield left._replace(effects=left.effects | {VehicleEffect(result.value)}), 1.0
    else:
        yield left._replace(effects=left.effects | {VehicleEffect.STUNNED}), pass_chance(STAYS_ALOFT)
        yield _WRECKED, 1 - pass_chance(STAYS_ALOFT)


@lru_cache(maxsize=512)
def _reachable_states(start: _VehicleState, flyer: bool) -> dict[_VehicleState | None, int]:
    """Every state that hits can bring a vehicle to, numbered, with the explosion last."""

    def outcomes(before: _VehicleState) -> Iterator[tuple[_VehicleState | None, float]]:
        # A bigger loss of HP is a hit and then a glancing one.
        for damage in (None, *DamageResult):
            yield from _after_damage(before, 1, damage, flyer)

    return {vehicle_state: number for number, vehicle_state in enumerate((*reachable_states(start, outcomes)[0], None))}


@lru_cache(maxsize=2048)
def _hit_transitions(start: _VehicleState, flyer: bool, lost: int, results: tuple[DamageResult | None, ...]) -> Floats:
    """The chances of going from each state to each, by one hit with any of these equally likely results."""
    numbers = _reachable_states(start, flyer)
    step = np.zeros((len(numbers), len(numbers)))
    step[-1, -1] = 1.0
    for damage in dict.fromkeys(results):
        share = results.count(damage) / len(results)
        for before, number in numbers.items():
            for after, chance in _after_damage(before, lost, damage, flyer) if before else ():
                step[number, numbers[after]] += chance * share
    return step


class VehicleStates(UnitStates):
    """A vehicle's states, of which the last is an explosion. Which weapons it keeps matters only if it `strikes`."""

    def __init__(self, unit: Unit, strikes: bool = False) -> None:
        profile = unit.models[0].profile
        weapons = (index if strikes else _GUN for index, _ in enumerate(profile.weapons))
        self._start = _VehicleState(profile.W, tuple(weapons), frozenset(effect for effect, _ in unit.effects))
        self._vehicle_states = [
            vehicle_state or _WRECKED for vehicle_state in _reachable_states(self._start, unit.flyer)
        ]
        super().__init__(unit, len(self._vehicle_states))

    @cached_property
    def fallen(self) -> Indices:
        return np.array([not vehicle_state.HP for vehicle_state in self._vehicle_states], dtype=np.intp)

    def points_lost(self, chances: Floats) -> float:
        return float(self.fallen @ chances) * self.unit.points

    def lands(self, attack: Attack) -> tuple[float, Hashable]:
        return hit_chance(attack), (attack.to_wound, save_key(attack), attack.melee)

    def step(self, attack: Attack) -> Floats:
        unsaved, hits = unsaved_chance(attack, self.unit.models[0]), hull_hits(attack, self.unit)
        glancing, penetrating = (
            _hit_transitions(self._start, self.unit.flyer, hit.hull_points, hit.results) for hit in hits
        )
        glances, penetrates = (hit.chance * unsaved for hit in hits)
        step = glancing * glances + penetrating * penetrates
        step.flat[:: self.size + 1] += 1 - glances - penetrates
        return step

    def _unit_in(self, state: int) -> Unit:
        vehicle_state, model = self._vehicle_states[state], self.unit.models[0]
        weapons = tuple(model.profile.weapons[index] for index in vehicle_state.weapons)
        damaged = replace(model, profile=replace(model.profile, W=vehicle_state.HP, weapons=weapons))
        models = (damaged,) if vehicle_state.HP else ()
        return replace(self.unit, models=models, effects=tuple((effect, None) for effect in vehicle_state.effects))

    def melee_key(self, state: int) -> Hashable:
        vehicle_state = self._vehicle_states[state]
        return (
            bool(vehicle_state.HP),
            () if self.unit.hull else vehicle_state.weapons,
            VehicleEffect.IMMOBILISED in vehicle_state.effects,
        )

    def outcome(self, state: int) -> Hashable:
        vehicle_state = self._vehicle_states[state]
        return vehicle_state.HP, vehicle_state.effects - {VehicleEffect.SHAKEN}

    def odds(self, chances: Floats) -> HullOdds:
        pairs = list(zip(self._vehicle_states, chances.tolist(), strict=True))
        lost = [0.0] * (self._start.HP + 1)
        for vehicle_state, chance in pairs:
            lost[self._start.HP - vehicle_state.HP] += chance

        def suffers(*effects: VehicleEffect) -> float:
            return math.fsum(chance for vehicle_state, chance in pairs if not vehicle_state.effects.isdisjoint(effects))

        disarmed = (
            chance
            for vehicle_state, chance in pairs
            if vehicle_state.HP and vehicle_state.weapons != self._start.weapons
        )
        return HullOdds(
            hull_points_lost=tuple(lost),
            explodes=pairs[-1][1],
            shaken=suffers(VehicleEffect.SHAKEN, VehicleEffect.STUNNED),
            stunned=suffers(VehicleEffect.STUNNED),
            immobilised=suffers(VehicleEffect.IMMOBILISED),
            loses_weapon=math.fsum(disarmed),
        )
