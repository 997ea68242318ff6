"""Volleys and overwatch with mixes of up to four special rules, against the rulebook in fractions and the dice."""

import math
import random

import pytest
from msgspec.structs import replace

from game.model.orders import Aim, Shoot
from game.model.profiles import ShotDice, WeaponType
from game.model.refusals import Refusal
from game.model.units import BodyPart
from game.odds.charges import charge_odds
from game.odds.matchups import matchup, staged_volley
from game.odds.sampling.trials import sampled_volley
from game.odds.volleys import shot_odds
from tests.conftest import FULL
from tests.odds import oracle
from tests.odds.random_units import assert_agree, assert_equal, entry, seeds, sometimes, trooper, troops, vehicle
from tests.odds.test_charges import CHARGE, assert_agrees_with_the_dice
from tests.odds.test_volleys import FACES
from tests.support.builders import Placed, Table, weapon

TRIALS = 1500 if FULL else 200
KINDS = ("squad", "vehicle", "skirmish", "aimed", "squad", "picked out", "regiment")
OF_WEAPONS = ("twin", "barbed", "rending", "poison", "damage", "armour-breaker", "ignores cover", "pinning", "precise")
OTHERS = ("relentless", "stealth", "medic", "fearless", "random shots", "min_range")
NUMBERS = {"poison": (2, 6), "damage": (2, 3), "medic": (3, 6)}


def with_rules(chance, firers, targets, skirmish, always=()):
    """Draws up to four rules, and gives each to most of the profiles that could have it."""
    drawn = {*always, *chance.sample([*OF_WEAPONS, *OTHERS], chance.randint(2, 4) - len(always))}

    def some(*names):
        names = [name for name in names if name in always or (name in drawn and chance.random() < 0.8)]
        return tuple(f"{name} {chance.randint(*NUMBERS[name])}" if name in NUMBERS else name for name in names)

    def firer(own):
        gun = replace(
            own.weapons[0], rules=some(*OF_WEAPONS), min_range=chance.choice([40, 100]) * len(some("min_range"))
        )
        if some("random shots"):
            # Fractions are slow over every injury that many shots could do.
            kind = ShotDice.D3 if skirmish else chance.choice(list(ShotDice))
            gun = replace(gun, type=chance.choice([WeaponType.ASSAULT, WeaponType.HEAVY]), shots=1, shot_dice=kind)
        return replace(own, weapons=(gun,), rules=own.rules + some("relentless"))

    def target(own):
        return replace(own, rules=own.rules + (some("stealth") if own.armour else some("stealth", "medic", "fearless")))

    sides = ((firers, firer), (targets, target))
    return [[*map({own: change(own) for own in dict.fromkeys(side)}.get, side)] for side, change in sides]


def generated(seed):
    """A position, the order, and the oracle's odds for it."""
    chance, kind = random.Random(seed), KINDS[seed % len(KINDS)]
    aimed, skirmish = kind in ("aimed", "picked out"), kind in ("skirmish", "aimed")
    firers = [trooper(chance, "marksman", BS=chance.randint(4, 9))] * aimed + troops(
        chance, 2 + (not skirmish), kind == "vehicle"
    )
    if kind == "vehicle":
        targets = vehicle(chance, "tank", "walker", "skimmer", "flyer")
    elif kind == "picked out":
        targets = [trooper(chance, "bearer"), *[trooper(chance, "trooper")] * 3]
    else:
        targets = troops(chance, 2 if skirmish else 6)
    firers, targets = with_rules(chance, firers, targets, kind == "skirmish", ["precise"] * (kind == "picked out"))
    terms = {
        "metres": chance.choice([50, 100, 150, 200]),
        "cover": sometimes(chance, 0.5, 2, 4, 5),
        "snap": not aimed and chance.random() < 0.15,
        "facing": chance.choice(list(FACES)),
        "skirmish": skirmish,
        "moved": chance.random() < 0.4,
    }
    order = Shoot(0, 1)
    if aimed:
        model, part = chance.randrange(len(targets)), chance.choice(oracle.PARTS) if skirmish else "any"
        terms["aim"], order = (model, part), Shoot(0, 1, aim=Aim(model, BodyPart(part) if skirmish else None))
    battle = matchup(entry(firers), entry(targets, 5 if kind == "regiment" else None), skirmish)
    battle = staged_volley(battle, terms["metres"], FACES[terms["facing"]], terms["cover"], aimed, terms["snap"])
    battle = battle.with_unit(replace(battle.units[0], movers=tuple(range(len(firers))) * terms["moved"]))
    return battle, order, lambda: oracle.volley(firers, targets, **terms)


@seeds(84, 490)
def test_a_volley_equals_the_rulebook_worked_in_fractions(seed):
    battle, order, expected = generated(seed)
    if isinstance(odds := shot_odds(battle, order), Refusal):
        assert expected()["lost"][0] == 1
    else:
        assert_equal(odds, expected())


@seeds(14, 70)
def test_a_volley_agrees_with_the_dice(seed):
    shots = map(generated, range(seed, 10_000, 100 * len(KINDS)))
    battle, order, _ = next(each for each in shots if not isinstance(shot_odds(*each[:2]), Refusal))
    assert_agree(shot_odds(battle, order), sampled_volley(battle, order, TRIALS, seed), TRIALS)


def generated_charge(seed):
    """The chargers stand one behind another, and two defenders side by side face them."""
    chance, skirmish = random.Random(seed), seed % 4 == 3
    gun = weapon("assault", range=400, S=chance.randint(3, 8), shots=chance.randint(2, 4 if skirmish else 6))
    guards, chargers = [trooper(chance, "guard", weapons=[gun])] * 2, troops(chance, 2 if skirmish else 6)
    guards, chargers = with_rules(chance, guards, chargers, skirmish, ["pinning"] * (seed % 2))
    gap = chance.uniform(105, 150) if guards[0].weapons[0].min_range else chance.uniform(20, 150)
    spots = [(300.0, 385 - gap - 22 * row) for row in chance.sample(range(len(chargers)), len(chargers))]
    sides = Placed(chargers, spots), Placed(guards, [(300.0, 400.0), (320.0, 400.0)])
    gaps = [math.dist(spot, (300, 400)) - 15 for spot in spots]
    return Table(*sides, phase="charge", skirmish=skirmish).opening, (chargers, gaps, guards, gap, skirmish)


@seeds(24, 200)
def test_overwatch_equals_the_rulebook_worked_in_fractions(seed):
    battle, terms = generated_charge(seed)
    odds, expected = charge_odds(battle, CHARGE), oracle.charge(*terms)
    assert odds.exact
    assert odds.arrives == pytest.approx(float(expected.pop("arrives")), abs=1e-9)
    assert_equal(odds.overwatch, expected)


@seeds(3, 24)
def test_overwatch_agrees_with_the_dice(seed):
    assert_agrees_with_the_dice(generated_charge(seed)[0], seed)
