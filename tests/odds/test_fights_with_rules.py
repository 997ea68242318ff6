"""Fights in which the two sides have mixes of special rules, against the rulebook in fractions and against the dice."""

import random

from msgspec.structs import replace

from game.model.units import Face
from game.odds.fights import fight_odds
from game.odds.matchups import matchup, staged_fight
from game.odds.sampling.trials import sampled_fight
from tests.conftest import FULL
from tests.odds import fight_oracle as oracle
from tests.odds.random_units import assert_agree, assert_equal, assert_near, entry, seeds, trooper, troops, vehicle
from tests.support.builders import weapon

TRIALS = 1000 if FULL else 200
OF_FIGHTERS = ["fear", "frenzy", "hatred", "impact 1", "impact 2"]
OF_TROOPS = [*OF_FIGHTERS, "fearless", "stubborn", "banner", "army banner"]
OF_WEAPONS = ["lance 1", "lance 3", "reach 1", "reach 2", "slow", "twin"]
KINDS = ("squads", "regiments", "skirmish", "squads", "regiments", "walker", "hull")


def with_rules(chance, profiles):
    """Gives a side up to four rules. Each of its profiles has most of them."""
    drawn = chance.sample([*(OF_FIGHTERS if profiles[0].armour else OF_TROOPS), *OF_WEAPONS], chance.randint(1, 4))
    changed = {}
    for own in dict.fromkeys(profiles):
        rules = list({rule.split()[0]: rule for rule in drawn if chance.random() < 0.75}.values())
        weapons = own.weapons
        if carried := [rule for rule in rules if rule in OF_WEAPONS]:
            blade = replace(oracle.blade(weapons) or weapon("melee", f"{own.key} blade"), rules=tuple(carried))
            weapons = (*(each for each in weapons if each.shoots), blade)
        changed[own] = replace(own, weapons=weapons, rules=(*own.rules, *(r for r in rules if r not in carried)))
    return [changed[own] for own in profiles]


def generated(seed):
    """A fight that is about to begin, the side that is attacked, and the two units as the oracle has them."""
    chance, kind = random.Random(seed), KINDS[seed % len(KINDS)]
    charged, skirmish, facing = chance.random() < 0.6, kind == "skirmish", "front"
    files, strikes = [None] * 2, [None] * 2
    if kind == "regiments":
        files, facing = [chance.randint(3, 5), chance.randint(3, 5)], chance.choice(["front", "front", "flank", "rear"])
        ranks = [chance.randint(1, 4), chance.randint(1, 4)]
        sides = [[trooper(chance, "spear", A=1, W=1)] * (files[n] * ranks[n]) for n in (0, 1)]
    elif kind in ("walker", "hull"):
        sides = [troops(chance, 2, strong=True), vehicle(chance, "tank" if kind == "hull" else "walker")]
        sides = sides[:: chance.choice([1, -1]) if kind == "walker" else 1]
    elif skirmish:
        # Fractions are slow over every injury of many models.
        sides = [[trooper(chance, "duellist", W=2, A=1)], [trooper(chance, "guard", W=1, A=1)] * 2]
        chance.shuffle(sides)
    else:
        sides = [troops(chance, 4) for _ in range(2)]
    sides = [with_rules(chance, side) for side in sides]
    if kind == "regiments":
        width, reach = ranks[1] if facing == "flank" else files[1], [oracle.reach(side[0]) for side in sides]
        strikes[0] = oracle.centre_to_centre(len(sides[0]), files[0], width, reach=reach[0])
        strikes[1] = oracle.centre_to_centre(len(sides[1]), files[1], files[0], facing, reach[1])
    battle = matchup(entry(sides[0], files[0]), entry(sides[1], files[1]), skirmish)
    battle = staged_fight(battle, *battle.units, charged, Face(facing))
    fighters = [oracle.Fighters(sides[n], skirmish, files[n], charged and not n, strikes[n]) for n in (0, 1)]
    for unit, own in zip(battle.units, fighters, strict=True):
        own.first, own.calmed = own.charged or chance.random() < 0.6, chance.random() < 0.25
        battle = battle.with_unit(replace(unit, has_fought=not own.first, lost_rules=("frenzy",) * own.calmed))
    return battle, facing, fighters


@seeds(42, 210)
def test_a_fight_equals_the_rulebook_worked_in_fractions(seed):
    battle, facing, fighters = generated(seed)
    odds = fight_odds(battle, *battle.units)
    for losses, expected in zip((odds.attacker, odds.defender), oracle.fight(*fighters, facing), strict=True):
        assert_equal(losses, expected)


@seeds(14, 49)
def test_a_fight_agrees_with_the_dice(seed):
    battle = generated(seed)[0]
    odds, observed = fight_odds(battle, *battle.units), sampled_fight(battle, *battle.units, TRIALS, seed)
    assert_agree(odds.attacker, observed.attacker, TRIALS)
    assert_agree(odds.defender, observed.defender, TRIALS)
    assert_near(odds.wins, observed.wins, TRIALS)
    assert_near(odds.loses, observed.loses, TRIALS)
