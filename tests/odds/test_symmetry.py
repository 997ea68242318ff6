"""Listing an army's units in another order, or turning or mirroring the table, changes no legality and no chance."""

from itertools import combinations, product

import pytest

from game.model.orders import Charge, Shoot
from game.model.refusals import Refusal
from game.odds.charges import ChargeForecast
from game.odds.fights import fight_odds
from game.odds.volleys import shot_odds
from game.rules.melee import charge_phase
from game.rules.melee.melee_attacks import fights
from game.rules.morale.leadership import leadership
from game.rules.shooting.sight_and_cover import sight
from game.rules.wounds.wound_allocation import allocation_order
from tests.odds.random_positions import Position, random_position
from tests.odds.random_units import seeds
from tests.support.builders import Placed, squad

PAIRS = list(product("ab", "xy"))


def figures(losses):
    if isinstance(losses, Refusal):
        return [losses.code]
    return [*losses.lost, *losses.spread, losses.points, losses.flees, losses.caught] if losses else []


def of_shots(scene):
    battle, found = scene.table("shooting").opening, {}
    for keys in PAIRS + [pair[::-1] for pair in PAIRS]:
        unit, target = (battle.units[scene.id(key)] for key in keys)
        seen = sight(battle, unit, target)
        assert (seen == sight(battle, target, unit).T).all()
        found[keys, "sight"] = [int(seen.sum())]
        found[keys, "order"] = [model.id for model in allocation_order(target, [unit])]
        found[keys, "volley"] = figures(shot_odds(battle, Shoot(unit.id, target.id)))
        found[keys, "Ld"] = [leadership(battle, unit).value]
    return found


def of_charges(scene):
    battle, found = scene.table("charge").opening, {}
    for keys in PAIRS:
        order = Charge(*map(scene.id, keys))
        if refusal := charge_phase.check(battle, order):
            found[keys, "charge"] = [refusal.code]
        else:
            odds = ChargeForecast(battle, order).odds()
            found[keys, "charge"] = [odds.needs, odds.arrives, *figures(odds.overwatch)]
    return found


def in_contact(scene):
    """With `a` where a charge on `x` would leave it, or None."""
    battle, order = scene.table("charge").opening, Charge(scene.id("a"), scene.id("x"))
    if charge_phase.check(battle, order) or not (battle := ChargeForecast(battle, order).contact):
        return None
    if not battle.units[order.unit].locked:
        return None

    def placed(key, was):
        unit = battle.units[scene.id(key)]
        spots = [unit.pose[:2]] if unit.block else [model.at for model in unit.models]
        return Placed(was.profiles, spots, was.general, unit.pose[2], was.files)

    return scene._replace(sides=tuple({key: placed(key, was) for key, was in side.items()} for side in scene.sides))


def of_fight(scene):
    ids = scene.id("a"), scene.id("x")
    battle = scene.table("fight", locks=[ids]).opening
    odds = fight_odds(battle, *(battle.units[id] for id in ids))
    return {"fight": [odds.wins, odds.loses, *figures(odds.attacker), *figures(odds.defender)]}


def assert_the_same_every_way(scene, measure):
    expected = measure(scene)
    others = {"listed anew": scene.reversed(), "turned": scene.turned(90)}
    # Rounding parts pieces that only touch, when they are turned by an odd angle, and opens a seam between them.
    shapes = [piece.area.polygon for piece in scene.pieces if piece.cover]
    if not any(a.touches(b) for a, b in combinations(shapes, 2)):
        others["askew"] = scene.turned(37 + scene.seed)
    # A block fills each rank from its left, so its mirror image is not quite a block.
    if not any(unit.files for side in scene.sides for unit in side.values()):
        others["mirrored"] = scene.turned(180 * (scene.seed % 2), mirror=True)
    for way, other in others.items():
        for name, found in measure(other).items():
            assert found == pytest.approx(expected[name], abs=1e-9), (way, name)


@seeds(20, 400)
def test_shots_and_morale(seed):
    assert_the_same_every_way(random_position(seed), of_shots)


@seeds(12, 200)
def test_charges(seed):
    assert_the_same_every_way(random_position(seed), of_charges)


@seeds(8, 100)
def test_fights(seed):
    met = next(filter(None, (in_contact(random_position(seed + 1000 * more)) for more in range(50))))
    assert_the_same_every_way(met, of_fight)


def test_the_generals_fights_come_last_however_the_armies_are_listed():
    blue = {key: squad(1, (100 * n, 100)).that(general=key == "b") for n, key in enumerate("abc", 1)}
    orange = {key: squad(1, (100 * n, 115)).that(general=key == "x") for n, key in enumerate("xyz", 1)}
    for each in (listed := Position(0, (blue, orange), [], False), listed.reversed()):
        battle = each.table("fight", locks=[(each.id(a), each.id(b)) for a, b in ("ax", "by", "cz")]).opening
        assert [battle.units[fight[0]].entry.key for fight in fights(battle)] == ["c", "b", "a"]
