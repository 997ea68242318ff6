import random

import pytest
from msgspec.structs import replace

from game.model.orders import Aim, Shoot
from game.model.profiles import Armour
from game.model.refusals import Refusal, RefusalCode
from game.model.units import BodyPart, Face
from game.odds.averages import mean_wounds, wounds_to_kill
from game.odds.markov.unit_states import with_units
from game.odds.matchups import matchup, staged_volley
from game.odds.sampling.trials import sampled_volley
from game.odds.volleys import shot_odds
from game.rules.shooting.shooting_phase import check_shot
from game.rules.wounds.hit_locations import condition_of
from tests.conftest import FULL
from tests.odds import oracle
from tests.odds.random_units import assert_agree, assert_equal, entry, seeds, sometimes, trooper, troops, vehicle
from tests.support.builders import CARBINE, Table, profile, squad, terrain, weapon

TRIALS = 2000 if FULL else 250
FACES = {"front": Face.FRONT, "side": Face.FLANK, "rear": Face.REAR}


def generated(seed):
    """A position, the order, and the same in the oracle's terms."""
    chance, kind = random.Random(seed), ("squad", "vehicle", "skirmish", "aimed", "regiment")[seed % 5]
    firers, files = troops(chance, 6, strong=kind == "vehicle"), 5 if kind == "regiment" else None
    targets = vehicle(chance, "tank", "walker", "skimmer", "flyer") if kind == "vehicle" else troops(chance, 7)
    terms = {
        "metres": chance.choice([50, 100, 150, 200]),
        "cover": sometimes(chance, 0.5, 2, 4, 5),
        "snap": kind != "aimed" and chance.random() < 0.15,
        "facing": chance.choice(list(FACES)),
        "skirmish": kind in ("skirmish", "aimed"),
        "already": chance.choice([0, 0, 1, 3]) * (kind != "vehicle"),
    }
    order = Shoot(0, 1)
    if kind == "aimed":
        firers = [trooper(chance, "marksman", BS=chance.randint(4, 10)), *firers]
        terms["aim"] = chance.randrange(len(targets)), chance.choice(oracle.PARTS)
        order = Shoot(0, 1, aim=Aim(terms["aim"][0], BodyPart(terms["aim"][1])))
    battle = matchup(entry(firers), entry(targets, files), terms["skirmish"])
    battle = staged_volley(
        battle, terms["metres"], FACES[terms["facing"]], terms["cover"], kind == "aimed", terms["snap"]
    )
    battle = with_units(battle, replace(battle.units[1], lost_this_phase=terms["already"]))
    return battle, order, (firers, targets, terms)


@seeds(150, 2000)
def test_a_volley_equals_the_rulebook_worked_in_fractions(seed):
    battle, order, (firers, targets, terms) = generated(seed)
    assert_equal(shot_odds(battle, order), oracle.volley(firers, targets, **terms))


@seeds(15, 60)
def test_a_volley_agrees_with_the_dice(seed):
    battle, order, _ = generated(seed)
    assert_agree(shot_odds(battle, order), sampled_volley(battle, order, TRIALS, seed), TRIALS)


def rifles_at(target, *pieces):
    return Table(squad(6, (100, 100), weapons=[CARBINE]), target, *pieces, phase="shooting").opening


def test_the_cheapest_fall_first_and_take_their_leadership_with_them():
    battle = rifles_at(squad(1, (100, 200), Ld=10, Sv=3, points=5) + squad(3, (100, 230), Ld=5))
    odds = shot_odds(battle, Shoot(0, 1))
    assert odds.lost[0] == pytest.approx((11 / 12) ** 12)
    assert odds.flees == pytest.approx(sum(odds.lost[1:4]) * 26 / 36)


def test_a_general_steadies_only_the_survivors_who_are_near_him():
    general = squad(1, (330, 200), Ld=10).that(general=True)
    target = squad(1, (140, 200)) + squad(3, (100, 230), step=(0, 20))
    odds = shot_odds(rifles_at([target, general]), Shoot(0, 1))
    assert odds.flees == pytest.approx(sum(odds.lost[1:4]) * 15 / 36)
    general = squad(1, (100, 460), Ld=10).that(general=True)
    assert shot_odds(rifles_at([target, general]), Shoot(0, 1)).flees == pytest.approx(sum(odds.lost[1:4]) * 3 / 36)


def test_going_to_ground_gives_a_six_in_the_open():
    odds = shot_odds(rifles_at(squad(12, (100, 200))), Shoot(0, 1), evading=True)
    assert odds.mean == pytest.approx(12 / 4 * 5 / 6)
    assert odds.points == pytest.approx(odds.mean * 10)


def test_a_unit_that_is_fleeing_takes_no_test():
    assert shot_odds(rifles_at(squad(4, (100, 200)).that(fleeing=True)), Shoot(0, 1)).flees == 0


def test_an_order_that_cannot_be_given_says_why():
    refusal = shot_odds(rifles_at(squad(4, (100, 600))), Shoot(0, 1))
    assert isinstance(refusal, Refusal) and refusal.code is RefusalCode.OUT_OF_RANGE


def test_a_building_only_loses_hull_points():
    gunners = squad(3, (100, 100), weapons=[weapon("heavy", range=400, S=8, AP=1)])
    battle = Table(gunners, squad(1, (900, 600)), terrain("building", 100, 200, 160, 260), phase="shooting").opening
    hull = shot_odds(battle, Shoot(0, 2)).hull
    assert hull.hull_points_lost == pytest.approx([27 / 64, 27 / 64, 9 / 64, 1 / 64])
    assert hull.explodes == hull.shaken == 0


def test_the_average_for_one_shot_at_a_vehicle_is_the_mean_of_its_odds():
    gunner = profile(weapons=[weapon("heavy", range=400, S=9, AP=1)])
    tank = profile("tank", ["tank"], armour=Armour(12, 12, 10), hull=(50.0, 30.0), W=4)
    battle = staged_volley(matchup(entry([gunner]), entry([tank])), 100, cover=5)
    mean = mean_wounds(check_shot(battle, Shoot(0, 1)).attacks, battle.units[1])
    assert mean == pytest.approx(shot_odds(battle, Shoot(0, 1)).hull.mean)


def test_on_average_a_wound_does_less_where_it_may_land_on_a_limb():
    battle = rifles_at(squad(12, (100, 200)))
    attacks, target = check_shot(battle, Shoot(0, 1)).attacks, battle.units[1]
    needed = wounds_to_kill(condition_of(target.models[0]), 3)
    assert 2 < needed < 3
    assert mean_wounds(attacks, target) == pytest.approx(3)
    assert mean_wounds(attacks, target, replace(battle.field, skirmish=True)) == pytest.approx(3 / needed)
