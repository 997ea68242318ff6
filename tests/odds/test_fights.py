import math
import random

import pytest
from msgspec.structs import replace

from game.model.orders import Shoot
from game.model.units import Face
from game.odds.chances import any_catch_chance
from game.odds.fights import fight_odds, meeting_odds
from game.odds.matchups import matchup, staged_fight
from game.odds.sampling.trials import sampled_fight
from game.odds.volleys import shot_odds
from game.rules.melee.fleeing_and_pursuit import PursuitDice
from tests.conftest import FULL
from tests.odds import fight_oracle as oracle
from tests.odds.random_units import assert_agree, assert_equal, assert_near, entry, seeds, trooper, troops, vehicle
from tests.support.builders import Placed, Table, profile, squad, weapon
from tests.support.builders import vehicle as standing_vehicle

TRIALS = 1500 if FULL else 200
KINDS = ("squads", "skirmish", "regiments", "walker", "walkers", "hull", "flanked")


def regiment(chance, files):
    leaders = [trooper(chance, "lord", ["character"], W=2)] * (chance.random() < 0.3)
    return leaders + [trooper(chance, "spear", A=1, W=1)] * (files * chance.randint(1, 4) - len(leaders))


def generated(seed):
    chance, kind = random.Random(seed), KINDS[seed % len(KINDS)]
    charged, skirmish, facing, files, strikes = (
        chance.random() < 0.5,
        kind == "skirmish",
        "front",
        [None] * 2,
        [None] * 2,
    )
    if kind in ("squads", "skirmish"):
        sides = [troops(chance, 2 if skirmish else 4) for _ in range(2)]
    elif kind == "regiments":
        files, facing = [chance.randint(3, 7), chance.randint(4, 6)], chance.choice(["front", "front", "flank", "rear"])
        sides = [regiment(chance, each) for each in files]
        width = len(sides[1]) // files[1] if facing == "flank" else files[1]
        strikes[0] = oracle.centre_to_centre(len(sides[0]), files[0], width)
        strikes[1] = oracle.centre_to_centre(len(sides[1]), files[1], files[0], facing)
    elif kind == "flanked":
        rules, facing, files = chance.choice([["large target"], ["heavy chariot"], []]), "rear", [None, 5]
        sides = [[trooper(chance, "brute", rules, W=3, A=4)], regiment(chance, 5)]
        strikes[1] = {len(sides[1]) - 5: False}
    else:
        first = vehicle(chance, "walker") if kind == "walkers" else troops(chance, 3, strong=True)
        sides = [first, vehicle(chance, "tank" if kind == "hull" else "walker")][:: -1 if seed % 14 == 3 else 1]
    battle = matchup(entry(sides[0], files[0]), entry(sides[1], files[1]), skirmish)
    fighters = [oracle.Fighters(sides[n], skirmish, files[n], charged and not n, strikes[n]) for n in (0, 1)]
    return battle, charged, facing, fighters


@seeds(56, 140)
def test_a_fight_equals_the_rulebook_worked_in_fractions(seed):
    battle, charged, facing, fighters = generated(seed)
    odds = meeting_odds(battle, *battle.units, charged, Face(facing))
    for losses, expected in zip((odds.attacker, odds.defender), oracle.fight(*fighters, facing), strict=True):
        assert_equal(losses, expected)


def assert_agrees_with_the_dice(battle, seed):
    odds, observed = fight_odds(battle, *battle.units), sampled_fight(battle, *battle.units, TRIALS, seed)
    assert_agree(odds.attacker, observed.attacker, TRIALS)
    assert_agree(odds.defender, observed.defender, TRIALS)
    assert_near(odds.wins, observed.wins, TRIALS)
    assert_near(odds.loses, observed.loses, TRIALS)


@seeds(14, 56)
def test_a_fight_agrees_with_the_dice(seed):
    battle, charged, facing, _ = generated(seed)
    assert_agrees_with_the_dice(staged_fight(battle, *battle.units, charged, Face(facing)), seed)


def in_lines(chance, sides, skirmish=False):
    """Two squads in rough lines."""
    lines = []
    for y, profiles in zip((300.0, 315.0), sides, strict=True):
        columns = chance.sample(range(len(profiles)), len(profiles))
        lines.append(Placed(profiles, [(300.0 + 17 * column, y) for column in columns]))
    return Table(*lines, phase="fight", locks=[(0, 1)], skirmish=skirmish).opening, lines


def melee(seed):
    chance, skirmish = random.Random(seed), seed % 4 == 3
    sides = ([trooper(chance, "leader"), *[trooper(chance, "trooper", W=1)] * (1 if skirmish else 3)] for _ in range(2))
    return in_lines(chance, sides, skirmish)


@seeds(16, 100)
def test_a_fight_between_mixed_lines_equals_the_rulebook(seed):
    assert_equals_the_rulebook(*melee(seed))


@seeds(12, 60)
def test_models_of_one_price_fall_from_the_last_listed_profile(seed):
    chance = random.Random(seed)
    mixed = [profile("bare"), profile("mailed", Sv=4), profile("plated", Sv=2), profile("bare")]
    led = [profile("hero", ["character"], I=5, A=3), *[profile(I=1)] * 3]
    assert_equals_the_rulebook(*in_lines(chance, [mixed, led]))


@seeds(3, 20)
def test_a_character_is_injured_once_his_mixed_squad_has_fallen(seed):
    chance = random.Random(seed)
    hero = profile("hero", ["character"], WS=4, W=3, I=chance.choice([2, 3, 4]))
    led = [hero, profile("quick", I=5), profile("armoured", I=1, Sv=3)]
    assert_equals_the_rulebook(*in_lines(chance, [led, [profile("boss", I=4, A=3), *[profile(I=2)] * 2]]))


def test_a_skirmish_of_eight_unlike_fighters_a_side_is_exact():
    sides = [[profile(f"fighter {n}", I=2 + n % 3, A=2) for n in range(8)]] * 2
    battle = in_lines(random.Random(0), sides, skirmish=True)[0]
    assert fight_odds(battle, *battle.units).exact
    assert_agrees_with_the_dice(battle, 0)


def assert_equals_the_rulebook(battle, lines):
    fighters = [
        oracle.Fighters(
            own.profiles, battle.field.skirmish, gaps=[min(math.dist(a, b) for b in other.spots) for a in own.spots]
        )
        for own, other in (lines, lines[::-1])
    ]
    odds = fight_odds(battle, *battle.units)
    for losses, expected in zip((odds.attacker, odds.defender), oracle.fight(*fighters), strict=True):
        assert_equal(losses, expected)


@seeds(4, 12)
def test_a_fight_on_the_table_agrees_with_the_dice(seed):
    assert_agrees_with_the_dice(melee(seed)[0], seed)


def test_a_regiment_out_of_ranks_meets_a_charge_as_a_squad():
    spears = [profile()] * 10
    formed, loose = (matchup(entry([profile()] * 5), entry(spears, files)) for files in (5, None))
    broken = replace(formed.units[1].scattered(), out_of_ranks=True)
    assert meeting_odds(formed, formed.units[0], broken).wins == pytest.approx(meeting_odds(loose, *loose.units).wins)


def test_the_dead_do_not_strike_back():
    battle = matchup(entry([profile(I=4)]), entry([profile()]))
    odds = meeting_odds(battle, *battle.units, charged=False)
    assert odds.defender.lost == pytest.approx([3 / 4, 1 / 4])
    assert odds.attacker.lost == pytest.approx([13 / 16, 3 / 16])


def test_a_fight_of_three_units_is_sampled_and_says_so():
    blue = [squad(3, (300, 300)), squad(3, (300, 330))]
    battle = Table(blue, squad(6, (300, 315)), phase="fight", locks=[(2, 0, 1)]).opening
    odds = fight_odds(battle, battle.units[0], battle.units[2], samples=300)
    assert not odds.exact
    assert odds.defender.mean == pytest.approx(6 / 4, abs=0.3)
    assert odds == fight_odds(battle, battle.units[0], battle.units[2], samples=300)


def test_a_quarry_rolls_once_against_all_its_pursuers():
    assert any_catch_chance((PursuitDice(3),), PursuitDice(3)) == pytest.approx(21 / 36)
    assert any_catch_chance((PursuitDice(3),) * 2, PursuitDice(3)) == pytest.approx(161 / 216)


def test_a_walker_with_twenty_weapons_has_odds_in_a_fight_and_under_fire():
    arms = [weapon("melee", f"claw {number}", S=number) for number in range(20)]
    gunner = squad(1, (300, 300), weapons=[weapon("assault", range=100, S=10)])
    walker = standing_vehicle((300, 380), "walker", HP=10, weapons=arms, armour=(9, 9, 9))
    battle = Table(gunner, walker, phase="shooting").opening
    assert not meeting_odds(battle, *battle.units).exact
    # BS 3 hits half the time, and S 10 always gets through armour 9.
    assert shot_odds(battle, Shoot(0, 1)).hull.hull_points_lost[0] == pytest.approx(1 / 2)
