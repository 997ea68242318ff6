"""The target of a charge may flee in place of overwatch."""

import math
import random

import pytest

from game.files.settings import StandingAnswer
from game.match.standing_answers import standing_order
from game.model import events as ev
from game.model.decisions import Overwatch
from game.model.orders import Accept, Charge, Decline, Flee, Shoot
from game.model.refusals import RefusalCode
from game.model.units import Grounded, TurnFlag
from game.odds.fleeing import flee_odds
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle

CHARGE = Charge(0, 2)
FAR = squad(1, (1000, 60)), squad(1, (1000, 660))


def facing(target, *pieces, charger=None, **values):
    """Blue's charger stands at (300, 300). Each side has another unit, far away, so that the battle goes on."""
    charger = charger or squad(1, (300, 300))
    return Table([charger, FAR[0]], [target, FAR[1]], *pieces, phase="charge", retreats=True, **values)


def test_a_unit_60_m_away_that_flees_90_m_leaves_the_charger_needing_a_10():
    table = facing(squad(1, (300, 375))).force(fall_back=[3, 3], charge=[4, 5]).give(CHARGE, Flee())
    assert table.first(ev.Moved).steps[0].path[-1] == pytest.approx((300, 465))
    assert table.first(ev.ChargeRolled).cost == pytest.approx(150) and not table.first(ev.ChargeRolled).reaches
    assert table.after(table.first(ev.ChargeRolled)).units[2].fleeing and not table.all(ev.Moved, unit=0)
    assert "orange0 flees from the charge!" in table.log


@pytest.mark.parametrize(("dice", "stands"), [([3, 4], True), ([4, 4], False)])
def test_one_that_is_still_reached_turns_and_fights_or_is_run_down(dice, stands):
    table = facing(squad(1, (300, 375))).force(fall_back=[3, 3], charge=[5, 5], leadership=dice).give(CHARGE, Flee())
    assert bool(table.all(ev.Locked, by_charge=True)) is stands
    assert bool(table.all(ev.Destroyed, fate="run down")) is not stands


@pytest.mark.parametrize("step", [(60, 0), (-36, -48), (0, -60), (48, -36)])
def test_it_goes_directly_away_from_the_charger_wherever_its_home_is(step):
    table = facing(squad(1, (300 + step[0], 300 + step[1]))).force(fall_back=[2, 2], charge=[1, 1]).give(CHARGE, Flee())
    assert table.first(ev.Moved).steps[0].path[-1] == pytest.approx((300 + 2 * step[0], 300 + 2 * step[1]))


def test_any_edge_destroys_it_and_the_charge_is_spent():
    table = facing(squad(1, (50, 300)), charger=squad(1, (110, 300))).force(fall_back=[1, 2]).give(CHARGE, Flee())
    assert table.all(ev.Destroyed, fate="left the table") and not table.all(ev.ChargeRolled)
    assert not table.all(ev.DistanceRolled, unit=0)


def test_it_goes_round_a_rock_in_its_way_but_is_not_turned_by_one_beyond_its_stop():
    def end(top):
        table = facing(squad(1, (300, 375)), terrain("impassable", 280, top, 360, top + 20))
        return table.force(fall_back=[3, 3], charge=[1, 1]).give(CHARGE, Flee()).first(ev.Moved).steps[0].path[-1]

    assert end(500) == pytest.approx((300, 465))
    assert end(400)[0] < 280 - 7 and end(400)[1] > 420


def test_with_a_cliff_right_across_the_table_it_runs_along_it():
    table = facing(squad(1, (300, 375)), terrain("impassable", 0, 400, 1080, 420))
    table.force(fall_back=[3, 3], charge=[1, 1]).give(CHARGE, Flee())
    assert abs(table.first(ev.Moved).steps[0].path[-1][0] - 300) == pytest.approx(90)


def test_a_regiment_flees_a_regiment_and_loses_its_ranks():
    table = facing(regiment(10, (300, 360), facing=0), charger=regiment(10, (300, 300)))
    table.force(fall_back=[1, 1], charge=[6, 6], leadership=[1, 2]).give(CHARGE, Flee())
    assert not table.after(table.first(ev.Fled)).units[2].block
    assert table.first(ev.ChargeRolled).cost == pytest.approx(90, abs=1) and table.all(ev.Locked, by_charge=True)


@pytest.mark.parametrize(
    ("target", "code"),
    [
        (squad(1, (300, 375), weapons=[CARBINE], rules=["fearless"]), RefusalCode.SPECIAL_RULE),
        (vehicle((300, 375), "walker", weapons=[CARBINE]), RefusalCode.VEHICLES_STAND),
    ],
)
def test_the_fearless_and_walkers_may_fire_but_not_flee(target, code):
    assert facing(target).give(CHARGE).refuses(Flee()) is code


@pytest.mark.parametrize("state", [{"fleeing": True}, {"grounded": Grounded.DROPPED}, {"foes": (1,)}])
def test_a_unit_that_is_fleeing_down_or_locked_is_not_asked(state):
    locks = [(2, 1)] if state.get("foes") else []
    target = squad(1, (300, 375)).that(**({} if locks else state))
    assert not isinstance(facing(target, locks=locks).force(charge=[1, 1]).give(CHARGE).decision, Overwatch)


@pytest.mark.parametrize("answer", [Accept(), Decline(), Shoot(2, 0)])
def test_a_unit_that_cannot_fire_is_still_asked_and_any_other_answer_has_it_stand(answer):
    table = facing(squad(1, (300, 375), weapons=[CARBINE]).that(turn_flags=(TurnFlag.OVERWATCH,))).force(charge=[1, 1])
    assert table.give(CHARGE).decision == Overwatch(1, 2, 0)
    assert table.give(answer).all(ev.ChargeRolled) and not table.all(ev.Fled) and not table.all(ev.OpenedFire)


@pytest.mark.parametrize(
    ("armed", "fire", "flee", "order"),
    [
        (True, "ask", "ask", None),
        (True, "ask", "never", None),
        (True, "always", "ask", Accept()),
        (True, "always", "always", Accept()),
        (True, "never", "ask", Decline()),
        (True, "never", "always", Flee()),
        (False, "always", "ask", None),
        (False, "always", "always", Flee()),
        (False, "ask", "never", Decline()),
    ],
)
def test_standing_answers(armed, fire, flee, order):
    table = facing(squad(1, (300, 375), weapons=[CARBINE] * armed)).give(CHARGE)
    answers = {"overwatch": StandingAnswer(fire), "flee a charge": StandingAnswer(flee)}
    assert standing_order(table.battle, table.decision, answers.get) == order


def totals(swift):
    faces = range(1, 7)
    if swift:
        return [a + b + c - min(a, b, c) for a in faces for b in faces for c in faces]
    return [a + b for a in faces for b in faces]


@pytest.mark.parametrize(("ours", "theirs"), [(False, False), (True, False), (False, True)])
def test_the_odds_are_those_of_the_two_rolls(ours, theirs):
    """The gap is 2 pips, and the left edge is 9 and a half pips behind the unit."""
    target, charger = squad(1, (150, 300), rules=["swift"] * ours), squad(1, (195, 300), rules=["swift"] * theirs)
    odds = flee_odds(facing(target, charger=charger).opening, CHARGE)
    pairs = [(fled, charged) for fled in totals(ours) for charged in totals(theirs)]
    lost = sum(fled >= 10 for fled, _ in pairs) / len(pairs)
    reached = sum(fled < 10 and charged >= fled + 2 for fled, charged in pairs) / len(pairs)
    assert (odds.lost, odds.turns, odds.run_down, odds.escapes, odds.rallies) == pytest.approx(
        (lost, reached * 21 / 36, reached * 15 / 36, 1 - lost - reached, 21 / 36)
    )
    assert odds.exact


@pytest.mark.parametrize("seed", range(25))
def test_among_rocks_and_walls_it_goes_the_whole_distance_and_ends_clear(seed):
    rng = random.Random(seed)
    turn = rng.uniform(0, math.tau)
    x, y = 300 + 110 * math.cos(turn), 300 + 110 * math.sin(turn)
    spots = [(x + far * math.cos(turn) + rng.uniform(-40, 40), y + far * math.sin(turn)) for far in (110, 170)]
    pieces = [terrain(rng.choice(["impassable", "climbable"]), a - 20, b - 20, a + 20, b + 20) for a, b in spots]
    table = facing(squad(3, (x - 20, y)), *pieces, charger=rng.choice([None, squad(3, (280, 300))]))
    assert table.fits()
    table.force(fall_back=[rng.randint(1, 6), rng.randint(1, 6)], charge=[1, 1]).give(CHARGE, Flee())
    moved, metres = table.first(ev.Moved, unit=2), table.first(ev.DistanceRolled).metres
    if not table.all(ev.Destroyed):
        after = table.after(moved)
        assert all(step.cost >= metres - 1e-6 for step in moved.steps)
        assert after.units[2].gap_to(after.units[0]) > table.opening.units[2].gap_to(table.opening.units[0])
