from collections import Counter
from functools import reduce
from itertools import takewhile

import pytest

from game.files.exercises.challenges import challenges
from game.files.exercises.position import Task, WrittenOrder
from game.match.challenges.follower import PlanFollower
from game.match.challenges.happenings import HappeningKind
from game.match.challenges.judge import judge
from game.match.challenges.planning import Planning, written_plan
from game.match.challenges.trial_dice import TrialDice
from game.match.challenges.trials import TrialRunner, goal_is_met, play_once, target_of
from game.match.positions import opening, unit_with_key
from game.model import events as ev
from game.model.apply import apply
from game.model.battle import Phase
from game.model.orders import Charge, EndPhase
from game.model.rolls import ReasonCode
from game.rules.dice import Dice, Purpose
from game.rules.engine import Engine, Refused
from tests.conftest import FULL

KEYS = list(challenges())


def solved(key):
    return challenges()[key], written_plan(challenges()[key], challenges()[key].solution)


def planned_again(challenge, plan):
    planning = Planning(challenge)
    for planned in plan:
        while planning.engine.battle.phase is not planned.battle.phase:
            planning.give(EndPhase())
        planning.give(planned.order)
    return planning


def factors_of(judgement, kind):
    return [factor for factor in judgement.factors if factor.happening.kind is kind]


@pytest.mark.parametrize("key", KEYS)
def test_planning_harms_nobody_and_shows_no_attack_dice(key):
    planning = planned_again(*solved(key))
    assert [unit.wounds for unit in planning.engine.battle.units] == [u.wounds for u in planning.engine.opening.units]
    assert not any(unit.fleeing for unit in planning.engine.battle.units)
    assert not [event for event in planning.shown() if hasattr(event, "roll") or isinstance(event, ev.Tested)]


def test_every_order_can_be_undone_and_redone_though_the_enemy_answered_it():
    challenge, plan = solved("overwatch")
    planning = planned_again(challenge, plan)
    shown = planning.shown()
    assert any(isinstance(event, ev.OpenedFire) and event.overwatch for event in shown)
    assert planning.decision is None
    with pytest.raises(Refused):
        planning.give(EndPhase())
    while planning.can_undo:
        planning.undo()
    assert (planning.engine.battle, planning.plan) == (opening(challenge), ())
    while planning.can_redo:
        planning.redo()
    assert (planning.shown(), planning.plan) == (shown, plan)


def test_the_same_orders_get_the_same_judgement():
    assert judge(*solved("order-of-fire"), 24) == judge(*solved("order-of-fire"), 24)


def test_an_order_that_changes_nothing_cannot_fish_for_better_dice():
    challenge, plan = solved("power")
    stroll = WrittenOrder(task=Task.MOVE, unit="seer", to=(100, 150))
    padded = written_plan(challenge, (challenge.solution[0], stroll, *challenge.solution[1:]))
    assert judge(challenge, padded, 24) == judge(challenge, plan, 24)


def test_each_die_shows_every_face_equally_often_and_two_dice_are_independent():
    rolls = [TrialDice(trial, 600).roll(2, Purpose.LEADERSHIP) for trial in range(600)]
    assert all(Counter(roll[die] for roll in rolls) == dict.fromkeys(range(1, 7), 100) for die in (0, 1))
    assert sum(first == second for first, second in rolls) == pytest.approx(100, abs=30)


class DiceOfATrial(TrialDice):
    """Follows the phase of an engine, as the trial runner has its own dice do."""

    def pick(self, choices, purpose):
        self.phase = self.engine.battle.phase
        return super().pick(choices, purpose)


@pytest.mark.parametrize("key", KEYS)
def test_the_shortcuts_of_the_trials_end_as_the_engine_does(key):
    (challenge, plan), trials = solved(key), 120 if FULL else 6
    runner = TrialRunner(challenge, plan)
    for trial in range(trials):
        dice, follower = DiceOfATrial(trial, trials), PlanFollower(plan, target_of(challenge))
        engine = dice.engine = Engine(opening(challenge), dice)
        while engine.decision and engine.battle.side == 0:
            engine.give(follower.answer(engine.battle, engine.decision))
        end = reduce(apply, takewhile(lambda event: not isinstance(event, ev.TurnBegan), engine.events), engine.opening)
        last_step = runner.play(TrialDice(trial, trials))[-1]
        assert goal_is_met(challenge, last_step.battle) == goal_is_met(challenge, end)


def test_a_run_that_rolls_short_goes_as_far_as_it_can_the_same_way():
    challenge = challenges()["overwatch"]
    x, y = unit_with_key(opening(challenge), "militia").centre
    run = WrittenOrder(task=Task.RUN, unit="militia"), WrittenOrder(task=Task.MOVE, unit="militia", to=(x + 85, y))
    dice = Dice(0)
    dice.force(Purpose.RUN, 2)
    events, _ = play_once(challenge, written_plan(challenge, run), dice)
    (moved,) = (event for event in events if isinstance(event, ev.Moved))
    assert max(step.path[-1][0] - step.path[0][0] for step in moved.steps) == pytest.approx(30, abs=2)


def test_an_order_that_the_dice_have_made_impossible_is_skipped_and_the_rest_are_given():
    challenge, _ = solved("order-of-fire")
    at_the_general = WrittenOrder(task=Task.SHOOT, unit="rangers", target="warlord")
    move, marksmen, _, rifles = challenge.solution
    judgement = judge(challenge, written_plan(challenge, (move, marksmen, at_the_general, rifles)), 72)
    (skipped,), fire = factors_of(judgement, HappeningKind.SKIPPED), factors_of(judgement, HappeningKind.FIRE)
    # Each of three shots at the head kills 5 times in 9.
    assert skipped.share == pytest.approx(1 - (4 / 9) ** 3, abs=0.07)
    assert fire[-1].hits == pytest.approx(20 * 2 / 3, abs=0.5)


def test_a_long_charge_reaches_in_planning_but_is_judged_by_its_odds():
    challenge = challenges()["flank"]
    plan = written_plan(challenge, challenge.mistakes["charging the front"])
    assert isinstance(plan[0].order, Charge) and plan[0].battle.phase is Phase.CHARGE
    assert any(isinstance(event, ev.Locked) for event in planned_again(challenge, plan).shown())
    guards, spears = opening(challenge).units
    reaching = sum(15 * (a + b) >= guards.gap_to(spears) for a in range(1, 7) for b in range(1, 7)) / 36
    judgement = judge(challenge, plan, 72)
    (charge,) = factors_of(judgement, HappeningKind.CHARGE)
    assert (charge.happening.face, charge.chance_otherwise) == ("front", 0)
    assert charge.share == pytest.approx(reaching, abs=0.08)
    assert factors_of(judgement, HappeningKind.BREAK_TEST)[0].happening.help is ReasonCode.STEADFAST
