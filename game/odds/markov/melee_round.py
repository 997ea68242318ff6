"""The blows of a round between two units, step by step down the order of Initiative."""

from collections.abc import Collection, Hashable
from functools import reduce
from itertools import accumulate, pairwise
from typing import TypeAlias

import numpy as np

from game.geometry.shapes.points import Floats
from game.model.apply import apply
from game.model.battle import Battle
from game.model.events import Frightened
from game.model.units import Face, Model, Unit
from game.odds.markov.melee_states import MeleeStates
from game.odds.markov.melee_transitions import MeleeTransitions
from game.odds.markov.unit_states import UnitStates, with_units
from game.odds.markov.vehicle_states import VehicleStates
from game.odds.markov.wound_states import NEGLIGIBLE_CHANCE
from game.rules.melee.fear_and_impact import impacts
from game.rules.melee.melee_attacks import HAMMER_OF_WRATH, blows, defending_ws, slow_strikers, step_of, strikers
from game.rules.wounds.target_numbers import to_harm
from game.rules.wounds.wound_allocation import allocation_order

# What those who strike at a step have to strike with. It is empty if there are none.
_StrikerKey: TypeAlias = tuple[Hashable, ...]
# States are followed so many at a time, since the later ones have less of the chain ahead of them.
_BATCH = 64


class MeleeSide:
    """One of the two units in a fight. `steps` are the Initiative steps at which it may strike.

    `afraid` has the ids of those of the two that are to have failed a fear test. `attacks` are all that it would make
    if it lost nobody, and begin with its `impacts`.
    """

    unit_states: UnitStates

    def __init__(self, battle: Battle, unit: Unit, foe: Unit, afraid: Collection[int] = ()) -> None:
        choices, self._supporting = ({}, frozenset[int]()) if unit.hull else strikers(battle, unit)
        self._foes = {model: foe.id for model, targets in choices.items() if foe.id in targets}
        self._slow = slow_strikers(battle, unit, self._foes, self._supporting)
        if afraid:
            battle = reduce(apply, map(Frightened, afraid), battle)
            unit = battle.units[unit.id]
        self._battle, self.unit = battle, unit
        self.impacts = [each for each in impacts(battle, unit, self._foes) if each.target == foe.id]
        struck = blows(battle, unit, self._foes, None, self._supporting, self._slow)
        self.attacks = self.impacts + struck
        self.steps = {attack.initiative or 0 for attack in struck}
        self._strikers: dict[_StrikerKey, tuple[Unit, list[Model]]] = {}
        self._defences: dict[Hashable, Hashable] = {}

    def list_states(self, foe: "MeleeSide") -> UnitStates:
        """Lists the states that the foe's blows could leave it in."""
        unit, wounds = self.unit, sum(attack.most * attack.damage for attack in foe.attacks)
        if unit.vehicle:
            self.unit_states = VehicleStates(unit, strikes=not unit.hull)
        else:
            self.unit_states = MeleeStates(
                self._battle.field, unit, allocation_order(unit, [foe.unit]), wounds, self._foes.keys() - self._slow
            )
        return self.unit_states

    def _alike(self, states: list[int]) -> dict[Hashable, list[int]]:
        groups: dict[Hashable, list[int]] = {}
        for state in states:
            groups.setdefault(self.unit_states.melee_key(state), []).append(state)
        return groups

    def by_strikers(self, states: list[int], initiative: int) -> dict[_StrikerKey, list[int]]:
        """Groups the states by who strikes in them at this step, and with what."""
        if initiative not in self.steps:
            return {(): states}
        found: dict[_StrikerKey, list[int]] = {}
        for alike in self._alike(states).values():
            unit, already_struck = self.unit_states.unit_in(alike[0]), self.unit_states.already_struck(alike[0])
            able = [
                model
                for model in unit.models
                if initiative == step_of(model, self._slow) or (initiative == HAMMER_OF_WRATH and model.profile.walker)
                if model.id in self._foes and model.id != already_struck
            ]
            striker_keys = tuple([(m.id, m.profile.WS, unit.vehicle and m.profile.weapons) for m in able])
            self._strikers[striker_keys] = unit, able
            found.setdefault(striker_keys, []).extend(alike)
        return found

    def _by_defence(self, states: list[int]) -> list[list[int]]:
        """Groups the states against which blows need the same rolls."""
        groups: dict[Hashable, list[int]] = {}
        for key, alike in self._alike(states).items():
            if key not in self._defences:
                unit = self.unit_states.unit_in(alike[0])
                self._defences[key] = unit.models and (defending_ws(unit), to_harm(0, unit.models, Face.FRONT))
            groups.setdefault(self._defences[key], []).extend(alike)
        return list(groups.values())

    def strike(
        self, striker_keys: list[_StrikerKey], initiative: int, foe: "MeleeSide", states: list[int]
    ) -> list[Floats | None]:
        """For each set of strikers, where its blows take each of these states of the foe (rows). None if empty."""
        tables = [np.zeros((len(states), foe.unit_states.size)) if each else None for each in striker_keys]
        if not any(striker_keys):
            return tables
        rows = {state: row for row, state in enumerate(states)}
        for group in foe._by_defence(states):
            battle, attacks = with_units(self._battle, foe.unit_states.unit_in(group[0])), []
            for each, table in zip(striker_keys, tables, strict=True):
                if table is not None:
                    unit, able = self._strikers[each]
                    foes = {model.id: foe.unit.id for model in able}
                    attacks.append((table, blows(battle, unit, foes, initiative, self._supporting, self._slow)))
            group.sort()
            for batch in (group[first : first + _BATCH] for first in range(0, len(group), _BATCH)):
                spread, own = MeleeTransitions(foe.unit_states, batch), [rows[state] for state in batch]
                for table, struck in attacks:
                    table[own, spread.first :] = spread.of(struck)
        return tables


class MeleeRound:
    """The chances through one round of blows. `both_states` has the states of each of the two units."""

    def __init__(self, battle: Battle, unit: Unit, foe: Unit, afraid: Collection[int] = ()) -> None:
        self._sides = first, second = MeleeSide(battle, unit, foe, afraid), MeleeSide(battle, foe, unit, afraid)
        self.both_states = first.list_states(second), second.list_states(first)

    def play(self) -> Floats:
        """The chance of each state of the first unit (rows) together with each of the second's (columns)."""
        first, second = self._sides
        chances: Floats = np.outer(first.unit_states.after(second.impacts), second.unit_states.after(first.impacts))
        # An injury lowers I to 1.
        for initiative in sorted({1, *first.steps, *second.steps}, reverse=True):
            if initiative in first.steps or initiative in second.steps:
                self._delay(chances, initiative)
                chances = self._step(chances, initiative)
        return chances

    def _delay(self, chances: Floats, initiative: int) -> None:
        """Moves the chances of slowed models, which miss this step, to the states in which they strike last."""
        for axis, side in enumerate(self._sides):
            rows, delays = chances.swapaxes(0, axis), side.unit_states.delays(initiative)
            if delays and (slowed := rows[list(delays)]).any():
                side.steps.add(1)
                rows[list(delays.values())], rows[list(delays)] = slowed, 0.0

    def _step(self, chances: Floats, initiative: int) -> Floats:
        """The chances after one step. Its blows are all counted first, so the two sides' fall independently."""
        first, second = self._sides
        ours, theirs = (
            first.by_strikers(_likely(chances, 0), initiative),
            second.by_strikers(_likely(chances, 1), initiative),
        )
        rows, columns = ([state for states in side.values() for state in states] for side in (ours, theirs))
        after, chances = np.zeros(chances.shape), chances[rows][:, columns]
        on_them = first.strike(list(ours), initiative, second, columns)
        on_us = second.strike(list(theirs), initiative, first, rows)
        spans = _spans(theirs)
        for own, i, dealt in zip(ours.values(), _spans(ours), on_them, strict=True):
            for other, j, taken in zip(theirs.values(), spans, on_us, strict=True):
                if not (part := chances[i, j]).any():
                    continue
                if dealt is not None and taken is not None:
                    after += taken[i].T @ (part @ dealt[j])
                elif dealt is not None:
                    after[own] += part @ dealt[j]
                elif taken is not None:
                    after[:, other] += taken[i].T @ part
                else:
                    after[np.ix_(own, other)] += part
        return after


def _likely(chances: Floats, axis: int) -> list[int]:
    states: list[int] = np.flatnonzero(chances.sum(axis=1 - axis) > NEGLIGIBLE_CHANCE).tolist()
    return states


def _spans(groups: dict[_StrikerKey, list[int]]) -> list[slice]:
    return [slice(*ends) for ends in pairwise(accumulate(map(len, groups.values()), initial=0))]
