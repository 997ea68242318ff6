"""Everywhere within 180 m, as the window outlines it and as tcod finds it on a grid."""

import numpy as np
import shapely
import tcod.path

from game.geometry.formations.reach_outline import reach_outline
from game.geometry.paths.ground import MovementCosts, SearchDetail
from game.geometry.paths.pathfinder import Pathfinder
from game.rules.movement.spacing import squad_mover
from tests.support.builders import Table, squad
from tests.support.generators import random_battlefield
from tests.support.invariants.battle import SLOW, SOLID, ground
from tools.benchmarks.measurements import Measurement, against_peer, milliseconds

START, METRES, RADIUS = (540.0, 360.0), 180.0, 7.5
CELL = 2
PIECES = 40
# How many points of each outline are checked, on each map.
POINTS_CHECKED = 150


class Grid:
    """The map as tcod searches it. A cell has 32 neighbours, which overstates a straight line by at most 1.3%."""

    def __init__(self, field):
        offsets = np.arange(-METRES, METRES + 1, CELL)
        x, y = np.meshgrid(START[0] + offsets, START[1] + offsets)
        self.points, steps = np.stack((x, y), axis=2), np.mgrid[-3:4, -3:4]
        clear = ~shapely.contains_xy(ground(field, SOLID).buffer(RADIUS), x, y)
        self.costs = ((1 + shapely.contains_xy(ground(field, SLOW), x, y)) * clear).astype(np.int32)
        self.edges = np.where(np.gcd(*steps) == 1, np.round(100 * np.hypot(*steps)), 0).astype(int)

    def search(self):
        found = tcod.path.maxarray(self.costs.shape, dtype=np.int32)
        found[len(found) // 2, len(found) // 2] = 0
        return tcod.path.dijkstra2d(found, self.costs, edge_map=self.edges, out=found)


def errors(field, points, claimed, chance):
    """Returns how far the claimed costs are out, in per cent, judged by a much finer search than the game's."""
    clear = ~shapely.dwithin(ground(field, SOLID), shapely.points(points), RADIUS + 0.1)
    some = chance.permutation(np.flatnonzero(clear))[:POINTS_CHECKED]
    box = (START[0] - 200, START[1] - 200, START[0] + 200, START[1] + 200)
    costs = MovementCosts(field.ground.in_detail(SearchDetail(4.0, 0.15)), RADIUS, box=box)
    true = Pathfinder(costs, np.array([START]), METRES + 10).to(points[some]).costs[0]
    return 100 * np.abs(np.broadcast_to(claimed, len(points))[some] / true - 1)


def among_terrain(seed):
    """Returns a battle with one model to move, in the middle of a random table."""
    terrain = random_battlefield(f"{seed} 0", PIECES, clear=[START]).terrain
    mover, enemy = squad(1, START, move=METRES), squad(1, (20, 700))
    return Table(mover, enemy, *terrain, phase="movement", size=(1080.0, 720.0)).opening


def outline_in(battle):
    return reach_outline(squad_mover(battle, battle.units[0], [METRES]))


def outlines(inputs):
    chance = np.random.default_rng(abs(inputs.seed))
    our_times, their_times, our_errors, their_errors = [], [], [], []
    for number in range(inputs.count(20)):
        battle = among_terrain(inputs.seed + number)
        grid = Grid(battle.field)
        # Our first call also learns the map's corners. It is not timed, and nor is making the grid.
        areas, found = outline_in(battle), grid.search() * (CELL / 100)
        our_times.append(milliseconds(outline_in, battle))
        their_times.append(milliseconds(grid.search))
        edge = shapely.get_coordinates([area.polygon.boundary.segmentize(2) for area in areas])
        our_errors.append(errors(battle.field, edge, METRES, chance))
        last = (found > METRES - CELL) & (found <= METRES)
        their_errors.append(errors(battle.field, grid.points[last], found[last], chance))
    name = f"{PIECES} pieces"
    yield against_peer("Everywhere within 180 m", name, our_times, "tcod's Dijkstra", their_times, 0.5)
    ours, theirs = (np.percentile(np.concatenate(each), (50, 99, 100)) for each in (our_errors, their_errors))
    text = "{:.2f}%, p99 {:.2f}%, worst {:.1f}%".format
    yield Measurement("That outline's error", name, text(*ours), f"tcod, {text(*theirs)}", "p99 ≤ 1%", ours[1] <= 1)
