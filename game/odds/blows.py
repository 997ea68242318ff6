"""The blows of a round between two units, step by step down the order of Initiative."""

from collections.abc import Hashable
from itertools import accumulate, compress, pairwise
from typing import NamedTuple, TypeAlias

import numpy as np

from game.geometry.memory import kept
from game.geometry.points import Floats
from game.model.battle import Battle
from game.model.profiles import Tag
from game.model.units import Face, Model, Unit
from game.odds.chains import with_units
from game.odds.combatants import Combatant, Queue
from game.odds.hulls import Hull
from game.odds.losses import keeps_order
from game.odds.scrums import Scrum
from game.odds.spreads import Onslaught, effects
from game.odds.tracks import IGNORED
from game.rules.injuries import has_locations
from game.rules.melee import HAMMER_OF_WRATH, blows, defence, strikers
from game.rules.tables import to_harm

# What those who strike at a step have to strike with. It is empty if there are none.
_Arms: TypeAlias = tuple[Hashable, ...]


class _Stance(NamedTuple):
    """States in which a unit strikes alike at one step, at the foe's models in the order of `queue`."""

    arms: _Arms
    queue: Queue
    states: list[int]


class Fighter:
    """One of the two units. `steps` are those at which it may strike."""

    def __init__(self, battle: Battle, unit: Unit, foe: Unit) -> None:
        self._battle, self.unit, self._foe = battle, unit, foe
        choices, self._supporting = ({}, frozenset[int]()) if unit.hull else strikers(battle, unit)
        self._foes = {model: foe.id for model, targets in choices.items() if foe.id in targets}
        self.attacks = blows(battle, unit, self._foes, None, self._supporting)
        self.steps = {attack.initiative or 0 for attack in self.attacks}
        kinds: dict[Hashable, int] = {}
        self._kinds = {model.id: kinds.setdefault(self._kind(model), len(kinds)) for model in unit.models}
        self._strikers: dict[_Arms, tuple[Unit, list[Model]]] = {}
        self._guards: dict[Hashable, Hashable] = {}
        self._queues: dict[int, Queue] = {}

    def _kind(self, model: Model) -> Hashable:
        """The same for models that fight alike."""
        if has_locations(self._battle.field, model):
            return model.id
        return model.profile, model.injuries, model.general, model.id in self._foes, model.id in self._supporting

    @kept
    def plights(self) -> Combatant:
        if self.unit.vehicle:
            return Hull(self.unit, strikes=not self.unit.hull)
        return Scrum(self._battle.field, self.unit, self._foe, list(self._kinds.values()))

    @kept
    def mixed(self) -> bool:
        """Whether it makes a difference to the unit which of its models is nearest."""
        kinds = {self._kinds[model.id]: model.character for model in self.unit.models}
        return not self.unit.block and len(kinds) > len(set(kinds.values()))

    def strikes_after(self, initiative: int) -> bool:
        """Whether it may strike at a later step, as a model that an injury has slowed does."""
        slowed = initiative > 1 and any(has_locations(self._battle.field, model) for model in self.unit.models)
        return slowed or any(step < initiative for step in self.steps)

    def queue(self, foe: "Fighter", state: int) -> Queue:
        """With the foe in that state."""
        if (dead := foe.plights.dead(state)) not in self._queues:
            self._queues[dead] = self.plights.queue(foe.plights.unit_in(state if dead else 0))
        return self._queues[dead]

    def _alike(self, states: list[int]) -> dict[Hashable, list[int]]:
        groups: dict[Hashable, list[int]] = {}
        for state in states:
            groups.setdefault(self.plights.fighting(state), []).append(state)
        return groups

    def by_arms(self, states: list[int], initiative: int) -> dict[_Arms, list[int]]:
        if initiative not in self.steps:
            return {(): states}
        found: dict[_Arms, list[int]] = {}
        for alike in self._alike(states).values():
            unit, spent = self.plights.unit_in(alike[0]), self.plights.spent(alike[0])
            able = [
                model
                for model in unit.models
                if initiative == (own := model.profile).I or (initiative == HAMMER_OF_WRATH and Tag.WALKER in own.rules)
                if model.id in self._foes and model.id not in spent
            ]
            arms = tuple([(self._kinds[m.id], m.profile.WS, unit.vehicle and m.profile.weapons) for m in able])
            self._strikers[arms] = unit, able
            found.setdefault(arms, []).extend(alike)
        return found

    def _by_guard(self, states: list[int]) -> list[list[int]]:
        """In groups that blows need the same rolls against."""
        groups: dict[Hashable, list[int]] = {}
        for key, alike in self._alike(states).items():
            if key not in self._guards:
                unit = self.plights.unit_in(alike[0])
                self._guards[key] = unit.models and (defence(unit), to_harm(0, unit.models, Face.FRONT))
            groups.setdefault(self._guards[key], []).extend(alike)
        return list(groups.values())

    def strike(
        self, stances: list[_Stance], initiative: int, foe: "Fighter", states: list[int], chances: Floats
    ) -> list[Floats | None]:
        """For each stance: where its blows take each of these states of the foe's (rows), or None if it has none.

        `chances` has the stances' states (rows) together with those. Blows are not followed from what they never meet.
        """
        meets = np.add.reduceat(chances, [span.start for span in _spans(stances)]) > IGNORED
        met = {n: list(compress(states, row)) for n, row in enumerate(meets.tolist()) if stances[n].arms and any(row)}
        if not met:
            return [None] * len(stances)
        groups = foe._by_guard(sorted(set[int]().union(*met.values())))
        battles = [with_units(self._battle, foe.plights.unit_in(group[0])) for group in groups]
        attacks = {}
        for arms in dict.fromkeys(stances[n].arms for n in met):
            unit, able = self._strikers[arms]
            foes = {model.id: foe.unit.id for model in able}
            attacks[arms] = [blows(battle, unit, foes, initiative, self._supporting) for battle in battles]
        guards = {state: guard for guard, group in enumerate(groups) for state in group}
        onslaughts = [Onslaught(starts, stances[n].queue, attacks[stances[n].arms]) for n, starts in met.items()]
        tables = dict(zip(met, effects(foe.plights, states, guards, onslaughts), strict=True))
        return [tables.get(n) for n in range(len(stances))]


class Exchange:
    """Unless it `reorders`, wounds fall on each unit's models in the order in which they would now."""

    def __init__(self, battle: Battle, unit: Unit, foe: Unit, reorders: bool) -> None:
        self._sides = first, second = Fighter(battle, unit, foe), Fighter(battle, foe, unit)
        self._reorders = reorders
        self.plights = first.plights, second.plights
        self.exact = reorders and all(map(keeps_order, self.plights))

    def play(self) -> Floats:
        """The chance of each state of the first unit (rows) together with each of the second's (columns)."""
        first, second = self._sides
        chances = self._grown(np.ones((1, 1)))
        # An injury lowers I to 1.
        for initiative in sorted({1, *first.steps, *second.steps}, reverse=True):
            if initiative in first.steps or initiative in second.steps:
                chances = self._injured(self._step(self._delayed(chances, initiative), initiative))
        return chances

    def _grown(self, chances: Floats) -> Floats:
        """With room for the states that have been found since."""
        shape = self.plights[0].size, self.plights[1].size
        if shape == chances.shape:
            return chances
        grown = np.zeros(shape)
        grown[: len(chances), : chances.shape[1]] = chances
        return grown

    def _delayed(self, chances: Floats, initiative: int) -> Floats:
        """Models that have been slowed miss their turn, and will strike last."""
        for axis, side in enumerate(self._sides):
            if initiative in side.steps and (delays := side.plights.delays(_likely(chances, axis), initiative)):
                side.steps.add(1)
                rows = (chances := self._grown(chances)).swapaxes(0, axis)
                rows[list(delays.values())] += rows[list(delays)]
                rows[list(delays)] = 0.0
        return chances

    def _injured(self, chances: Floats) -> Floats:
        """Wounds that have only been counted become injuries."""
        for axis, plights in enumerate(self.plights):
            for counts, states, shares in plights.injuries(chances.sum(1 - axis)):
                rows = (chances := self._grown(chances)).swapaxes(0, axis)
                rows[states] += shares.T @ rows[counts]
                rows[counts] = 0.0
        return chances

    def _stances(self, side: Fighter, foe: Fighter, states: list[int], initiative: int) -> list[_Stance]:
        # Which of a foe's like models fall matters only if the rest will strike a mixed unit from where they stand.
        matters = foe.mixed or (side.mixed and not foe.unit.block and foe.strikes_after(initiative))
        found: dict[tuple[_Arms, Queue], list[int]] = {}
        for arms, alike in side.by_arms(states, initiative).items():
            if arms and matters and self._reorders:
                for state in alike:
                    found.setdefault((arms, foe.queue(side, state)), []).append(state)
            else:
                found[arms, foe.queue(side, 0) if arms else ()] = alike
        return [_Stance(*key, alike) for key, alike in found.items()]

    def _step(self, chances: Floats, initiative: int) -> Floats:
        """Blows at one step are all counted before any is struck, so each side's fall on the other independently."""
        (first, second), rows, columns = self._sides, _likely(chances, 0), _likely(chances, 1)
        ours = self._stances(first, second, rows, initiative)
        theirs = self._stances(second, first, columns, initiative)
        rows, columns = ([state for stance in stances for state in stance.states] for stances in (ours, theirs))
        chances = chances[rows][:, columns]
        on_them = first.strike(ours, initiative, second, columns, chances)
        on_us = second.strike(theirs, initiative, first, rows, chances.T)
        after = np.zeros((first.plights.size, second.plights.size))
        spans = _spans(theirs)
        for own, i, dealt in zip(ours, _spans(ours), on_them, strict=True):
            for other, j, taken in zip(theirs, spans, on_us, strict=True):
                if not (part := chances[i, j]).any():
                    continue
                if dealt is not None and taken is not None:
                    after += taken[i].T @ (part @ dealt[j])
                elif dealt is not None:
                    after[own.states] += part @ dealt[j]
                elif taken is not None:
                    after[:, other.states] += taken[i].T @ part
                else:
                    after[np.ix_(own.states, other.states)] += part
        return after


def _likely(chances: Floats, axis: int) -> list[int]:
    states: list[int] = np.flatnonzero(chances.sum(axis=1 - axis) > IGNORED).tolist()
    return states


def _spans(stances: list[_Stance]) -> list[slice]:
    return [slice(*ends) for ends in pairwise(accumulate((len(stance.states) for stance in stances), initial=0))]
