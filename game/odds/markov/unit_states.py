"""A unit under attack, as a Markov chain: one state for each condition that it can be left in."""

import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache, reduce
from itertools import accumulate

import numpy as np
from msgspec.structs import replace

from game.cache import cached_property
from game.geometry.shapes.points import Bools, Floats
from game.model.battle import Battle
from game.model.rolls import WoundPool
from game.model.units import Model, Unit
from game.odds.averages import hit_chance, wound_chance
from game.odds.chances import pass_chance
from game.odds.markov.wound_states import Indices, Transitions, WoundStates, with_condition
from game.rules.wounds.attacks import Attack
from game.rules.wounds.feel_no_pain import feel_no_pain_in_turn

# Up to this many states, powers of the whole matrix are quicker than following its edges.
_FEW_STATES = 48
# Tails thinner than this are dropped: far below what a sum of doubles can show.
_NEGLIGIBLE = 1e-17


def with_units(battle: Battle, *units: Unit) -> Battle:
    """The battle as it would be with these units changed."""
    return reduce(Battle.with_unit, units, battle)


def with_survivors(unit: Unit, models: Sequence[Model]) -> Unit:
    """The unit with only these models. They stay where they are, and a block shrinks: a test measures no more."""
    block = unit.block.reduced_to(len(models)) if unit.block and models else None
    return replace(unit, models=tuple(models), block=block)


def save_key(attack: Attack) -> Hashable:
    """A key that is the same for attacks that every model saves alike."""
    return attack.AP, attack.cover, attack.written_rules


@lru_cache(maxsize=4096)
def binomial(tries: int, chance: float) -> Floats:
    """The chance of each number of successes, up to the most that is worth counting."""
    if chance <= 0 or chance >= 1:
        return np.eye(1, tries + 1, tries)[0] if chance > 0 else np.ones(1)
    successes = np.arange(tries + 1)
    ways = np.concatenate(([0.0], np.log((tries - successes[:-1]) / successes[1:]).cumsum()))
    chances: Floats = np.exp(ways + successes * math.log(chance) + (tries - successes) * math.log1p(-chance))
    return chances[: np.flatnonzero(chances > _NEGLIGIBLE)[-1] + 1]


def landings(attack: Attack, chance: float) -> Floats:
    """The chance of each number of the attack's shots or blows landing, if each lands with this chance."""
    if not attack.varies:
        return binomial(attack.count, chance)
    total = np.zeros(attack.most + 1)
    for count, share in attack.count_chances.items():
        landed = binomial(count, chance)
        total[: len(landed)] += share * landed
    return total


def _repeated(step: Callable[[Floats], Floats], chances: Floats, attack: Attack) -> Floats:
    """The chances after one step for each of the attack's shots or blows, however many those turn out to be."""
    shares, total = attack.count_chances, np.zeros(chances.shape)
    for count in range(attack.most + 1):
        chances = step(chances) if count else chances
        if count in shares:
            total += shares[count] * chances
    return total


class UnitStates(ABC):
    """The states that a unit can be left in, by number. State 0 is the unit as it is now.

    A shot or blow first has to land, and each that lands is one step from state to state.
    """

    def __init__(self, unit: Unit, size: int) -> None:
        self.unit, self.size = unit, size
        self._units: dict[int, Unit] = {0: unit}
        self._steps: dict[Hashable, Floats] = {}

    @abstractmethod
    def _unit_in(self, state: int) -> Unit: ...

    @property
    @abstractmethod
    def fallen(self) -> Indices:
        """How many models have been lost in each state."""

    @abstractmethod
    def outcome(self, state: int) -> Hashable:
        """A key that is the same for states in which the unit scores, tests, moves and stands a blast alike."""

    @abstractmethod
    def points_lost(self, chances: Floats) -> float:
        """The mean worth of the models lost, from the chance of each state."""

    def unit_in(self, state: int) -> Unit:
        if state not in self._units:
            self._units[state] = self._unit_in(state)
        return self._units[state]

    def grouped_by(self, key: Callable[[int], Hashable], chances: Floats | Bools) -> list[list[int]]:
        """The states that have any chance, in groups that have the same key."""
        groups: dict[Hashable, list[int]] = {}
        for state in np.flatnonzero(chances).tolist():
            groups.setdefault(key(state), []).append(state)
        return list(groups.values())

    def lost(self, chances: Floats) -> Floats:
        """The chance of each number of models lost, from none to all."""
        return np.bincount(self.fallen, chances, len(self.unit.models) + 1).astype(np.float64)

    @abstractmethod
    def lands(self, attack: Attack) -> tuple[float, Hashable]:
        """The chance that one shot or blow lands, and a key that is the same for attacks with the same step."""

    @abstractmethod
    def step(self, attack: Attack) -> Floats:
        """The chances of going from each state (rows) to each state (columns) when one shot or blow lands."""

    def step_for(self, attack: Attack, key: Hashable) -> Floats:
        """An attack's `step`, kept under the key that `lands` gives."""
        if key not in self._steps:
            self._steps[key] = self.step(attack)
        return self._steps[key]

    def earliest(self, state: int) -> int:
        """No step leads from this state, or from a later one, to any before the answer."""
        return 0

    def melee_key(self, state: int) -> Hashable:
        """A key that is the same for states in which the unit strikes and is struck alike."""
        return state

    def already_struck(self, state: int) -> int | None:
        """The id of a model that was slowed after its turn to strike, and so must not strike again."""
        return None

    def delays(self, initiative: int) -> dict[int, int]:
        """The states in which a model misses this step by having been slowed, with those that remember that."""
        return {}

    def after(self, attacks: Iterable[Attack]) -> Floats:
        """The chance of each state once the attacks are over."""
        chances = np.zeros(self.size)
        chances[0] = 1.0
        for attack in attacks:
            chances = self._after_attack(chances, attack)
        return chances

    def _after_attack(self, chances: Floats, attack: Attack) -> Floats:
        lands = self.lands(attack)[0]
        one = self.step(attack) * lands
        one.flat[:: self.size + 1] += 1 - lands
        if self.size <= _FEW_STATES and not attack.varies:
            after: Floats = chances @ np.linalg.matrix_power(one, attack.count)
            return after
        return _repeated(lambda now: now @ one, chances, attack)


class TroopStates(UnitStates):
    """The states of troops. Wounds go to one model until it dies, so a state is the next victim and its condition.

    `wounds` is the most damage that can come, which spares listing the states of models that none can reach.
    """

    def __init__(
        self, unit: Unit, victims: Sequence[Model], wounds: int, states_of: Callable[[Model], WoundStates]
    ) -> None:
        self.victims = victims
        self.model_states: list[WoundStates] = []
        self._starts = [0]
        self._transitions: dict[int, Transitions] = {}
        for model in victims:
            if wounds <= 0:
                break
            wound_states = states_of(model)
            wounds -= wound_states.fewest_wounds_to_kill
            self.model_states.append(wound_states)
            self._starts.append(self._starts[-1] + len(wound_states.conditions))
        super().__init__(unit, self._starts[-1] + 1)

    @cached_property
    def _victim(self) -> list[int]:
        return [
            *(number for number, wound_states in enumerate(self.model_states) for _ in wound_states.conditions),
            len(self.model_states),
        ]

    @cached_property
    def fallen(self) -> Indices:
        return np.array(self._victim, dtype=np.intp)

    def _edges(self, damage: int) -> Transitions:
        if not self.model_states:
            return Transitions(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0))
        if damage not in self._transitions:
            own = [wound_states.transitions(damage) for wound_states in self.model_states]
            starts = np.array(self._starts[:-1]).repeat([len(each.ends) for each in own])
            sources, ends, chances = map(np.concatenate, zip(*own, strict=True))
            self._transitions[damage] = Transitions(sources + starts, ends + starts, chances)
        return self._transitions[damage]

    @cached_property
    def _feels_pain(self) -> Floats:
        """For each model that can be reached, the chance that it fails its Feel No Pain."""
        needs = feel_no_pain_in_turn(self.unit, self.victims[: len(self.model_states)])
        return np.array([*(1 - pass_chance(each) for each in needs), 0.0])

    def _unsaved(self, attack: Attack, pool: WoundPool | None = None) -> Floats:
        """For each state, the chance that a wound is not saved. By default it is one of the ordinary wounds."""
        victims, pool = self.victims[: len(self.model_states)], pool or attack.pools[-1]
        kinds = {id(model.profile): model for model in victims}
        fails = {kind: 1 - attack.to_save(model, pool).chance for kind, model in kinds.items()}
        by_model: Floats = np.array([*(fails[id(model.profile)] for model in victims), 0.0]) * self._feels_pain
        return by_model[self.fallen]

    def lands(self, attack: Attack) -> tuple[float, Hashable]:
        return wound_chance(attack), save_key(attack)

    def step(self, attack: Attack, pool: WoundPool | None = None) -> Floats:
        (sources, ends, chances), hurts = self._edges(attack.damage), self._unsaved(attack, pool)
        step = np.zeros((self.size, self.size))
        step[sources, ends] = chances * hurts[sources]
        step.flat[:: self.size + 1] += 1 - hurts
        return step

    def after_pools(self, chances: Floats, attack: Attack) -> Floats:
        """Where an attack takes these chances (one row, or several), with all of one pool's wounds before the next's.

        It holds for any attack, but there are quicker ways for one with a single pool.
        """
        # The chances are kept apart by how many shots or blows have not wounded in any pool so far.
        by_tries, share_left = {count: share * chances for count, share in attack.count_chances.items()}, 1.0
        for pool, wounds in attack.pool_chances():
            if not (lands := hit_chance(attack) * wounds):
                continue
            step, following = self.step(attack, pool), defaultdict[int, Floats](lambda: np.zeros(chances.shape))
            for tries, now in by_tries.items():
                for landed, chance in enumerate(binomial(tries, lands / share_left)):
                    following[tries - landed] += chance * now
                    now = now @ step
            by_tries, share_left = following, share_left - lands
        total: Floats = np.sum(list(by_tries.values()), axis=0)
        return total

    def _after_attack(self, chances: Floats, attack: Attack) -> Floats:
        if len(attack.pools) > 1:
            return self.after_pools(chances, attack)
        if self.size <= _FEW_STATES:
            return super()._after_attack(chances, attack)
        (sources, ends, shares), hurts = self._edges(attack.damage), self._unsaved(attack) * self.lands(attack)[0]
        moves, stays = shares * hurts[sources], 1 - hurts
        return _repeated(lambda now: now * stays + np.bincount(ends, now[sources] * moves, self.size), chances, attack)

    def after_no_pinning(self, attacks: Iterable[Attack]) -> Floats:
        """The chance of being in each state once the attacks are over, with no model lost to one that pins."""
        chances: Floats = np.eye(1, self.size)[0]
        for attack in attacks:
            if attack.pins:
                # One row for each number fallen so far, of which only the part that loses no more is kept.
                same = self.fallen == np.unique(self.fallen[chances > 0])[:, None]
                chances = (self.after_pools(chances * same, attack) * same).sum(axis=0)
            else:
                chances = self._after_attack(chances, attack)
        return chances

    def points_lost(self, chances: Floats) -> float:
        worth = np.array([0, *accumulate(model.profile.points for model in self.victims)])
        return float(worth[self.fallen] @ chances)

    def state_of(self, fallen: int) -> int:
        """The state in which so many have fallen, and the rest are as they were."""
        return self._starts[fallen]

    def earliest(self, state: int) -> int:
        return self._starts[self._victim[state]]

    def wounds_lost(self, chances: Floats) -> float:
        """The mean W lost, from the chance of each state."""
        whole = [0, *accumulate(wound_states.conditions[0].W for wound_states in self.model_states)]
        lost = [
            whole[n + 1] - each.W
            for n, wound_states in enumerate(self.model_states)
            for each in wound_states.conditions
        ]
        return float(np.array([*lost, whole[-1]]) @ chances)

    def position(self, state: int) -> tuple[int, int]:
        """How many have fallen, and which of its own wound states the next victim is in."""
        return (fallen := self._victim[state]), state - self._starts[fallen]

    def _unit_in(self, state: int) -> Unit:
        fallen, place = self.position(state)
        dead = {model.id for model in self.victims[:fallen]}
        models = [model for model in self.unit.models if model.id not in dead]
        if place:
            hurt = with_condition(self.victims[fallen], self.model_states[fallen].conditions[place])
            models = [hurt if model.id == hurt.id else model for model in models]
        return with_survivors(self.unit, models)

    def outcome(self, state: int) -> Hashable:
        fallen, place = self.position(state)
        return fallen, fallen < len(self.model_states) and self.model_states[fallen].outcomes[place]
