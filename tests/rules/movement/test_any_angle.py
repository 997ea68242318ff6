"""Seeded charges and moves of blocks and hulls on crowded ground. The table's inspector follows every step."""

import math
import random
from collections import Counter

import pytest

from game.geometry.paths.courses import pivoted, pose_ahead
from game.model import events as ev
from game.model.battlefield import TerrainKind
from game.model.decisions import Act
from game.model.orders import Charge, Decline, Shock, Steer
from game.rules.movement.planners import planner_for
from game.rules.vehicles.tank_shock import death_or_glory_options
from game.text.refusals import explain
from tests.conftest import FULL
from tests.support.builders import Table, regiment, squad, vehicle
from tests.support.generators import random_terrain
from tests.support.invariants.battle import gaps

TRIES = 1000 if FULL else 50
SIZE = 420.0, 420.0
# Each side has a spare unit with something to do, so the phase waits after the order under test.
SPARES = [squad(1, (10, 10)), squad(1, (10, 30))], [squad(1, (50, 10)), squad(1, (50, 30))]


def some(kind, chance, at, facing):
    if kind == "block":
        return regiment(chance.randint(1, 24), at, chance.randint(3, 8), facing, base=chance.choice((15.0, 15.0, 24.0)))
    if kind == "hull":
        rules = chance.choice((["tank"], ["tank"], ["tank", "skimmer"], ["tank", "heavy"]))
        return vehicle(at, *rules, facing=facing, hull=(chance.uniform(40, 75), chance.uniform(24, 48)))
    if kind == "walker":
        return vehicle(at, "walker", facing=facing)
    return squad(chance.randint(1, 6), at, step=pose_ahead((0, 0, facing), 20)[:2])


def crowded(seed, ours, theirs, phase):
    """Our unit 0 roughly faces their unit 3, with terrain and a bystander from each side round about."""
    chance = random.Random(f"{seed} {ours} {theirs}")

    def laid(blue, orange, pieces):
        blue, orange = [*blue, *SPARES[0]][:3], [*orange, *SPARES[1]][:3]
        return Table(blue, orange, *pieces, phase=phase, size=SIZE)

    while True:
        there, way = (chance.uniform(20, 400), chance.uniform(20, 400)), chance.uniform(0, 360)
        here = pose_ahead((*there, way), -chance.uniform(60, 200))[:2]
        blue = [some(ours, chance, here, (way + chance.uniform(-50, 50)) % 360)]
        orange, pieces = [some(theirs, chance, there, chance.uniform(0, 360))], []
        if laid(blue, orange, pieces).fits():
            break
    # Each of these stays only if it overlaps nothing that is already there.
    for things in (blue, orange, pieces, pieces, pieces, pieces):
        at = tuple(chance.gauss((a + b) / 2, 50) for a, b in zip(here, there, strict=True))
        kind = chance.choice(list(TerrainKind) if things is pieces else ("block", "squad", "hull"))
        things.append(
            random_terrain(chance, kind, *at) if things is pieces else some(kind, chance, at, chance.uniform(0, 360))
        )
        if not laid(blue, orange, pieces).fits():
            things.pop()
    return laid(blue, orange, pieces), chance


def arc_of(block, point):
    """0 for the front, and so on clockwise: the side from whose line the point stands farthest out."""
    depth = math.ceil(block.count / block.files) * block.size
    x, y, _ = pose_ahead(block.pose, -depth / 2)
    sides = [pose_ahead((0, 0, block.facing + 90 * side), 1)[:2] for side in range(4)]
    out = [
        (point[0] - x) * dx + (point[1] - y) * dy - half
        for (dx, dy), half in zip(sides, [depth / 2, block.width / 2] * 2, strict=True)
    ]
    return out.index(max(out))


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [("block", "block"), ("block", "squad"), ("block", "hull"), ("squad", "block"), ("walker", "block")],
)
def test_a_charge_ends_flush_or_is_refused_before_the_dice(ours, theirs):
    outcomes = Counter()
    for seed in range(TRIES):
        table, _ = crowded(seed, ours, theirs, "charge")
        if not isinstance(table.decision, Act) or table.battle.phase != "charge":
            continue
        unit, target = table.unit(0), table.unit(3)
        if refusal := table.engine.check(Charge(0, 3)):
            assert explain(refusal).endswith(".") and not table.dice.drawn
            outcomes["refused"] += 1
            continue
        table.force(charge=[6, 6], danger=[2] * 99, climb=[1] * 9).give(Charge(0, 3))
        if not table.first(ev.ChargeRolled).reaches:
            assert table.first(ev.ChargeRolled).cost is None and not table.all(ev.Moved, kind="charge"), seed
            continue
        outcomes["reached"] += 1
        after = table.after([*table.all(ev.Locked, by_charge=True), *table.all(ev.SideAttacked)[:1]][-1]).units
        assert gaps(after[0].models, target.models).min() < 1.01, seed
        assert all(gaps(after[0].models, after[id].models).min() > 1 for id in (4, 5)), seed
        if target.block:
            side = arc_of(target.block, unit.centre)
            assert after[3].face_to(0) == ("front", "flank", "rear", "flank")[side], seed
            if unit.block:
                askew = (after[0].block.facing - target.block.facing - 90 * side) % 360
                assert askew == pytest.approx(180) and gaps(after[0].models, target.models).min() < 0.03, seed
    assert outcomes["reached"] > TRIES / 4 and (outcomes["refused"] or ours != "block")


def wander(unit, chance):
    """A few legs of the kinds that it may make, with no regard for what is in the way."""
    poses = [(unit.block or unit.models[0].body).pose]
    for _ in range(chance.randint(1, 3)):
        last = poses[-1]
        if chance.random() < 0.5:
            turn = chance.uniform(-30, 30) if unit.block else chance.uniform(-180, 180)
            poses.append(pivoted(last, chance.choice((-0.5, 0.5)) * unit.block.width if unit.block else 0, turn))
        else:
            way = last[2] + chance.choice((0, 0, chance.uniform(0, 360)))
            poses.append((*pose_ahead((*last[:2], way), chance.uniform(1, 45 if unit.block else 90))[:2], last[2]))
    return Steer(unit.id, tuple(poses))


@pytest.mark.parametrize("kind", ["block", "hull"])
def test_no_move_that_is_allowed_clips_anything_on_its_way(kind):
    allowed = 0
    for seed in range(TRIES):
        table, chance = crowded(seed, kind, kind_for(seed), "movement")
        order = wander(table.unit(0), chance)
        if seed % 3 == 0:
            order = planner_for(table.battle, table.unit(0)).toward(table.unit(3).centre, chance.uniform(0, 360)).order
            assert not table.refuses(order), seed
        if not table.refuses(order):
            allowed += 1
            table.give(order)
    assert TRIES / 2 < allowed < TRIES


def kind_for(seed):
    return ("block", "squad", "hull", "walker")[seed % 4]


def test_a_tank_shock_in_any_direction_leaves_nothing_overlapping():
    met = 0
    for seed in range(2 * TRIES):
        table, chance = crowded(seed, "hull", kind_for(seed), "movement")
        order = Shock(0, table.unit(0).models[0].body.facing + chance.uniform(-20, 20), chance.choice((90, 180)))
        if not table.refuses(order):
            table.give(order)
            while not isinstance(table.decision, Act):
                table.give(chance.choice([Decline(), *death_or_glory_options(table.unit(table.decision.unit))]))
            met += bool(table.all(ev.Tested) or table.all(ev.Rammed))
    assert met > TRIES / 3
