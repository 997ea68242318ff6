"""A vehicle or a building under attack: its HP, its weapons and what hampers it."""

import math
from collections.abc import Hashable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from game.geometry.points import Floats
from game.model.battle import NEUTRAL
from game.model.events import Damage
from game.model.units import Effect, Unit
from game.odds.averages import of_going_unsaved, of_hitting
from game.odds.chains import Chain, against_saves
from game.odds.chances import FACES, of_glancing, of_passing, of_penetrating
from game.odds.tracks import Indices, explore
from game.rules.attacks import Attack
from game.rules.damage import STAYS_ALOFT, befalls, hull_points_for, on_the_table

# Stands for a weapon that matters only as one more to lose.
_GUN = -1


class HullOdds(Struct, frozen=True):
    """What may become of a vehicle or a building. Being destroyed in any way counts as losing all its HP.

    The last four are the chances that it survives in that state, whether or not it is in it already. One that is
    stunned is shaken too.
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
        """HP lost."""
        return math.fsum(lost * chance for lost, chance in enumerate(self.hull_points_lost))


class _Plight(NamedTuple):
    """`weapons` are places in the vehicle's list."""

    HP: int
    weapons: tuple[int, ...] = ()
    effects: frozenset[Effect] = frozenset()


_WRECKED = _Plight(0)


def _struck(before: _Plight, lost: int, damage: Damage | None, flyer: bool) -> Iterator[tuple[_Plight | None, float]]:
    """None is an explosion."""
    left = before._replace(HP=before.HP - lost)
    if not before.HP:
        yield before, 1.0
    elif damage is Damage.EXPLODES:
        yield None, 1.0
    elif left.HP <= 0 or not damage:
        yield left if left.HP > 0 else _WRECKED, 1.0
    elif (result := befalls(damage, bool(left.weapons), flyer)) is Damage.WEAPON_DESTROYED:
        for index in range(len(left.weapons)):
            yield left._replace(weapons=left.weapons[:index] + left.weapons[index + 1 :]), 1 / len(left.weapons)
    elif result:
        yield left._replace(effects=left.effects | {Effect(result.value)}), 1.0
    else:
        yield left._replace(effects=left.effects | {Effect.STUNNED}), of_passing(STAYS_ALOFT)
        yield _WRECKED, 1 - of_passing(STAYS_ALOFT)


@lru_cache(maxsize=512)
def _plights(start: _Plight, flyer: bool) -> dict[_Plight | None, int]:
    """Every one that hits can bring it to, numbered, with the explosion last."""

    def outcomes(before: _Plight) -> Iterator[tuple[_Plight | None, float]]:
        # A bigger loss of HP is a hit and then a glancing one.
        for damage in (None, *Damage):
            yield from _struck(before, 1, damage, flyer)

    return {plight: number for number, plight in enumerate((*explore(start, outcomes)[0], None))}


@lru_cache(maxsize=2048)
def _hit(start: _Plight, flyer: bool, lost: int, results: tuple[Damage | None, ...]) -> Floats:
    """From each plight to each, by one hit with any of these results, each as likely as the next."""
    numbers = _plights(start, flyer)
    step = np.zeros((len(numbers), len(numbers)))
    step[-1, -1] = 1.0
    for damage in dict.fromkeys(results):
        share = results.count(damage) / len(results)
        for before, number in numbers.items():
            for after, chance in _struck(before, lost, damage, flyer) if before else ():
                step[number, numbers[after]] += chance * share
    return step


class Hull(Chain):
    """The last state is an explosion. Which weapons are left matters only to one that `strikes` with them."""

    def __init__(self, unit: Unit, strikes: bool = False) -> None:
        profile = unit.models[0].profile
        weapons = (index if strikes else _GUN for index, _ in enumerate(profile.weapons))
        self._start = _Plight(profile.W, tuple(weapons), frozenset(effect for effect, _ in unit.effects))
        self._plights = [plight or _WRECKED for plight in _plights(self._start, unit.flyer)]
        super().__init__(unit, len(self._plights))

    @cached_property
    def fallen(self) -> Indices:
        return np.array([not plight.HP for plight in self._plights], dtype=np.intp)

    def points_lost(self, chances: Floats) -> float:
        return float(self.fallen @ chances) * self.unit.points

    def lands(self, attack: Attack) -> tuple[float, Hashable]:
        return of_hitting(attack), (attack.to_wound, against_saves(attack), attack.initiative is None)

    def step(self, attack: Attack) -> Floats:
        unit, melee = self.unit, attack.initiative is not None
        glancing = penetrating = _hit(self._start, unit.flyer, hull_points_for(False, melee), (None,))
        if unit.side != NEUTRAL:
            results = tuple(on_the_table(unit, die, attack.AP).damage for die in FACES)
            penetrating = _hit(self._start, unit.flyer, hull_points_for(True, melee), results)
        unsaved = of_going_unsaved(attack, unit.models[0])
        glances, penetrates = of_glancing(attack.to_wound) * unsaved, of_penetrating(attack.to_wound) * unsaved
        step = glancing * glances + penetrating * penetrates
        step.flat[:: self.size + 1] += 1 - glances - penetrates
        return step

    def _unit_in(self, state: int) -> Unit:
        plight, model = self._plights[state], self.unit.models[0]
        weapons = tuple(model.profile.weapons[index] for index in plight.weapons)
        models = (replace(model, profile=replace(model.profile, W=plight.HP, weapons=weapons)),) * bool(plight.HP)
        return replace(self.unit, models=models, effects=tuple((effect, None) for effect in plight.effects))

    def fighting(self, state: int) -> Hashable:
        plight = self._plights[state]
        return bool(plight.HP), () if self.unit.hull else plight.weapons, Effect.IMMOBILISED in plight.effects

    def ending(self, state: int) -> Hashable:
        plight = self._plights[state]
        return plight.HP, plight.effects - {Effect.SHAKEN}

    def odds(self, chances: Floats) -> HullOdds:
        pairs = list(zip(self._plights, chances.tolist(), strict=True))
        lost = [0.0] * (self._start.HP + 1)
        for plight, chance in pairs:
            lost[self._start.HP - plight.HP] += chance

        def suffers(*effects: Effect) -> float:
            return math.fsum(chance for plight, chance in pairs if not plight.effects.isdisjoint(effects))

        disarmed = (chance for plight, chance in pairs if plight.HP and plight.weapons != self._start.weapons)
        return HullOdds(
            hull_points_lost=tuple(lost),
            explodes=pairs[-1][1],
            shaken=suffers(Effect.SHAKEN, Effect.STUNNED),
            stunned=suffers(Effect.STUNNED),
            immobilised=suffers(Effect.IMMOBILISED),
            loses_weapon=math.fsum(disarmed),
        )
