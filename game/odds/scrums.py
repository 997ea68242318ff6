"""Troops in a fight. Who is nearest, and so who takes the next wound, changes as the enemy's models fall.

No one order holds for the round, so a state names the dead and the hurt, and is numbered when blows first lead to it.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property, reduce
from itertools import accumulate
from operator import and_
from typing import NamedTuple, TypeAlias

import numpy as np

from game.geometry.points import Floats
from game.model.battlefield import Battlefield
from game.model.units import Model, Unit
from game.odds.averages import of_wounding
from game.odds.chains import Steps, against_saves, left_with, unsaved
from game.odds.combatants import Combatant, Queue, Reach
from game.odds.tracks import Indices, Track, at_most, counting, track_of, with_condition
from game.rules.attacks import Attack, allocation, nearest_first, precedence

# A unit with more states than this is not followed.
MOST_STATES = 2000
# Or with this many in which several models are hurt at once. Those come of a change in the order, and multiply.
_MOST_SHARED = 600

# A state has a bit for each model that is dead, and for each that is late: slowed before its turn, and yet to strike.
# Then come the hurt, each with its place on its track. Until the end of a step, a place of -n stands for all that
# n unsaved wounds may lead to, since a character has far fewer counts than places.
_State: TypeAlias = tuple[int, int, tuple[tuple[int, int], ...]]


class TooManyStates(Exception):
    pass


class _Leg(NamedTuple):
    """One victim's track, with the unit's state at each place on it, and last at the victim's death."""

    victim: int
    track: Track
    states: list[int]


class Scrum(Combatant):
    """`kinds` is the same for models that fight alike."""

    def __init__(self, field: Battlefield, unit: Unit, foe: Unit, kinds: Sequence[int]) -> None:
        super().__init__(unit, 1)
        self.victims, self._kinds = allocation(unit, foe), kinds
        tracks = {kind: track_of(field, model) for kind, model in dict(zip(kinds, unit.models, strict=True)).items()}
        self._tracks = [tracks[kind] for kind in kinds]
        self._precedence = [precedence(unit, model) for model in unit.models]
        self._indices = {model.id: index for index, model in enumerate(unit.models)}
        self._states: list[_State] = [(0, 0, ())]
        self._numbers = {self._states[0]: 0}
        self._shared = 0
        self._rows: dict[Hashable, list[int]] = {}
        self._legs: dict[Hashable, _Leg] = {}
        self._counts: dict[tuple[_State, int], list[int]] = {}
        self._living = {0: list(range(len(kinds)))}
        self._fighting: dict[int, Hashable] = {}

    def _number(self, state: _State) -> int:
        number = self._numbers.setdefault(state, self.size)
        if number == self.size:
            self._states.append(state)
            self.size += 1
            self._shared += len(state[2]) > 1
            if self.size > MOST_STATES or self._shared > _MOST_SHARED:
                raise TooManyStates
        return number

    def _along(self, rest: _State, victim: int, places: Sequence[int]) -> list[int]:
        """The states that are `rest` but for the victim's place."""
        if (key := (rest, victim, places)) not in self._rows:
            dead, late, hurt = rest
            before, after = [each for each in hurt if each[0] < victim], [each for each in hurt if each[0] > victim]
            states = [(dead, late, (*before, (victim, at), *after)) if at else rest for at in places]
            self._rows[key] = list(map(self._number, states))
        return self._rows[key]

    def _alive(self, dead: int) -> list[int]:
        if dead not in self._living:
            self._living[dead] = [index for index in self._living[0] if not dead >> index & 1]
        return self._living[dead]

    def _model(self, index: int, place: int) -> Model:
        return with_condition(self.unit.models[index], self._tracks[index].conditions[place])

    def _unit_in(self, state: int) -> Unit:
        (dead, _, hurt), models = self._states[state], list(self.unit.models)
        for index, place in hurt:
            models[index] = self._model(index, place)
        return left_with(self.unit, [models[index] for index in self._alive(dead)])

    def dead(self, state: int) -> int:
        return self._states[state][0]

    @cached_property
    def fallen(self) -> Indices:
        """Once the blows are over."""
        return np.array([dead.bit_count() for dead, _, _ in self._states], dtype=np.intp)

    def points_lost(self, chances: Floats) -> float:
        worth, deads = [model.profile.points for model in self.unit.models], [dead for dead, _, _ in self._states]
        lost = {dead: sum(worth) - sum([worth[index] for index in self._alive(dead)]) for dead in set(deads)}
        return float(np.array([lost[dead] for dead in deads]) @ chances)

    def ending(self, state: int) -> Hashable:
        dead, _, hurt = self._states[state]
        return dead, *[(index, self._tracks[index].endings[place]) for index, place in hurt]

    def scoring(self, state: int) -> Hashable:
        (dead, _, hurt), kinds = self._states[state], self._kinds
        endings = [(kinds[index], self._tracks[index].endings[place]) for index, place in hurt]
        return *endings, *sorted([kinds[index] for index in self._alive(dead)])

    def fighting(self, state: int) -> Hashable:
        if state not in self._fighting:
            (dead, late, hurt), kinds = self._states[state], self._kinds
            skills = [(kinds[index], self._tracks[index].skills[place]) for index, place in hurt]
            self._fighting[state] = late, *skills, *[kinds[index] for index in self._alive(dead)]
        return self._fighting[state]

    def spent(self, state: int) -> list[int]:
        _, late, hurt = self._states[state]
        slowed = (index for index, place in hurt if place in self._tracks[index].slowed)
        return [self.unit.models[index].id for index in slowed if not late >> index & 1]

    def delays(self, states: list[int], initiative: int) -> dict[int, int]:
        due = {n: track.slowed for n, track in enumerate(self._tracks) if initiative == track.conditions[0].I}
        found = {}
        for state in states if any(due.values()) else ():
            dead, late, hurt = self._states[state]
            if missed := sum([1 << index for index, place in hurt if place in due.get(index, ())]):
                found[state] = self._number((dead, late | missed, hurt))
        return found

    def queue(self, foe: Unit) -> Queue:
        # The wounded are left where they stand, to be set against those who are wounded later.
        models = sorted(nearest_first(self.unit, foe), key=lambda model: model.character)
        return tuple([self._indices[model.id] for model in models])

    def reaches(self, starts: Mapping[Queue, set[int]], wounds: int) -> Iterator[Reach]:
        # Apart go those in which a model with a long track is hurt already: the rest can do with counting its wounds.
        # So do those with different models late, since no wound leads from one to the other while those live.
        long = {index for index, track in enumerate(self._tracks) if counting(track, wounds)}
        sorts: dict[Hashable, set[int]] = {}
        for state in set[int]().union(*starts.values()):
            _, late, hurt = self._states[state]
            sorts.setdefault((late, long.isdisjoint(dict(hurt))), set()).add(state)
        groups: dict[tuple[Hashable, Queue], tuple[set[int], list[Queue]]] = {}
        for queue, states in starts.items():
            for sort, alike in sorts.items():
                if part := states & alike:
                    dead = reduce(and_, map(self.dead, part))
                    left = tuple([index for index in queue if not dead >> index & 1])
                    together, queues = groups.setdefault((sort, left), (set(), []))
                    together |= part
                    queues.append(queue)
        for (_, left), (together, queues) in groups.items():
            steps = _Wounds(self.unit, own := sorted(together), self._followed(own, left, wounds))
            yield Reach(own, queues, steps.states, steps)

    def _followed(self, starts: list[int], queue: Queue, wounds: int) -> list[_Leg]:
        order = sorted(queue, key=self._precedence.__getitem__)
        injured = {index for start in starts for index, _ in self._states[start][2]}
        legs: dict[int, _Leg] = {}
        most: dict[int, int] = {}
        # Those with most dead go first, so that the others soon come to a state that has been followed farther.
        for state in reversed(starts):
            left, ahead = wounds, iter(order)
            first = next(ahead, None)
            while left > most.get(state, 0):
                most[state], dead = left, self._states[state][0]
                while first is not None and dead >> first & 1:
                    first = next(ahead, None)
                if first is None:
                    break
                # It takes the place of any leg from here that was good for fewer wounds.
                leg = legs[state] = self._leg(self._states[state], first, queue, injured, left)
                if leg.victim in injured:
                    # Many of the starts lie along it, and need no leg of their own.
                    most |= {each: left for each in leg.states[:-1] if most.get(each, 0) < left}
                state = leg.states[-1]
                left -= 1 if leg.victim in injured else leg.track.quickest_death
        return list({id(leg): leg for leg in legs.values()}.values())

    def _leg(self, state: _State, victim: int, queue: Queue, injured: set[int], wounds: int) -> _Leg:
        """Good for so many `wounds`. The `victim` is the next unless one that has been hurt comes before it."""
        (dead, late, hurt), place = state, 0
        if hurt:
            rivals = {victim: 0} | dict(hurt)
            if len(rivals) > 1:
                victim = min(rivals, key=lambda n: (precedence(self.unit, self._model(n, rivals[n])), queue.index(n)))
            place, hurt = rivals[victim], tuple([each for each in hurt if each[0] != victim])
        rest, track = (dead, late, hurt), self._tracks[victim]
        counted = None if victim in injured else counting(track, wounds)
        places: Sequence[int] = range(len(track.edges))
        if counted:
            track, places = counted, range(0, -len(counted.edges), -1)
        elif place:
            # It may be the victim only because it is wounded, and it can be late only because it is slowed.
            now = track.conditions[place]
            track, places = at_most(track, now.W, now.I if late >> victim & 1 else track.conditions[0].I)
        if (key := (rest, victim, track)) not in self._legs:
            states = self._along(rest, victim, places)
            if counted:
                self._counts[rest, victim] = max(states[1:], self._counts.get((rest, victim), []), key=len)
            death = self._number((dead | 1 << victim, late & ~(1 << victim), hurt))
            self._legs[key] = _Leg(victim, track, [*states, death])
        return self._legs[key]

    def injuries(self, chances: Floats) -> list[tuple[list[int], list[int], Floats]]:
        found = []
        for (rest, victim), counts in self._counts.items():
            if chances[counts].any():
                survival = self._tracks[victim].by_count[1 : len(counts) + 1]
                places = np.flatnonzero(survival.any(axis=0))
                shares = survival[:, places] / survival.sum(axis=1)[:, None]
                found.append((counts, self._along(rest, victim, tuple(places.tolist())), shares))
        return found


class _Wounds(Steps):
    """Legs joined into one chain. `states` has the scrum's number for each of its own."""

    def __init__(self, unit: Unit, starts: list[int], legs: list[_Leg]) -> None:
        self._victims = [unit.models[leg.victim] for leg in legs]
        self._lengths = [len(leg.track.ends) for leg in legs]
        named = np.array([*[state for leg in legs for state in leg.states], *starts])
        reached = np.bincount(named) > 0
        self.states: Indices = np.flatnonzero(reached)
        self.size = len(self.states)
        offsets = np.array([0, *accumulate([len(leg.states) for leg in legs])])[:-1].repeat(self._lengths)
        own, none = (reached.cumsum() - 1)[named], offsets[:0]
        self._sources = own[np.concatenate([none, *[leg.track.sources for leg in legs]]) + offsets]
        self._ends = own[np.concatenate([none, *[leg.track.ends for leg in legs]]) + offsets]
        self._chances = np.concatenate([none, *[leg.track.chances for leg in legs]])

    def lands(self, attack: Attack) -> tuple[float, Hashable]:
        return of_wounding(attack), against_saves(attack)

    def step(self, attack: Attack) -> Floats:
        step = np.zeros((self.size, self.size))
        step[self._sources, self._ends] = self._chances * np.array(unsaved(attack, self._victims)).repeat(self._lengths)
        step.flat[:: self.size + 1] += 1 - step.sum(axis=1)
        return step
