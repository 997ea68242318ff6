"""Plays a plan's turn by the real rules: once to be watched, or again and again to be judged."""

from collections.abc import Hashable
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from game.files.exercises.challenges import Challenge, GoalKind
from game.match.challenges.follower import PlanFollower
from game.match.challenges.happenings import Happening, HappeningKind, Note, Observer
from game.match.challenges.planning import TurnPlan
from game.match.challenges.trial_dice import TrialDice
from game.match.positions import opening, unit_with_key
from game.model import events as ev
from game.model.battle import Battle, Phase
from game.model.orders import UnitOrder
from game.rules import turn_sequence
from game.rules.dice import Dice, Purpose
from game.rules.missions.mission import claims, mission_of
from game.rules.missions.victory import BattleOver
from game.rules.umpire import Umpire

# A step that rolls more dice than this will hardly roll the same ones again.
_MOST_DICE_REMEMBERED = 6


def target_of(challenge: Challenge) -> int | None:
    """The id of the unit that the goal is about."""
    return unit_with_key(opening(challenge), challenge.goal.unit).id if challenge.goal.unit else None


def goal_is_met(challenge: Challenge, battle: Battle) -> bool:
    goal = challenge.goal
    if goal.kind is GoalKind.TAKE:
        return all(mission_of(battle.field).holder(models) == challenge.first for models in claims(battle))
    unit = unit_with_key(battle, goal.unit)
    if goal.kind is GoalKind.BREAK:
        return unit.fleeing or not unit.models
    return len(unit.entry.models) - len(unit.models) >= (goal.count or len(unit.entry.models))


def _is_over(challenge: Challenge, battle: Battle) -> bool:
    """Whether the turn has ended, or its goal has been met for good."""
    if battle.result or battle.side != challenge.first:
        return True
    return challenge.goal.kind is not GoalKind.TAKE and goal_is_met(challenge, battle)


def _play_step(umpire: Umpire, follower: PlanFollower) -> None:
    with suppress(BattleOver):
        umpire.play(turn_sequence.step(umpire), lambda decision: follower.answer(umpire.battle, decision))


def play_once(challenge: Challenge, plan: TurnPlan, dice: Dice) -> tuple[list[ev.Event], bool]:
    """The events of the turn with these dice, and whether they met the goal."""
    umpire, follower = Umpire(opening(challenge), dice), PlanFollower(plan, target_of(challenge))
    while not _is_over(challenge, umpire.battle):
        _play_step(umpire, follower)
    events = takewhile(lambda event: not isinstance(event, ev.TurnBegan | ev.BattleEnded), umpire.events)
    return list(events), goal_is_met(challenge, umpire.battle)


class _Settled(Exception):
    """Ends a trial whose result is known, before anybody's way home has to be found."""


class _TrialUmpire(Umpire):
    """Takes notes, and stops once it is settled whether the unit `to_break` breaks."""

    def __init__(self, battle: Battle, dice: Dice, to_break: int | None) -> None:
        super().__init__(battle, dice)
        self.observer, self._to_break = Observer(), to_break

    def record(self, event: ev.Event) -> None:
        before = self.battle
        super().record(event)
        self.observer.see(event, before, self.battle)
        match event:
            case ev.Fled() | ev.Tested(trial=ev.KindOfTest.BREAK, passed=True) if event.unit == self._to_break:
                raise _Settled
            case ev.FightScored() if self._to_break in event.units and self._to_break not in dict(event.tests):
                raise _Settled


class PlayedStep(NamedTuple):
    """One step of a trial, in `phase`. After it, `done` orders have been dealt with, and the trial may be `over`."""

    phase: Phase
    battle: Battle
    done: int
    over: bool
    notes: dict[Happening, Note]


class _NextDie(NamedTuple):
    purpose: Purpose
    choices: int


class TrialRunner:
    """Plays trials of one plan.

    A step follows from the battle, the orders left and its dice alone, so one that comes again is not played again.
    Equal battles are made one object, which lets trials share what the rules have measured of it.
    """

    def __init__(self, challenge: Challenge, plan: TurnPlan) -> None:
        self._challenge, self._plan, self._target = challenge, plan, target_of(challenge)
        self._battles: dict[Battle, Battle] = {}
        # By the battle's id, the orders done and the faces so far: the die that is rolled next, or else the result.
        self._known: dict[Hashable, _NextDie | PlayedStep] = {}

    def play(self, dice: TrialDice) -> list[PlayedStep]:
        steps = [self._step(opening(self._challenge), 0, dice)]
        while not steps[-1].over:
            steps.append(self._step(steps[-1].battle, steps[-1].done, dice))
        return steps

    def _step(self, battle: Battle, done: int, dice: TrialDice) -> PlayedStep:
        dice.begin_step(battle.phase)
        key: tuple[int, ...] = id(battle), done
        while isinstance(known := self._known.get(key), _NextDie):
            key += (dice.pick(known.choices, known.purpose),)
        if known:
            return known
        dice.put_back()
        step, key = self._play_afresh(battle, done, dice), key[:2]
        for purpose, choices, face in dice.picked[:_MOST_DICE_REMEMBERED]:
            self._known[key] = _NextDie(purpose, choices)
            key += (face,)
        if len(dice.picked) <= _MOST_DICE_REMEMBERED:
            self._known[key] = step
        return step

    def _play_afresh(self, battle: Battle, done: int, dice: Dice) -> PlayedStep:
        umpire = _TrialUmpire(battle, dice, self._target if self._challenge.goal.kind is GoalKind.BREAK else None)
        follower = PlanFollower(self._plan, self._target, done)
        try:
            _play_step(umpire, follower)
            over = _is_over(self._challenge, umpire.battle)
        except _Settled:
            over = True
        skipped = (order.unit for order in follower.skipped if isinstance(order, UnitOrder))
        notes = {Happening(HappeningKind.SKIPPED, unit): Note() for unit in skipped} | umpire.observer.notes
        after = umpire.battle if over else self._battles.setdefault(umpire.battle, umpire.battle)
        return PlayedStep(battle.phase, after, follower.done, over, notes)
