"""Swift units, and regiments with a musician."""

from itertools import product

import pytest

from game.model import events as ev
from game.model.decisions import ExtraMove
from game.model.orders import Charge, Decline, Pursue, Reform, Run
from game.model.refusals import RefusalCode
from game.odds.chances import catch_chance
from game.odds.charges import charge_odds
from game.odds.sampling.luck import tries_in
from game.rules.eligibility import cannot_charge
from game.rules.melee.fleeing_and_pursuit import pursuit_dice
from tests.support.builders import Table, regiment, squad

SWIFT = ["swift"]
FAR = squad(1, (1000, 660))


def charging(charger):
    return Table(charger, squad(1, (300, 415)), phase="charge")


def test_a_swift_unit_reaches_100_m_on_174_in_216():
    assert charge_odds(charging(squad(1, (300, 300), rules=SWIFT)).opening, Charge(0, 1)).arrives == 174 / 216


def test_every_model_but_the_characters_must_be_swift():
    swift = squad(1, (300, 300), rules=SWIFT)
    assert charge_odds(charging(swift.led_by()).opening, Charge(0, 1)).arrives == 174 / 216
    assert charge_odds(charging(swift + squad(1, (320, 300))).opening, Charge(0, 1)).arrives == 21 / 36


@pytest.mark.parametrize(("dice", "kept", "reaches"), [([4, 1, 3], (4, 3), True), ([3, 3, 3], (3, 3), False)])
def test_it_charges_on_the_best_two_of_three(dice, kept, reaches):
    table = charging(squad(1, (300, 300), rules=SWIFT)).force(charge=dice).give(Charge(0, 1))
    rolled = table.first(ev.ChargeRolled)
    assert (rolled.dice, rolled.reaches) == (kept, reaches) and f"lower dice dropped: {min(dice)}" in table.log
    assert next(tries_in(table.battle, rolled)).chance == 174 / 216


def test_it_falls_back_on_the_best_two_of_three_but_runs_on_one_die():
    table = Table(squad(1, (300, 300), rules=SWIFT).that(fleeing=True), FAR, phase="rally")
    assert table.force(leadership=[6, 6], fall_back=[2, 6, 5]).first(ev.DistanceRolled).metres == 165
    table = Table(squad(1, (300, 300), rules=SWIFT), FAR, phase="shooting")
    assert table.force(run=[1, 6]).give(Run(0)).decision.metres == 15


@pytest.mark.parametrize(("ours", "theirs", "dice", "caught"), [(1, 0, [1, 5, 5], True), (0, 1, [5, 1, 6], False)])
def test_in_a_pursuit_it_keeps_the_better_of_two(ours, theirs, dice, caught):
    blue, orange = squad(1, (300, 300), T=9, rules=SWIFT * ours), squad(3, (300, 315), rules=SWIFT * theirs)
    table = Table(blue, [orange, FAR], phase="fight", locks=[(0, 1)])
    table.force(hit=[6], wound=[6], leadership=[6, 6], pursuit=dice).give(Pursue(1))
    assert table.first(ev.PursuitRolled).caught is caught
    wins = [max(faces[: 1 + ours]) >= max(faces[1 + ours :]) for faces in product(range(6), repeat=3)]
    assert catch_chance(*map(pursuit_dice, table.opening.units[:2])) == pytest.approx(sum(wins) / 216)


def band(musicians=1):
    return regiment(10 - musicians, (300, 300)) + regiment(musicians, (300, 300), rules=["musician"])


def test_with_a_musician_a_regiment_reforms_and_then_makes_half_a_move():
    table = Table([band(), squad(1, (900, 60))], FAR, phase="movement").give(Reform(0, 90, 5))
    assert table.decision == ExtraMove(0, 0, ev.MoveKind.AFTER_REFORM, 45)
    x, y, facing = table.unit(0).pose
    assert table.refuses(table.steer(0, (x + 46, y, facing))) is RefusalCode.TOO_FAR
    table.give(table.steer(0, (x + 45, y, facing)))
    assert table.decision.units == (1,) and cannot_charge(table.unit(0)).code is RefusalCode.REFORMED


def test_it_may_decline_the_move_and_one_with_no_musician_is_not_asked():
    assert Table(band(), FAR, phase="movement").give(Reform(0, 90, 5), Decline()).battle.phase == "shooting"
    assert Table(band(0), FAR, phase="movement").give(Reform(0, 90, 5)).battle.phase == "shooting"


@pytest.mark.parametrize(("musicians", "needs"), [(0, 7), (1, 8), (2, 8), (10, 8)])
def test_a_musician_adds_one_to_rally(musicians, needs):
    table = Table(band(musicians).that(fleeing=True), FAR, phase="rally").force(leadership=[4, 4])
    assert table.first(ev.Tested).limit.value == needs and table.unit(0).fleeing is (needs < 8)


def test_a_musician_adds_nothing_to_a_break_test():
    table = Table(band(), squad(1, (300, 307.5), T=9, A=2, I=9), phase="fight", locks=[(0, 1)])
    assert table.force(hit=[6, 6], wound=[6, 6]).first(ev.Tested, trial="break").limit.value == 7
