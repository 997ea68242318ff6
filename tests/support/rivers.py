"""Seeded battlefields with a river and one narrow crossing, and a count of the units that get over it."""

import random
from typing import NamedTuple

import shapely
from shapely import affinity

from game.geometry.shapes.areas import Area, polygons_in
from game.model.battlefield import Terrain, TerrainKind
from game.model.decisions import Act
from game.model.orders import EndPhase
from game.players.computer.levels import Normal
from game.players.computer.movement.traffic.march_orders import Role
from game.rules.engine import Engine
from tests.support.builders import army, field, squad
from tests.support.generators import random_terrain

POST = army("post", [squad(1, (0, 0), BS=0, A=0, T=10, W=100, Ld=12, move=0, points=500)])


def river_battlefield(seed):
    """A river that slants across the table with one crossing of 30 to 90 m, and two objectives beyond it.

    Returns the battlefield and the far bank.
    """
    chance = random.Random(f"river {seed}")
    x, half, deep = chance.uniform(200, 880), chance.choice((15, 22.5, 30, 45)), chance.uniform(15, 30)
    slant = chance.uniform(-10, 10)

    def slanted(*box):
        return affinity.rotate(shapely.box(*box), slant, origin=(x, 350)) & shapely.box(0, 0, 1080, 720)

    water = slanted(-500, 350 - deep, 1600, 350 + deep) - slanted(x - half, 0, x + half, 720)
    objectives = tuple((min(max(x + chance.uniform(-250, 250), 60), 1020), chance.uniform(480, 530)) for _ in range(2))
    kinds = chance.choices(("woods", "ruins", "building"), k=6)
    pieces = [random_terrain(chance, TerrainKind(k), chance.uniform(0, 1000), chance.uniform(180, 520)) for k in kinds]
    clear = shapely.union_all([water, shapely.MultiPoint([(x, 350), *objectives]).buffer(50)])
    pieces = [piece for piece in pieces if not piece.area.polygon.dwithin(clear, 30)]
    river = [Terrain.usual(TerrainKind.IMPASSABLE, Area.of(part)) for part in polygons_in(water)]
    return field(*river, *pieces, objectives=objectives), slanted(-500, 350 + deep, 1600, 1500)


class Count(NamedTuple):
    """The ids of the units that were `sent` over the river, and of those that `arrived`, sent or not."""

    sent: set[int]
    arrived: set[int]


def _is_sent(player, battle, unit, far_bank):
    """Whether the unit, or its transport, has a place in a queue, or else could do its task only on the far bank."""
    ordered = player.march.get(battle.carrier_of(unit).id)
    if ordered and ordered.march.role is not Role.KEEPS_CLEAR:
        return ordered.march.sent
    task = player._assignments.get(unit.id)
    return bool(task and task.cost_per_metre and far_bank.covers(shapely.Point(task.goal).buffer(task.near + 1)))


def cross(battlefield, far_bank, attackers, level, seed):
    """Plays a battle against an enemy that stands still.

    A unit counts as sent even if it is called back in a later turn, and has arrived once all its models are across.
    """
    engine, players = Engine.start(battlefield, (attackers, POST), seed), (level(seed), Normal(seed))
    count = Count(set(), set())
    while decision := engine.decision:
        passes = decision.side == 1 and isinstance(decision, Act)
        engine.give(EndPhase() if passes else players[decision.side].decide(engine.battle, decision))
        battle = engine.battle
        for unit in battle.army(0) if battle.round else ():
            if unit.models and (carrier := battle.carrier_of(unit)).on_table and not unit.flyer:
                if shapely.contains_xy(far_bank, *carrier.bases.centres.T).all():
                    count.arrived.add(unit.id)
                elif unit.id not in count.arrived and _is_sent(players[0], battle, unit, far_bank):
                    count.sent.add(unit.id)
    return count
