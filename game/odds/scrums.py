"""The blows of a round in which who is nearest, and so who takes the next wound, changes as models fall.

No one order then holds for the round, so every pair of states is followed by itself. That is exact, but slow.
"""

from collections.abc import Hashable
from functools import cached_property

import numpy as np

from game.geometry.points import Floats
from game.model.units import Model, Unit
from game.odds.blows import IGNORED, Fighter, guard_of
from game.odds.chains import Plights, Troops, with_units
from game.odds.tracks import Indices, Track, rest_of, track_of
from game.rules.attacks import Attack, allocation
from game.rules.injuries import condition_of, pace
from game.rules.melee import blows

# The most pairs of states to follow through one step.
_MOST_PAIRS = 600


class _Side(Plights):
    """A state is the unit as it then stands, with those of its models that have still to strike."""

    def __init__(self, fighter: Fighter) -> None:
        super().__init__(fighter.unit, 0)
        self.fighter = fighter
        self._states: list[tuple[Unit, frozenset[int]]] = []
        self._numbers: dict[Hashable, int] = {}
        self._number(fighter.unit, frozenset(fighter.foes))
        self._outcomes: dict[Hashable, tuple[list[int], Floats]] = {}
        self._blows: dict[Hashable, tuple[Attack, ...]] = {}
        self._guards: dict[int, Hashable] = {}

    def _number(self, unit: Unit, waiting: frozenset[int]) -> int:
        key = tuple((model.id, condition_of(model)) for model in unit.models), waiting
        if key not in self._numbers:
            self._numbers[key] = len(self._states)
            self._states.append((unit, waiting))
            self.size += 1
        return self._numbers[key]

    def _unit_in(self, state: int) -> Unit:
        return self._states[state][0]

    @cached_property
    def fallen(self) -> Indices:
        return np.array([len(self.unit.models) - len(unit.models) for unit, _ in self._states], dtype=np.intp)

    def ending(self, state: int) -> Hashable:
        return tuple((model.id, model.profile.I, pace(model)) for model in self.unit_in(state).models)

    def points_lost(self, chances: Floats) -> float:
        return float(np.array([self.unit.points - unit.points for unit, _ in self._states]) @ chances)

    def strikers(self, state: int, initiative: int) -> tuple[tuple[int, int], ...]:
        """Each model whose turn it is, with its WS."""
        unit, waiting = self._states[state]
        return tuple((m.id, m.profile.WS) for m in unit.models if initiative == m.profile.I and m.id in waiting)

    def guard(self, state: int) -> Hashable:
        if state not in self._guards:
            self._guards[state] = guard_of(self.unit_in(state))
        return self._guards[state]

    def blows(self, state: int, initiative: int, foe: "_Side", theirs: int) -> tuple[Attack, ...]:
        strikers = self.strikers(state, initiative)
        if (key := (strikers, initiative, strikers and foe.guard(theirs))) not in self._blows:
            battle = with_units(self.fighter.battle, foe.unit_in(theirs))
            foes = {id: foe.unit.id for id, _ in strikers}
            self._blows[key] = tuple(blows(battle, self.unit_in(state), foes, initiative, self.fighter.supporting))
        return self._blows[key]

    def _track(self, model: Model) -> Track:
        return rest_of(track_of(self.fighter.battle.field, self.unit.model(model.id)), condition_of(model))

    def suffer(self, state: int, initiative: int, attacks: tuple[Attack, ...], foe: Unit) -> tuple[list[int], Floats]:
        """The states that it may be in once this step is over, and their chances."""
        unit, waiting = self._states[state]
        wounds = sum(attack.count for attack in attacks)
        victims = allocation(unit, foe)[:wounds] if attacks else []
        if (key := (state, initiative, attacks, *(model.id for model in victims))) not in self._outcomes:
            waiting -= {id for id, _ in self.strikers(state, initiative)}
            chain = Troops(unit, victims, wounds, self._track)
            chances = chain.after(attacks)
            ends = np.flatnonzero(chances > IGNORED)
            units = (chain.unit_in(end) for end in ends.tolist())
            numbers = [self._number(each, waiting.intersection(m.id for m in each.models)) for each in units]
            self._outcomes[key] = numbers, chances[ends]
        return self._outcomes[key]


def scrum(first: Fighter, second: Fighter) -> tuple[tuple[Plights, Plights], Floats] | None:
    """Both units' states, with the chance of each pair. None if there are too many to follow."""
    ours, theirs = sides = _Side(first), _Side(second)
    chances = np.ones((1, 1))
    for initiative in range(max(model.profile.I for side in sides for model in side.unit.models), -1, -1):
        living = (np.flatnonzero(chances.sum(axis=axis)).tolist() for axis in (1, 0))
        if not any(side.strikers(state, initiative) for side, own in zip(sides, living, strict=True) for state in own):
            continue
        if len(pairs := np.argwhere(chances > IGNORED).tolist()) > _MOST_PAIRS:
            return None
        taken = [ours.suffer(a, initiative, theirs.blows(b, initiative, ours, a), theirs.unit_in(b)) for a, b in pairs]
        dealt = [theirs.suffer(b, initiative, ours.blows(a, initiative, theirs, b), ours.unit_in(a)) for a, b in pairs]
        chances = (_table(taken, ours.size).T * chances[chances > IGNORED]) @ _table(dealt, theirs.size)
    return sides, chances


def _table(outcomes: list[tuple[list[int], Floats]], size: int) -> Floats:
    table = np.zeros((len(outcomes), size))
    for row, (states, chances) in zip(table, outcomes, strict=True):
        row[states] = chances
    return table
