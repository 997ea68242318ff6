"""Every state that wounds can bring one model to, and the chances of going from each to the next."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias, TypeVar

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


class WoundStates:
    """One model's states. State 0 is the model as it is now, and the number after the last is its death.

    One unsaved wound takes it from `sources` to `ends` with these `chances`. For `delays`, see `with_delayed_strikes`.
    """

    def __init__(self, conditions: Sequence[Condition], edges: Edges, delays: dict[int, int] | None = None) -> None:
        self.conditions, self.edges, self.delays = conditions, edges, delays or {}
        self.sources = np.array([source for source, row in enumerate(edges) for _ in row], dtype=np.intp)
        self.ends = np.array([end for row in edges for end in row], dtype=np.intp)
        self.chances: Floats = np.array([chance for row in edges for chance in row.values()])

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
        """The fewest wounds that can kill. If none can, it is more than any attack has."""
        reached = {0}
        for wounds in range(1, len(self.edges) + 1):
            reached = {end for state in reached for end in self.edges[state]}
            if len(self.edges) in reached:
                return wounds
        return 2**31

    def mean_wounds_to_kill(self, most: int) -> float:
        """The mean number of wounds that it takes to kill, counting no more than `most`."""
        alive, total = np.eye(1, len(self.edges))[0], 0.0
        for _ in range(most):
            if (chance := float(alive.sum())) < NEGLIGIBLE_CHANCE:
                break
            total += chance
            alive = np.bincount(self.ends, alive[self.sources] * self.chances, len(self.edges) + 1)[:-1].astype(float)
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
    return replace(model, profile=replace(model.profile, WS=now.WS, BS=now.BS, I=now.I, W=now.W), injuries=now.injuries)


def wound_states_of(field: Battlefield, model: Model, aimed: BodyPart | None = None) -> WoundStates:
    if uses_hit_locations(field, model):
        return injury_states(condition_of(model), model.profile.T, aimed)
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
def injury_states(start: Condition, T: int, aimed: BodyPart | None = None) -> WoundStates:
    """The states of a model that rolls a hit location for each wound, or takes all on the part that is aimed at."""
    parts, keeps_feet = (aimed,) if aimed else LOCATIONS, characteristic_chance(T)

    def outcomes(before: Condition) -> Iterator[tuple[Condition | None, float]]:
        for part in parts:
            after, chance = after_hit(before, part), 1 / len(parts)
            if not aimed:
                after = replace(after, injuries=_canonical_injuries(after.injuries))
            if needs_toughness_test(after, counts_as(before, part)):
                yield after, chance * keeps_feet
                yield knocked_down(after), chance * (1 - keeps_feet)
            else:
                yield after if after.W else None, chance

    return _merged(*reachable_states(start, outcomes))


@lru_cache(maxsize=4096)
def _canonical_injuries(injuries: Injuries) -> Injuries:
    """Makes mirror images one state, since the die favours neither side. Only hits on limbs are remembered."""
    hit: list[BodyPart] = []
    lost: list[BodyPart] = []
    for pair in (LEGS, ARMS):
        hit += pair[: sum(limb in injuries.hit for limb in pair)]
        lost += pair[: sum(limb in injuries.lost for limb in pair)]
    return replace(injuries, hit=tuple(hit), lost=tuple(lost))


def _merged(conditions: list[Condition], edges: Edges) -> WoundStates:
    """Merges states that fight and move alike, now and after any further wounds."""
    kinds = _numbered([(each.WS, each.I, each.W, move_share_with(each.injuries)) for each in conditions])
    while True:
        count = max(kinds) + 1
        rows = _rows(edges, [*kinds, count])
        finer = _numbered([(kind, frozenset(row.items())) for kind, row in zip(kinds, rows, strict=True)])
        if finer == kinds:
            firsts = {kind: state for state, kind in reversed(list(enumerate(kinds)))}
            chosen = [firsts[kind] for kind in range(count)]
            return WoundStates([conditions[state] for state in chosen], [rows[state] for state in chosen])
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
