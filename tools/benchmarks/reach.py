"""Everywhere within 180 m, as the window outlines it and as tcod finds it on a grid."""

import numpy as np
import shapely
import tcod.path
from msgspec.structs import replace
from shapely import affinity

from game.geometry.formations.reach_outline import reach_outline
from game.geometry.paths.ground import MovementCosts, SearchDetail
from game.geometry.paths.pathfinder import Pathfinder
from game.geometry.shapes.areas import Area
from game.rules.movement.spacing import squad_mover
from tests.support.builders import Table, squad
from tests.support.generators import random_battlefield
from tests.support.invariants import SLOW, SOLID, ground
from tools.benchmarks.measurements import Measurement, against_peer, milliseconds

START, METRES, RADIUS = (540.0, 360.0), 180.0, 7.5
CELL = 2
# Of the edge of each, on each map.
POINTS_CHECKED = 150


def among(seed, pieces):
    """Past forty pieces, the rest lie on more ground of the same kind beside and below."""
    found = [
        moved(piece, 1080 * (part % 5), 720 * (part // 5))
        for part in range(max(1, pieces // 40))
        for piece in random_battlefield(f"{seed} {part}", min(pieces, 40), clear=[START]).terrain
    ]
    size = (1080.0, 720.0) if pieces <= 40 else (5400.0, 1440.0)
    return Table(squad(1, START, move=METRES), squad(1, (20, 700)), *found, phase="movement", size=size).opening


def moved(piece, right, down):
    return replace(piece, area=Area.of(affinity.translate(piece.area.polygon, right, down)))


class Grid:
    """With 32 neighbours, which overstates a straight line by at most 1.3%. Only the search is timed."""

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
    """In per cent, from the cost by a far finer network of bends than any that the game uses."""
    clear = ~shapely.dwithin(ground(field, SOLID), shapely.points(points), RADIUS + 0.1)
    some = chance.permutation(np.flatnonzero(clear))[:POINTS_CHECKED]
    box = (START[0] - 200, START[1] - 200, START[0] + 200, START[1] + 200)
    going = MovementCosts(field.ground.in_detail(SearchDetail(4.0, 0.15)), RADIUS, box=box)
    true = Pathfinder(going, np.array([START]), METRES + 10).to(points[some]).costs[0]
    return 100 * np.abs(np.broadcast_to(claimed, len(points))[some] / true - 1)


def outlines(inputs):
    chance, our_errors, their_errors = np.random.default_rng(abs(inputs.seed)), [], []
    for pieces in (40,) if inputs.quick else (4, 40, 400):
        ours, theirs = [], []
        for number in range(inputs.count(20)):
            battle = among(inputs.seed + number, pieces)
            grid = Grid(battle.field)

            def find(battle=battle):
                return reach_outline(squad_mover(battle, battle.units[0], [METRES]))

            # The first call also learns the map's corners, as the grid is made before its search.
            areas, found = find(), grid.search() * (CELL / 100)
            ours.append(milliseconds(find))
            theirs.append(milliseconds(grid.search))
            if pieces == 40:
                edge = shapely.get_coordinates([area.polygon.boundary.segmentize(2) for area in areas])
                our_errors.append(errors(battle.field, edge, METRES, chance))
                last = (found > METRES - CELL) & (found <= METRES)
                their_errors.append(errors(battle.field, grid.points[last], found[last], chance))
        yield against_peer("Everywhere within 180 m", f"{pieces} pieces", ours, "tcod's Dijkstra", theirs, 0.5)
    ours, theirs = (np.percentile(np.concatenate(each), (50, 99, 100)) for each in (our_errors, their_errors))
    text = "{:.2f}%, p99 {:.2f}%, worst {:.1f}%".format
    yield Measurement("Its error in cost", "40 pieces", text(*ours), f"tcod, {text(*theirs)}", "p99 ≤ 1%", ours[1] <= 1)
