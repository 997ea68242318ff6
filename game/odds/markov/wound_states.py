"""Every state that wounds can bring one model to, and the chances of going from each to the next."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.cache import cached_property
from game.geometry.shapes.points import Floats
from game.model.battlefield import Battlefield
from game.model.events import Condition
from game.model.units import ARMS, LEGS, BodyPart, Injuries, Model
from game.odds.chances import characteristic_chance
from game.rules.wounds.hit_locations import (
    LOCATIONS,
    after_hit,
    condition_of,
    counts_as,
    knocked_down,
    move_share_with,
    needs_toughness_test,
    uses_hit_locations,
)

Indices: TypeAlias = NDArray[np.intp]
Edges: TypeAlias = list[dict[int, float]]
State = TypeVar("State", bound=Hashable)
# A state less likely than this is not followed: a million of them would not show in the ninth place.
NEGLIGIBLE_CHANCE = 1e-16


class Transitions(NamedTuple):
    """One unsaved wound leads from each of the `sources` to the matching one of the `ends`, with these `chances`."""

    sources: Indices
    ends: Indices
    chances: Floats


class WoundStates:
    """One model's states. State 0 is the model as it is now, and the number after the last is its death.

    `edges` say where one unsaved wound takes it. Each further W of the wound's damage follows `later_edges`, which
    differ only for an aimed shot. For `delays`, see `with_delayed_strikes`.
    """

    def __init__(
        self,
        conditions: Sequence[Condition],
        edges: Edges,
        delays: dict[int, int] | None = None,
        later_edges: Edges | None = None,
    ) -> None:
        self.conditions, self.edges, self.delays = conditions, edges, delays or {}
        self.later_edges = later_edges or edges
        self._transitions: dict[int, Transitions] = {}

    def transitions(self, damage: int) -> Transitions:
        """Where one unsaved wound with this damage leads."""
        if damage not in self._transitions:
            edges = self.edges
            for _ in range(damage - 1):
                edges = [self._one_further(row) for row in edges]
            self._transitions[damage] = Transitions(
                np.array([source for source, row in enumerate(edges) for _ in row], dtype=np.intp),
                np.array([end for row in edges for end in row], dtype=np.intp),
                np.array([chance for row in edges for chance in row.values()]),
            )
        return self._transitions[damage]

    def _one_further(self, row: dict[int, float]) -> dict[int, float]:
        after: defaultdict[int, float] = defaultdict(float)
        for state, chance in row.items():
            # Damage that is left when the model dies is lost.
            for end, share in (self.later_edges[state] if state < len(self.edges) else {state: 1.0}).items():
                after[end] += chance * share
        return after

    @cached_property
    def skills(self) -> list[tuple[int, int]]:
        """For each state, all that blows depend on: WS and I."""
        return [(each.WS, each.I) for each in self.conditions]

    @cached_property
    def outcomes(self) -> list[tuple[int, float, bool]]:
        """For each state, all that pursuit and a blast depend on."""
        return [(each.I, move_share_with(each.injuries), each.W == 1) for each in self.conditions]

    @cached_property
    def fewest_wounds_to_kill(self) -> int:
        """The fewest W of damage that can kill. If none can, it is more than any attack has."""
        reached = {0}
        for wounds in range(1, len(self.edges) + 1):
            reached = {end for state in reached for end in (*self.edges[state], *self.later_edges[state])}
            if len(self.edges) in reached:
                return wounds
        return 2**31

    def mean_wounds_to_kill(self, most: int, damage: int = 1) -> float:
        """The mean number of wounds that it takes to kill, counting no more than `most`."""
        alive, total = np.eye(1, len(self.edges))[0], 0.0
        sources, ends, chances = self.transitions(damage)
        for _ in range(most):
            if (chance := float(alive.sum())) < NEGLIGIBLE_CHANCE:
                break
            total += chance
            alive = np.bincount(ends, alive[sources] * chances, len(self.edges) + 1)[:-1].astype(float)
        return total


def reachable_states(
    start: State, outcomes: Callable[[State], Iterator[tuple[State | None, float]]]
) -> tuple[list[State], Edges]:
    """All the states that can be reached, and where each leads. None, the end, is numbered after the others."""
    states, numbers, rows = [start], {start: 0}, []
    for state in states:
        row: defaultdict[int, float] = defaultdict(float)
        for after, chance in outcomes(state):
            if after is not None and after not in numbers:
                numbers[after] = len(states)
                states.append(after)
            row[-1 if after is None else numbers[after]] += chance
        rows.append(row)
    return states, [{end % (len(states) + 1): chance for end, chance in row.items()} for row in rows]


def with_condition(model: Model, now: Condition) -> Model:
    return model.hurt_to((now.WS, now.BS, now.I), now.W, now.injuries)


def wound_states_of(field: Battlefield, model: Model, aimed: BodyPart | None = None, deep: bool = False) -> WoundStates:
    """The model's states. `deep` says that some wounds will have a damage of more than 1."""
    if uses_hit_locations(field, model):
        return injury_states(condition_of(model), model.profile.T, aimed, deep and aimed is not None)
    return plain_wound_states(condition_of(model))


@lru_cache(maxsize=1024)
def with_delayed_strikes(wound_states: WoundStates) -> WoundStates:
    """Adds a twin for each state with a lowered I. In the twin, the model has missed its turn and strikes last."""
    size, quick = len(wound_states.edges), wound_states.conditions[0].I
    slowed = [state for state, each in enumerate(wound_states.conditions) if quick > each.I]
    twins, death = {state: size + number for number, state in enumerate(slowed)}, size + len(slowed)
    edges = [{death if end == size else end: chance for end, chance in row.items()} for row in wound_states.edges]
    # No wound gives I back, so a twin leads only to twins or to death.
    edges += [{twins.get(end, death): chance for end, chance in wound_states.edges[state].items()} for state in slowed]
    return WoundStates([*wound_states.conditions, *(wound_states.conditions[state] for state in slowed)], edges, twins)


@lru_cache(maxsize=1024)
def plain_wound_states(start: Condition) -> WoundStates:
    """The states of a model with no hit locations, from which each wound takes 1 W."""
    return WoundStates([replace(start, W=W) for W in range(start.W, 0, -1)], [{end + 1: 1.0} for end in range(start.W)])


@lru_cache(maxsize=512)
def injury_states(start: Condition, T: int, aimed: BodyPart | None = None, deep: bool = False) -> WoundStates:
    """The states of a model that rolls a hit location for each wound, or takes all on the part that is aimed at.

    If aimed wounds may be `deep`, the rest of their damage lands where the die says.
    """
    keeps_feet = characteristic_chance(T)

    def outcomes(before: Condition, parts: Sequence[BodyPart] = LOCATIONS) -> Iterator[tuple[Condition | None, float]]:
        for part in parts:
            after, chance = after_hit(before, part), 1 / len(parts)
            after = replace(after, injuries=_canonical_injuries(after.injuries, aimed))
            if needs_toughness_test(after, counts_as(before, part)):
                yield after, chance * keeps_feet
                yield knocked_down(after), chance * (1 - keeps_feet)
            else:
                yield after if after.W else None, chance

    first = partial(outcomes, parts=(aimed,)) if aimed else outcomes
    if not (aimed and deep):
        return _merged(*reachable_states(start, first))
    conditions, later_edges = reachable_states(start, outcomes)
    numbers = {condition: number for number, condition in enumerate((*conditions, None))}
    return _merged(
        conditions, [{numbers[end]: chance for end, chance in first(each)} for each in conditions], later_edges
    )


@lru_cache(maxsize=4096)
def _canonical_injuries(injuries: Injuries, aimed: BodyPart | None) -> Injuries:
    """Makes mirror images one state, unless the aim favours one side. Only hits on limbs are remembered."""
    hit: list[BodyPart] = []
    lost: list[BodyPart] = []
    for pair in (LEGS, ARMS):
        for kept, limbs in ((hit, injuries.hit), (lost, injuries.lost)):
            hurt = [limb for limb in pair if limb in limbs]
            kept += hurt if aimed in pair else pair[: len(hurt)]
    return replace(injuries, hit=tuple(hit), lost=tuple(lost))


def _merged(conditions: list[Condition], *edges: Edges) -> WoundStates:
    """Merges states that fight and move alike, now and after any further wounds. The last `edges` are the later."""
    kinds = _numbered([(each.WS, each.I, each.W, move_share_with(each.injuries)) for each in conditions])
    while True:
        count = max(kinds) + 1
        tables = [_rows(each, [*kinds, count]) for each in edges]
        finer = _numbered([(kind, *(frozenset(rows[n].items()) for rows in tables)) for n, kind in enumerate(kinds)])
        if finer == kinds:
            firsts = {kind: state for state, kind in reversed(list(enumerate(kinds)))}
            chosen = [firsts[kind] for kind in range(count)]
            first, later = ([rows[state] for state in chosen] for rows in (tables[0], tables[-1]))
            return WoundStates([conditions[state] for state in chosen], first, later_edges=later)
        kinds = finer


def _rows(edges: Edges, kinds: list[int]) -> Edges:
    rows: Edges = [{} for _ in edges]
    for row, own in zip(rows, edges, strict=True):
        for end, chance in own.items():
            row[kinds[end]] = row.get(kinds[end], 0.0) + chance
    return rows


def _numbered(keys: Sequence[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(key, len(numbers)) for key in keys]
