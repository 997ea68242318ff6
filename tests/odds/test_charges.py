import math
import random
from contextlib import suppress

import pytest

from game.model.decisions import Act
from game.model.events import ChargeRolled, Locked, WentToGround
from game.model.orders import Accept, Charge
from game.odds.charges import ChargeForecast, charge_odds
from game.rules.dice import Dice
from game.rules.melee import charge_phase
from game.rules.umpire import Umpire
from tests.conftest import FULL
from tests.odds import oracle
from tests.odds.random_units import assert_equal, assert_near, seeds, trooper, troops
from tests.support.builders import CARBINE, Placed, Table, squad, terrain, weapon

TRIALS = 800 if FULL else 120
CHARGE = Charge(0, 1)


def generated(seed, *pieces):
    """The chargers stand one behind another, and two defenders side by side face them."""
    chance, skirmish = random.Random(seed), seed % 3 == 2
    chargers, gap = troops(chance, 3 if skirmish else 5), chance.uniform(20, 150)
    gun = weapon("assault", range=400, S=chance.randint(3, 8), shots=chance.randint(2, 6))
    defenders = [trooper(chance, "guard", weapons=[gun])] * 2
    spots = [(300.0, 385 - gap - 22 * row) for row in chance.sample(range(len(chargers)), len(chargers))]
    sides = Placed(chargers, spots), Placed(defenders, [(300.0, 400.0), (320.0, 400.0)])
    gaps = [math.dist(spot, (300, 400)) - 15 for spot in spots]
    return Table(*sides, *pieces, phase="charge", skirmish=skirmish).opening, (chargers, gaps, defenders, gap, skirmish)


@seeds(30, 400)
def test_a_charge_equals_the_rulebook_worked_in_fractions(seed):
    battle, terms = generated(seed)
    odds, expected = charge_odds(battle, CHARGE), oracle.charge(*terms)
    assert odds.exact
    assert odds.arrives == pytest.approx(float(expected.pop("arrives")), abs=1e-9)
    assert_equal(odds.overwatch, expected)


def played(battle, dice):
    umpire = Umpire(battle, dice)
    procedure = charge_phase.step(umpire)
    with suppress(StopIteration):
        decision = next(procedure)
        while True:
            decision = procedure.send(CHARGE if isinstance(decision, Act) else Accept())
    return umpire.events


def assert_agrees_with_the_dice(battle, seed):
    odds, dice = charge_odds(battle, CHARGE), Dice(seed)
    trials = [played(battle, dice) for _ in range(TRIALS)]
    for chance, kind in ((odds.arrives, Locked), (odds.overwatch.flees, WentToGround)):
        assert_near(chance, sum(any(isinstance(e, kind) for e in events) for events in trials) / TRIALS, TRIALS)
    return trials


@seeds(3, 30)
def test_a_charge_through_woods_agrees_with_the_dice(seed):
    assert_agrees_with_the_dice(generated(seed, terrain("woods", 100, 360, 500, 380))[0], seed)


def across(gap, *pieces, **state):
    return Table(squad(3, (300, 385 - gap)), squad(3, (300, 400)).that(**state), *pieces, phase="charge").opening


def test_the_rulebooks_examples():
    assert charge_odds(across(100), CHARGE).arrives == pytest.approx(21 / 36)
    odds = charge_odds(across(100, terrain("difficult", 0, 320, 1080, 360)), CHARGE)
    assert (odds.needs, odds.arrives, odds.overwatch) == (10, pytest.approx(6 / 36), None)


def test_a_wall_on_the_way_must_be_climbed():
    battle = across(40, terrain("climbable", 0, 360, 1080, 365))
    odds = charge_odds(battle, CHARGE)
    assert odds.arrives == pytest.approx(35 / 36 / 2)
    rolled = next(event for event in played(battle, Dice(1)) if isinstance(event, ChargeRolled))
    assert rolled.cost == pytest.approx(45)


def test_dangerous_ground_on_the_way_costs_models():
    odds = charge_odds(across(40, terrain("dangerous", 0, 360, 1080, 365)), CHARGE)
    assert odds.terrain.mean == pytest.approx(3 / 6)
    assert not odds.exact


def test_a_fleeing_target_is_run_down_unless_it_turns():
    assert charge_odds(across(20, fleeing=True), CHARGE).runs_down == pytest.approx(15 / 36)


def test_the_target_may_hold_its_fire():
    battle = Table(squad(3, (300, 285)), squad(5, (300, 400), weapons=[CARBINE]), phase="charge").opening
    forecast = ChargeForecast(battle, CHARGE)
    assert forecast.odds(fired_on=False).arrives == pytest.approx(21 / 36)
    assert forecast.odds().arrives < 20 / 36


def test_the_fight_at_the_end_gives_the_chargers_their_extra_attack():
    battle = Table(squad(1, (300, 300), I=4), squad(1, (300, 400)), phase="charge").opening
    fight, rough = ChargeForecast(battle, CHARGE).fight(), ChargeForecast(battle, CHARGE).rough_fight()
    assert fight.exact and not rough.exact
    assert rough.attacker.lost == pytest.approx(fight.attacker.lost)
    assert fight.defender.wiped_out == pytest.approx(1 - (3 / 4) ** 2)


def test_a_charge_that_no_roll_can_make_has_no_fight():
    forecast = ChargeForecast(across(150, terrain("woods", 0, 260, 1080, 360)), CHARGE)
    assert (forecast.odds().needs, forecast.odds().arrives, forecast.fight()) == (None, 0, None)
