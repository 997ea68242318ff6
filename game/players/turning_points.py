"""A battle's turning points: the actions that moved its expected outcome most, and how much of that was the dice."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry.paths.cancellation import check_cancelled
from game.model import events as ev
from game.model.battle import Battle, Phase
from game.model.decisions import Decision
from game.model.orders import Order, Unasked
from game.model.record import Record
from game.players.computer.levels import Normal
from game.players.win_chance import win_chances
from game.rules import turn_sequence
from game.rules.dice import Dice
from game.rules.missions.victory import BattleOver, stop_if_decided
from game.rules.order_legality import refusal
from game.rules.umpire import Umpire

TURNING_POINTS = 3
# How many times an action is played again with other dice.
_REPLAYS = 24
# A smaller swing would be shown as no change at all.
_LEAST_SWING = 0.01
# The first of these in an action says what the action was.
_HEADLINES = (
    ev.ChargeDeclared,
    ev.ShockDeclared,
    ev.PowerTried,
    ev.OpenedFire,
    ev.SmokeFired,
    ev.Arrived,
    ev.Disembarked,
    ev.WithdrawalTried,
    ev.BrokeRanks,
    ev.Moved,
    ev.Tested,
)


class TurningPoint(NamedTuple):
    """One action, which began with the battle as in `battle`. Its chief event is `headline`, after `at` others.

    `before` and `after` are the first side's expected outcome, and `usual` is the mean after it with other dice.
    """

    at: int
    battle: Battle
    headline: ev.Event
    before: float
    usual: float
    after: float

    @property
    def by_dice(self) -> bool:
        """Whether the dice did more of the swing than the order, which would have gone as far as `usual`."""
        return (self.usual - self.before) / (self.after - self.before) < 0.5


class BattleStory(NamedTuple):
    """The first side's expected outcome after so many events, and the turning points in the order that they came."""

    outcomes: dict[int, float]
    turning_points: list[TurningPoint]


def expected_outcome(battle: Battle) -> float:
    """The first side's chance to win, with a draw counted as half. The battle is between two actions."""
    # A Fight phase is one action, so none of its fights has been fought yet.
    first, second = win_chances(replace(battle, phase=Phase.CHARGE) if battle.phase is Phase.FIGHT else battle)
    return (1 + first - second) / 2


def battle_story(record: Record) -> BattleStory:
    battles, outcomes = list(record.battles()), {}
    for at in _action_bounds(record):
        if battles[at].round:
            check_cancelled()
            outcomes[at] = expected_outcome(battles[at])
    swings = sorted(pairwise(outcomes), key=lambda span: -abs(outcomes[span[1]] - outcomes[span[0]]))
    points: list[TurningPoint] = []
    for start, end in swings:
        if len(points) == TURNING_POINTS or abs(outcomes[end] - outcomes[start]) < _LEAST_SWING:
            break
        if headline := _headline(record.events[start:end], battles[start], battles[end]):
            usual = _usual_outcome(record, start, end, battles[start])
            at = record.events.index(headline, start)
            points.append(TurningPoint(at, battles[start], headline, outcomes[start], usual, outcomes[end]))
    return BattleStory(outcomes, sorted(points, key=lambda point: point.at))


def _action_bounds(record: Record) -> list[int]:
    """The numbers of events at which an order's action, or a phase, begins or ends. Conceding is not an action."""
    phases = (at for at, event in enumerate(record.events, 1) if isinstance(event, ev.PhaseBegan))
    bounds = sorted({*phases, *(pause.step.events for pause in record.pauses), len(record.events)})
    conceded = next((at for at, event in enumerate(record.events) if isinstance(event, ev.Conceded)), bounds[-1])
    return [at for at in bounds if at <= conceded]


def _headline(events: Sequence[ev.Event], before: Battle, after: Battle) -> ev.Event | None:
    """The event that names an action: for a Fight phase, its costliest fight. None if only time passed."""

    def cost(fight: ev.FightBegan) -> int:
        return sum(before.units[id].points - after.units[id].points for id in fight.units)

    if fights := [event for event in events if isinstance(event, ev.FightBegan)]:
        return max(fights, key=cost)
    return next((event for event in events if isinstance(event, _HEADLINES)), None)


def _usual_outcome(record: Record, start: int, end: int, battle: Battle) -> float:
    """The mean expected outcome after an action, if it is played again with the same orders and other dice."""
    asked = zip(record.orders, record.pauses, strict=False)
    given = [order for order, pause in asked if start <= pause.step.events < end]
    outcomes: list[float] = []
    for seed in range(_REPLAYS):
        check_cancelled()
        umpire = Umpire(battle, Dice(seed))
        with suppress(BattleOver):
            _play_action(umpire, list(given))
        outcomes.append(expected_outcome(umpire.battle))
        if not umpire.dice.drawn:
            break
    return fmean(outcomes)


def _play_action(umpire: Umpire, orders: list[Order]) -> None:
    """Plays one step, and then any more of the same phase that ask nobody anything."""
    phase, first = umpire.battle.phase, True
    while umpire.battle.phase is phase:
        step = turn_sequence.step(umpire)
        with suppress(StopIteration):
            decision = next(step)
            if not first:
                return
            while True:
                stop_if_decided(umpire)
                decision = step.send(_answer(umpire, decision, orders))
        first = False


def _answer(umpire: Umpire, decision: Decision, orders: list[Order]) -> Order:
    """The next of the orders that were really given. If other dice have changed the question, the computer answers."""
    if not orders or refusal(umpire.battle, decision, orders[0]):
        return Normal().decide(umpire.battle, decision)
    order = orders.pop(0)
    return order.answer if isinstance(order, Unasked) else order
