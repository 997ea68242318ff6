"""The odds of blasts and flames, against the rulebook worked in fractions with shapely's geometry, and against dice."""

import math
import random
from collections import Counter
from fractions import Fraction as F

import pytest
import shapely
from msgspec.structs import replace

from game.model.orders import Shoot
from game.model.profiles import ShotDice
from game.model.refusals import Refusal
from game.odds.areas import order_odds
from game.rules.dice import Dice
from game.rules.shooting.shooting_phase import check_shot, fire
from game.rules.umpire import Umpire
from tests.conftest import FULL
from tests.odds import oracle
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle, weapon
from tests.support.invariants.battle import core

WEAPON_RULES = "twin", "barbed", "rending", "poison 4", "damage 2", "armour-breaker", "ignores cover", "pinning"
MODEL_RULES = "stealth", "fearless", "medic 5"
TARGET = 2


def position(seed):
    """Two firers with a friend near their target, and a second enemy. Everyone but the firers may be in cover."""
    chance = random.Random(seed)
    kind = chance.choice(("blast", "indirect", "blind", "flame"))
    mix = chance.sample(WEAPON_RULES + MODEL_RULES, chance.randint(0, 3 if kind in ("blast", "flame") else 2))
    area = ["flame"] if kind == "flame" else [f"blast {chance.choice((10, 20, 33))}", *["indirect"] * (kind != "blast")]
    gun = weapon(
        "assault",
        range=150 if kind == "flame" else 500,
        S=chance.randint(3, 7),
        AP=chance.choice((None, 5, 3)),
        shot_dice=chance.choice((None, None, ShotDice.D3)),
        rules=(*area, *(rule for rule in mix if rule in WEAPON_RULES)),
    )

    def unit(x, y):
        at = x + chance.uniform(-8, 8), y + chance.uniform(-8, 8)
        values = {"T": chance.randint(3, 4), "W": chance.choice((1, 1, 2)), "Sv": chance.choice((None, 5, 3))}
        values["rules"] = [rule for rule in mix if rule in MODEL_RULES]
        shape = chance.choice(("squad", "squad", "regiment", "vehicle"))
        if shape == "vehicle":
            return vehicle(at, facing=0, armour=(10, 10, 10), HP=2)
        if shape == "regiment":
            return regiment(6, at, files=3, facing=chance.uniform(0, 360), **values)
        return squad(chance.randint(1, 4), at, step=(chance.uniform(-9, 9), chance.uniform(16, 19)), **values)

    firers = squad(2, (280, 290 if kind == "flame" else 100), step=(40, 0), BS=chance.randint(2, 7), weapons=[gun])
    cover = chance.choice((None, 5, 4))
    pieces = [terrain("cover", 100, 330, 600, 600, cover=cover)] if cover else []
    pieces += [terrain("impassable", 100, 150, 600, 170, blocks_sight=True)] if kind == "blind" else []
    table = Table([firers, unit(370, 400)], [unit(300, 400), unit(245, 410)], *pieces, phase="shooting")
    if not table.fits() or isinstance(check_shot(table.opening, Shoot(0, TARGET)), Refusal):
        return position(chance.random())
    return table.opening, kind, cover


def touched(unit, shape, radius):
    return sum(base.distance(shape) <= radius + reach for base, reach in (core(model.body) for model in unit.models))


def hits_of_one_shot(unit, firer, template, kind):
    """The chance of each number of hits. The game says only where the firer chose to put its circle or wedge."""
    if kind == "flame":
        return {touched(unit, shapely.Polygon(template.corners), 0) * bool(unit.side): F(1)}
    BS = firer.BS - (kind == "blind")
    hit, (x, y) = oracle.hits_with(BS, "twin" in firer.weapons[0].rules), template.at
    places = [((x, y), hit)]
    for die in range(1, 7):
        metres = 15 * (die if kind == "blind" else math.ceil(die / 2))
        angles = (math.radians(30 * hour) for hour in range(12))
        places += [((x + metres * math.sin(each), y - metres * math.cos(each)), (1 - hit) / 72) for each in angles]
    return oracle.summed((touched(unit, shapely.Point(at), template.radius), p) for at, p in places)


def hits_of_one_firer(one, dice):
    total, so_far = [], {0: F(1)}
    for shots in range(1, 4):
        so_far = oracle.summed((a + b, p * q) for a, p in so_far.items() for b, q in one.items())
        total += [(hits, p * oracle.numbers_of_shots(dice, 1).get(shots, 0)) for hits, p in so_far.items()]
    return oracle.summed(total)


def expected(battle, unit, kind, cover):
    firer, profiles = battle.units[0].models[0].profile, unit.entry.models
    gun, party = firer.weapons[0], oracle.OracleUnit(profiles)
    cover = None if kind == "flame" or "ignores cover" in gun.rules else oracle.cover_of(profiles, cover)
    shot = oracle.Shot(F(1), gun.S, gun.AP, 10 if party.vehicle else profiles[0].T, cover, rules=gun.rules)
    states = {party.start: F(1)}
    for attack in check_shot(battle, Shoot(0, TARGET)).attacks:
        counts = hits_of_one_firer(hits_of_one_shot(unit, firer, attack.template.shape, kind), gun.shot_dice)
        states = oracle.summed(
            (after, p * q * r)
            for hits, p in counts.items()
            for before, q in states.items()
            for after, r in party.suffer(before, (shot,) * hits).items()
        )
    if party.vehicle:
        return party.figures(states)
    fails = [(len(profiles) - len(men), p * oracle.fails_leadership(party, men)) for men, p in states.items() if men]
    return party.figures(states) | {
        "flees": sum(p for lost, p in fails if 4 * lost >= len(profiles)),
        "pinned": sum(p for lost, p in fails if lost and "pinning" in gun.rules),
    }


@pytest.mark.parametrize("seed", range(600 if FULL else 30))
def test_the_odds_of_every_unit_equal_the_rulebooks(seed):
    battle, kind, cover = position(seed)
    odds = order_odds(battle, Shoot(0, TARGET))
    for unit in battle.units[1:]:
        figures = expected(battle, unit, kind, cover)
        if unit.id not in odds:
            assert figures["lost"][0] == 1
            continue
        for name, figure in figures.items():
            losses = odds[unit.id] if hasattr(odds[unit.id], name) else odds[unit.id].hull
            wanted = [*map(float, figure)] if isinstance(figure, list) else float(figure)
            assert getattr(losses, name) == pytest.approx(wanted, abs=1e-9), (unit.name, name)


def assert_dice_agree(battle, order, trials):
    odds, dice, seen = order_odds(battle, order), Dice(7), Counter()
    for _ in range(trials):
        fire(umpire := Umpire(battle, dice), order)
        for unit, now in zip(battle.units, umpire.battle.units, strict=True):
            seen[unit.id, unit.wounds - now.wounds if unit.vehicle else len(unit.models) - len(now.models)] += 1
    for id, losses in odds.items():
        for lost, chance in enumerate(losses.spread if losses.exact else ()):
            spread = math.sqrt(max(chance * (1 - chance), 0) * trials)
            assert abs(seen[id, lost] - chance * trials) <= 4.5 * spread + 2, (id, lost)
    assert all(losses.exact for losses in odds.values()) or any(unit.vehicle for unit in battle.units)


@pytest.mark.parametrize("seed", range(60 if FULL else 6))
def test_the_odds_agree_with_the_dice(seed):
    battle, *_ = position(seed)
    assert_dice_agree(battle, Shoot(0, TARGET), 1500 if FULL else 250)


def test_guns_that_see_only_one_model_follow_a_blast_that_can_wound_both():
    shell = weapon("assault", range=500, S=3, rules=("blast 30",))
    firers = squad(1, (300, 100), weapons=[shell]) + squad(1, (280, 100), key="rifleman", weapons=[CARBINE])
    enemies = squad(1, (295, 400), points=5) + squad(1, (320, 400), key="hidden")
    battle = Table(
        firers, enemies, terrain("impassable", 305, 370, 400, 385, blocks_sight=True), phase="shooting"
    ).opening
    unit = battle.units[1]
    (blast, _), firer = check_shot(battle, Shoot(0, 1)).attacks, battle.units[0].models[0].profile
    hits = hits_of_one_shot(unit, firer, blast.template.shape, "blast")
    dead = oracle.summed((k, p * q) for count, p in hits.items() for k, q in oracle.successes(count, F(1, 2)))
    # The blast kills the model in sight first, and then the carbine has nobody to shoot.
    wanted = dead[0] * F(3, 4), dead[0] * F(1, 4) + dead[1], dead[2]
    assert order_odds(battle, Shoot(0, 1))[1].lost == pytest.approx([*map(float, wanted)], abs=1e-9)
    assert_dice_agree(battle, Shoot(0, 1), 400)


def test_the_odds_of_a_unit_beside_a_vehicle_that_may_explode_are_not_exact():
    shell = weapon("assault", range=500, S=9, AP=2, rules=("blast 20",))
    orange = [vehicle((300, 400)), squad(3, (340, 400))]
    for gun, exact in ((shell, False), (replace(shell, AP=4), True)):
        battle = Table(squad(1, (300, 100), weapons=[gun]), orange, phase="shooting").opening
        assert order_odds(battle, Shoot(0, 1))[2].exact is exact
