"""Each side's luck: how many of its rolls succeeded, against how many should have."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum

import numpy as np
from msgspec import Struct

from game.model import events as ev
from game.model.battle import Battle
from game.model.rolls import Roll
from game.odds.chances import any_catch_chance, characteristic_chance, leadership_chance, pass_chance, reach_chance
from game.odds.markov.unit_states import binomial
from game.rules.distance_rolls import distance_roll
from game.rules.melee.charge_path import roll_needed
from game.rules.melee.fleeing_and_pursuit import PursuitDice

# The share of all battles whose luck is called normal.
NORMAL_SHARE = 0.95


class RollKind(StrEnum):
    HIT = "to hit"
    WOUND = "to wound"  # And to get through armour.
    SAVE = "saves"  # And Feel No Pain.
    LEADERSHIP = "leadership"
    CHARGE = "charges"
    OTHER = "other tests"


class Luck(Struct, frozen=True):
    """Of `rolls` whose result was in doubt, `passed` succeeded. From `low` to `high` is normal for those rolls.

    `percentile` is the share of fair dice that would have done worse, with ties counted as half.
    """

    rolls: int = 0
    passed: int = 0
    expected: float = 0.0
    low: int = 0
    high: int = 0
    percentile: float = 0.5

    @property
    def normal(self) -> bool:
        return self.low <= self.passed <= self.high


class SideLuck(Struct, frozen=True):
    """One side's luck, in all and in each kind of roll that it made."""

    overall: Luck
    kinds: dict[RollKind, Luck]


class Tries(Struct, frozen=True):
    """Some rolls by one side, each with the same `chance`, and how many of them `passed`."""

    side: int
    kind: RollKind
    chance: float
    count: int
    passed: int


def luck_by_side(battle: Battle, events: Iterable[ev.Event]) -> tuple[SideLuck, SideLuck]:
    """Each side's luck in these events. `battle` may be from any moment: it says only whose each unit is."""
    tries = [each for event in events for each in tries_in(battle, event) if each.count and 0 < each.chance < 1]

    def of(side: int) -> SideLuck:
        own = [each for each in tries if each.side == side]
        kinds = {kind: _luck(some) for kind in RollKind if (some := [each for each in own if each.kind is kind])}
        return SideLuck(_luck(own), kinds)

    return of(0), of(1)


def _luck(tries: list[Tries]) -> Luck:
    counts = Counter[float]()
    for each in tries:
        counts[each.chance] += each.count
    chances = np.ones(1)
    for chance, count in counts.items():
        chances = np.convolve(chances, binomial(count, chance))
    passed, tail = sum(each.passed for each in tries), (1 - NORMAL_SHARE) / 2
    low, high = np.searchsorted(chances.cumsum(), (tail, 1 - tail)).tolist()
    percentile = float(chances[:passed].sum() + chances[passed : passed + 1].sum() / 2)
    return Luck(
        counts.total(), passed, math.fsum(chance * count for chance, count in counts.items()), low, high, percentile
    )


def tries_in(battle: Battle, event: ev.Event) -> Iterator[Tries]:
    """The rolls that an event reports, with their chances."""

    def pool(side: int, kind: RollKind, roll: Roll) -> Tries:
        return Tries(side, kind, pass_chance(roll.needs), roll.tries, roll.passes)

    def attacker(unit: int, target: int) -> int:
        """The side whose luck an attack is. For a blast, or a building that hits back, it is whoever gains."""
        return 1 - battle.units[target].side if target < len(battle.units) else battle.units[unit].side

    match event:
        case ev.HitRolled():
            side = attacker(event.unit, event.target)
            yield from (pool(side, RollKind.HIT, roll) for roll in (event.roll, event.second) if roll)
        case ev.BlastLanded():
            side = battle.units[event.unit].side
            yield from (pool(side, RollKind.HIT, roll) for roll in (event.roll, event.second) if roll)
        case ev.WoundRolled() | ev.ArmourRolled():
            yield pool(attacker(event.unit, event.target), RollKind.WOUND, event.roll)
        case ev.SaveRolled() | ev.FeelNoPainRolled() if event.unit < len(battle.units):
            yield pool(battle.units[event.unit].side, RollKind.SAVE, event.roll)
        case ev.DangerTested() | ev.CrashRolled() | ev.RegenerationRolled():
            yield pool(battle.units[event.unit].side, RollKind.OTHER, event.roll)
        case ev.Tested(dice=(_, _)):
            chance = leadership_chance(event.limit)
            yield Tries(battle.units[event.unit].side, RollKind.LEADERSHIP, chance, 1, event.passed)
        case ev.Tested():
            chance = characteristic_chance(event.limit.value)
            yield Tries(battle.units[event.unit].side, RollKind.OTHER, chance, 1, event.passed)
        case ev.ChargeRolled() if event.cost is not None:
            distance = distance_roll(ev.MoveKind.CHARGE)._replace(extra=len(event.dropped or ()))
            chance = reach_chance(distance, roll_needed(event.cost))
            yield Tries(battle.units[event.unit].side, RollKind.CHARGE, chance, 1, event.reaches)
        case ev.PursuitRolled():
            quarry, *pursuers = (
                PursuitDice(roll.initiative, len(roll.dropped or ())) for roll in (event.quarry, *event.pursuers)
            )
            chance = any_catch_chance(tuple(pursuers), quarry)
            yield Tries(battle.units[event.pursuers[0].unit].side, RollKind.OTHER, chance, 1, event.caught)
