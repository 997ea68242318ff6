"""Plans that a side might well follow, made with no search. They stand for the enemy, and are where a search starts."""

import random
from functools import lru_cache

import numpy as np

from game.players.computer.goals.errands import HOPE, SPARES, errands_of
from game.players.computer.goals.trigger_worth import turns_left
from game.players.computer.planning.arrays import TINY, Array, uniform
from game.players.computer.planning.rough_battle import NEVER, RoughBattle

# Each of these is in turns of marching: a site's share of the army being there already, and a whim.
_CROWDING, _WHIM = 1.1, 1.0
# What hunting costs a unit that fights, and how much less one that only shoots.
_HUNTING, _GUNS = 4.0, 2.0
# What draws a unit to an errand.
_PULL = 6.0


def _spare_turns(rough: RoughBattle, side: int) -> Array:
    """The turns that each of the side's units (rows) would have in hand on reaching each place (columns)."""
    us = rough.sides[side]
    late = np.maximum(rough.appears[us] - rough.battle.turn, 0) // 2
    return np.asarray(turns_left(rough.battle, side) - late - rough.turns[us])


def open_tasks(rough: RoughBattle, side: int) -> Array:
    """Whether each of the side's units (rows) could be given each task (columns) to any purpose."""
    useful, sites = _errands(rough, side)[0] > 0, len(rough.sites)
    scores = rough.sites.to_come(rough.battle.turn).any(axis=0)
    useful[:, :sites] = scores & (_spare_turns(rough, side)[:, :sites] >= -HOPE) & (rough.flyer[rough.sides[side]] == 0)
    useful[:, rough.hunt] = True
    return np.asarray(useful)


def _errands(rough: RoughBattle, side: int) -> tuple[Array, Array]:
    """The share of the errand at each place (columns) that each unit (rows) could do in time, and its pull.

    An errand that must wait for a trigger has no pull while there is ground to hold, and time to set off later.
    """
    units, spare = rough.battle.army(side), _spare_turns(rough, side)
    shares, pulls = np.zeros((2, len(units), len(rough.places)))
    for errand in reversed([errand for errand in errands_of(rough.battle, side) if errand.most > 0]):
        task = rough.places.index(errand.place)
        share = np.array([errand.worths.get(unit.id, 0.0) for unit in units]) / errand.most
        able = (share > 0) & (spare[:, task] >= -errand.hope)
        pull = 2 * _PULL if errand.armed else _PULL * ((spare[able, task] < 1) | (not rough.sites))
        shares[able, task], pulls[able, task] = share[able], pull
    return shares, pulls


@lru_cache(maxsize=32)
def _whims(units: int, tasks: int, count: int) -> Array:
    """They are always the same, so that guesses change only as the battle does. The first guess has none."""
    whims = _WHIM * 2 * (uniform(random.Random(0), units, tasks, count) - 0.5)
    whims[..., 0] = 0
    return whims


def guesses(rough: RoughBattle, side: int, count: int) -> Array:
    """So many plans (columns) for the side's units (rows). The quickest run errands, and the rest spread out."""
    us, sites, battles = rough.sides[side], len(rough.sites), np.arange(count)
    (errands, pulls), weights = _errands(rough, side), (rough.worth * rough.strength * (1 - rough.flyer))[us, 0]
    costs = np.where(open_tasks(rough, side), rough.turns[us], NEVER)
    costs[:, rough.hunt] = _HUNTING - _GUNS * rough.matchups[side].gunnery[:, 0]
    shares = weights * sites / (weights.sum() + TINY)
    plans, sent = np.full((len(costs), count), rough.hunt), np.zeros((len(rough.places), count))
    whims = _whims(len(costs), len(rough.places), count)
    for row in np.argsort(costs[:, : max(rough.hunt, 1)].min(axis=1), kind="stable").tolist():
        if weights[row]:
            total = costs[row, :, None] + whims[row] * min(costs[row].min() + 0.5, 1)
            total[:sites] += _CROWDING * sent[:sites]
            pull = pulls[row, sites:-1, None] * (sent[sites:-1] < SPARES)
            total[sites:-1] += np.where(pull, -pull, NEVER)
            plans[row] = tasks = total.argmin(axis=0)
            sent[tasks, battles] += np.where(tasks < sites, shares[row], errands[row, tasks])
    return with_transports(rough, side, plans)


def with_transports(rough: RoughBattle, side: int, plans: Array) -> Array:
    """The same plans, with each transport going where its passengers do."""
    first = rough.sides[side].start
    for unit in rough.battle.army(side):
        if unit.aboard is not None and unit.models:
            plans[unit.aboard - first] = plans[unit.id - first]
    return plans
