"""The blows of a round between two units, step by step down the order of Initiative."""

from collections.abc import Hashable, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from game.geometry.points import Floats
from game.model.battle import Battle
from game.model.profiles import Tag
from game.model.units import Face, Model, Unit
from game.odds.chains import Chain, Troops, binomial, with_units
from game.odds.hulls import Hull
from game.odds.losses import keeps_order
from game.odds.tracks import Track, track_of, with_delays
from game.rules.attacks import Attack, allocation
from game.rules.injuries import has_locations
from game.rules.melee import HAMMER_OF_WRATH, blows, defence, strikers
from game.rules.tables import to_harm

# A state less likely than this is not followed: a million of them would not show in the ninth place.
IGNORED = 1e-16


def guard_of(unit: Unit) -> Hashable:
    """The same for states of a unit that blows need the same rolls against, and None once it is gone."""
    return (defence(unit), to_harm(0, unit.models, Face.FRONT)) if unit.models else None


class _Stance(NamedTuple):
    """States in which a unit strikes and is struck alike at one step. `unit` is as it stands in one of them."""

    states: list[int]
    unit: Unit
    strikers: tuple[tuple[int, Hashable], ...]
    guard: Hashable


class Fighter:
    """One of the two units."""

    def __init__(self, battle: Battle, unit: Unit, foe: Unit) -> None:
        self.battle, self.unit = battle, unit
        choices, self.supporting = ({}, frozenset[int]()) if unit.hull else strikers(battle, unit)
        self.foes = {model: foe.id for model, targets in choices.items() if foe.id in targets}
        self.attacks = blows(battle, unit, self.foes, None, self.supporting)
        # The losses after which it may still strike.
        self.strikes_after: set[int] = set()

    def chain_under(self, foe: "Fighter") -> Chain:
        if self.unit.vehicle:
            return Hull(self.unit, strikes=not self.unit.hull)
        first = max((attack.initiative or 0 for attack in foe.attacks), default=0)

        def track(model: Model) -> Track:
            own = track_of(self.battle.field, model)
            may_be_slowed = has_locations(self.battle.field, model) and 1 < model.profile.I < first
            return with_delays(own) if may_be_slowed and model.id in self.foes else own

        return Troops(self.unit, allocation(self.unit, foe.unit), sum(attack.count for attack in foe.attacks), track)

    def kind(self, model: Model) -> Hashable:
        """The same for models between which it makes no difference which falls."""
        if has_locations(self.battle.field, model):
            return model.id
        return model.profile, model.general, model.id in self.foes, model.id in self.supporting


class Exchange:
    """Takes wounds to fall on each unit's models in the order in which they would now."""

    def __init__(self, battle: Battle, unit: Unit, foe: Unit) -> None:
        self._battle = battle
        self.fighters = first, second = Fighter(battle, unit, foe), Fighter(battle, foe, unit)
        self.chains = first.chain_under(second), second.chain_under(first)
        self._steps: tuple[dict[Hashable, Floats], ...] = {}, {}
        self._guards = [cache(lambda state, chain=chain: guard_of(chain.unit_in(state))) for chain in self.chains]

    def play(self) -> Floats:
        """The chance of each state of the first unit (rows) together with each of the second's (columns)."""
        chances = np.zeros([chain.size for chain in self.chains])
        chances[0, 0] = 1.0
        steps = {attack.initiative or 0 for fighter in self.fighters for attack in fighter.attacks}
        # An injury lowers I to 1.
        steps |= {1 for step in steps for chain in self.chains if chain.delay(step)}
        for initiative in sorted(steps, reverse=True):
            for chain, rows in zip(self.chains, (chances, chances.T), strict=True):
                if copies := chain.delay(initiative):
                    rows[list(copies.values())] += rows[list(copies)]
                    rows[list(copies)] = 0.0
            chances = self._step(chances, initiative)
        return chances

    def _stances(self, side: int, chances: Floats, initiative: int) -> list[_Stance]:
        fighter, chain = self.fighters[side], self.chains[side]
        found: dict[Hashable, _Stance] = {}
        for states in chain.sorted_by(chain.fighting, chances > IGNORED):
            unit, spent = chain.unit_in(states[0]), chain.spent(states[0])
            able = tuple(
                (model.id, (own.WS, own.weapons if own.armour else None))
                for model in unit.models
                if initiative == (own := model.profile).I or (initiative == HAMMER_OF_WRATH and Tag.WALKER in own.rules)
                if model.id in fighter.foes and model.id != spent
            )
            guard = self._guards[side](states[0])
            found.setdefault((able, guard), _Stance([], unit, able, guard)).states.extend(states)
            if able:
                fighter.strikes_after.add(int(chain.fallen[states[0]]))
        return list(found.values())

    def _step(self, chances: Floats, initiative: int) -> Floats:
        """Blows at one step are all counted before any is struck, so each side's fall on the other independently."""
        ours, theirs = (self._stances(side, chances.sum(axis=1 - side), initiative) for side in (0, 1))
        on_them, on_us = self._effects(0, ours, theirs, initiative), self._effects(1, theirs, ours, initiative)
        after = np.zeros_like(chances)
        for i, rows in enumerate(ours):
            band = chances[rows.states]
            for j, columns in enumerate(theirs):
                if not (part := band[:, columns.states]).any():
                    continue
                dealt, taken = on_them[i][j], on_us[j][i]
                if dealt is not None and taken is not None:
                    after += taken.T @ (part @ dealt)
                elif dealt is not None:
                    after[rows.states] += part @ dealt
                elif taken is not None:
                    after[:, columns.states] += taken.T @ part
                else:
                    after[np.ix_(rows.states, columns.states)] += part
        return after

    def _effects(
        self, side: int, stances: list[_Stance], targets: list[_Stance], initiative: int
    ) -> list[list[Floats | None]]:
        """For each stance and each of the foe's: where its blows take each of those states, or None if it has none."""
        fighter = self.fighters[side]
        effects: dict[tuple[Hashable, int], Floats | None] = {}
        for states, members in _by_guard(targets):
            target = targets[members[0]].unit
            battle, spread = with_units(self._battle, target), _Spread(self.chains[1 - side], states, self._steps[side])
            for able, unit in {stance.strikers: stance.unit for stance in stances if stance.strikers}.items():
                attacks = blows(battle, unit, {id: target.id for id, _ in able}, initiative, fighter.supporting)
                whole, start = spread.of(attacks) if attacks else None, 0
                for member in members:
                    end = start + len(targets[member].states)
                    effects[able, member], start = None if whole is None else whole[start:end], end
        return [[effects.get((stance.strikers, number)) for number in range(len(targets))] for stance in stances]

    @property
    def keeps_order(self) -> bool:
        """Wounds go to the nearest model first. False if that changes as models fall, in a way that counts."""
        for side, chain in enumerate(self.chains):
            fighter, foe, foes = self.fighters[side], self.fighters[1 - side], self.chains[1 - side]
            if not keeps_order(chain):
                return False
            if not isinstance(chain, Troops) or not isinstance(foes, Troops) or chain.unit.block:
                continue
            kinds = [fighter.kind(model) for model in chain.victims if not model.character]
            if all(kind == kinds[0] for kind in kinds) and len(chain.victims) - len(kinds) < 2:
                continue
            kinds = [fighter.kind(model) for model in chain.victims]
            for fallen in foe.strikes_after - {0}:
                if [fighter.kind(m) for m in allocation(chain.unit, foes.unit_in(foes.state_of(fallen)))] != kinds:
                    return False
        return True


def _by_guard(stances: list[_Stance]) -> list[tuple[list[int], list[int]]]:
    """For each way of being struck: all the states, and the numbers of the stances that they come from."""
    groups: dict[Hashable, tuple[list[int], list[int]]] = {}
    for number, stance in enumerate(stances):
        if stance.guard:
            states, members = groups.setdefault(stance.guard, ([], []))
            states += stance.states
            members.append(number)
    return list(groups.values())


class _Spread:
    """Where attacks take some states of a chain. It keeps where each number of steps leads, for the next attacks."""

    def __init__(self, chain: Chain, states: list[int], steps: dict[Hashable, Floats]) -> None:
        self._chain, self._steps = chain, steps
        self._start = np.zeros((len(states), chain.size))
        self._start[range(len(states)), states] = 1.0
        self._powers: dict[Hashable, Floats] = {}

    def of(self, attacks: Sequence[Attack]) -> Floats:
        chances, history = self._start, tuple[Hashable, ...]()
        for key, group in groupby(attacks, lambda attack: self._chain.lands(attack)[1]):
            # Attacks that differ only in their chance to land add up to one number of steps.
            landed = np.ones(1)
            for attack in (alike := list(group)):
                landed = np.convolve(landed, binomial(attack.count, self._chain.lands(attack)[0]))
            if key not in self._steps:
                self._steps[key] = self._chain.step(alike[0])
            powers = self._powers.get((history, key), chances[None])
            if len(powers) < len(landed):
                more = list(powers)
                while len(more) < len(landed):
                    more.append(more[-1] @ self._steps[key])
                powers = self._powers[history, key] = np.array(more)
            chances = (landed @ powers[: len(landed)].reshape(len(landed), -1)).reshape(chances.shape)
            history += (key, landed.tobytes())
        return chances
