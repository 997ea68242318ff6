"""Sites of the open country: woods, hills, rough ground and fields."""

import math
from functools import partial

import shapely

from game.files.maps.generator.outlines import Curve, blob, rectangle, spindle
from game.files.maps.generator.pieces import TILE, Brush, Piece, point_of
from game.files.maps.generator.plan import Plan, Site
from game.model.battlefield import TerrainKind

_BOUNDARY = 7.0
_SHRINK, _LEAST_RAY = 0.88, 0.3


def wood(plan: Plan, length: float, width: float, along: complex | None = None) -> Site:
    """A wood. A large one blocks sight."""
    properties: dict[str, int | bool] = {"blocks_sight": True} if length * width > 150 * 120 else {}

    def draw(at: complex) -> list[Piece]:
        points = _grown(plan, TerrainKind.WOODS, at, length, width, along)
        name = plan.chance.pick(plan.palette.woods)
        return [Piece(TerrainKind.WOODS, name, points, properties=properties)] if points else []

    return draw


def patch(plan: Plan, kind: TerrainKind, length: float, width: float) -> Site:
    """Difficult or dangerous ground, or a crag."""
    names = {TerrainKind.DIFFICULT: plan.palette.rough, TerrainKind.DANGEROUS: plan.palette.hazards}

    def draw(at: complex) -> list[Piece]:
        points = _grown(plan, kind, at, length, width, None)
        return [Piece(kind, plan.chance.pick(names.get(kind, ("Crag", "Boulders"))), points)] if points else []

    return draw


def _grown(
    plan: Plan, kind: TerrainKind, at: complex, length: float, width: float, along: complex | None
) -> list[complex]:
    """A blob that gives way to its neighbours, so that it follows the side of a road or a lane. Empty if it cannot."""
    shapes, gaps = plan.obstacles(kind)
    clearances = shapely.distance(point_of(at), shapes) - gaps
    if (clearances < _LEAST_RAY * width / 2).any():
        return []
    near = [(shape, gap + 3) for shape, gap, room in zip(shapes, gaps, clearances, strict=True) if room < 0.7 * length]
    corners = min(16, 6 + round((length + width) / 45))
    turn = along * plan.chance.turn(12) if along else plan.chance.turn()
    rays = [point - at for point in blob(plan.chance, at, length, width, turn, corners)]
    for shape, gap in near:
        for _ in range(10):
            lines = shapely.linestrings([[(at.real, at.imag), ((at + ray).real, (at + ray).imag)] for ray in rays])
            if not (touching := shapely.dwithin(lines, shape, gap)).any():
                break
            rays = [ray * _SHRINK if touches else ray for ray, touches in zip(rays, touching, strict=True)]
    return [at + ray for ray in rays]


def hill(plan: Plan, length: float, width: float, summit: bool = False) -> Site:
    """A hill that lies along the front. A summit is a second, higher hill on top of it."""

    def draw(at: complex) -> list[Piece]:
        points = blob(plan.chance, at, length, width, plan.along * plan.chance.turn(20), 20)
        pieces = [Piece(TerrainKind.HILL, "Hill", points)]
        if summit:
            top = [at + (point - at) * plan.chance.between(0.52, 0.58) for point in points]
            pieces.append(Piece(TerrainKind.HILL, "Summit", top, properties={"height": 2}))
        return pieces

    return draw


def ridge(plan: Plan, crest: Curve, width: float, height: int = 1) -> Piece:
    points = spindle(plan.chance, crest, width)
    return Piece(TerrainKind.HILL, "Ridge" if height == 1 else "Summit", points, properties={"height": height})


def boundary(plan: Plan, points: list[complex]) -> Piece:
    """A hedge, a wall, a fence or a line of sandbags."""
    return Piece(TerrainKind.COVER, plan.chance.pick(plan.palette.boundaries), points, _BOUNDARY)


def breastwork(plan: Plan, length: float) -> Site:
    """A short, bent boundary that lies along the front."""

    def draw(at: complex) -> list[Piece]:
        half = plan.along * plan.chance.turn(18) * length / 2
        return [boundary(plan, [at - half, at + half * 1j * plan.chance.within(0.25), at + half])]

    return draw


def craters(plan: Plan, count: int) -> Site:
    """A stick of shell holes."""

    def draw(at: complex) -> list[Piece]:
        turn, pieces = plan.chance.turn(), []
        for index in range(count):
            centre = at + turn * complex(42 * (index - (count - 1) / 2), plan.chance.within(20))
            size = plan.chance.between(28, 38)
            pieces.append(Piece(TerrainKind.COVER, "Crater", blob(plan.chance, centre, size, size, 1, 8)))
        return pieces

    return draw


def pond(plan: Plan, length: float, width: float) -> Site:
    """Deep water with a shallow shore."""

    def draw(at: complex) -> list[Piece]:
        shore = blob(plan.chance, at, length, width, 1j * plan.chance.turn(15), 8 + round(length / 30))
        return [
            Piece(TerrainKind.DIFFICULT, "Shallows", shore),
            Piece(TerrainKind.IMPASSABLE, "Deep water", [at + (point - at) * (1 - 55 / width) for point in shore]),
        ]

    return draw


def fields(plan: Plan, *strips: Brush) -> Site:
    """Strips of crops side by side, with a boundary round one corner. Where nothing grows, a paddock or craters."""
    if plan.palette.shelled and not plan.palette.crops:
        return craters(plan, len(strips) + 1)
    widths = [plan.chance.pick((3, 4) if len(strips) > 1 else (5, 6, 7)) for _ in strips]
    return partial(_fields, plan, list(zip(strips, widths, strict=True)), plan.chance.pick((4, 5, 6)))


def _fields(plan: Plan, strips: list[tuple[Brush, int]], depth: int, at: complex) -> list[Piece]:
    """The strips' widths and their depth are in tiles."""
    chance = plan.chance
    along = chance.pick((1, -1, 1, -1, 1j, -1j))
    size = complex(sum(width for _, width in strips), depth) * TILE
    # A brush's edge runs through the middle of a tile.
    corner = (at - size * along / 2) / TILE
    corner = complex(math.floor(corner.real) + 0.5, math.floor(corner.imag) + 0.5) * TILE
    outside = rectangle(corner + size * along / 2, size.real + _BOUNDARY, size.imag + _BOUNDARY, along)
    first = chance.pick(range(4))
    a, b, c, d = outside[first:] + outside[:first]
    hedge = [a + (b - a) * chance.between(0, 0.3), b, c]
    if not plan.palette.crops:
        turn = chance.turn(20)
        return [boundary(plan, [at + (point - at) * turn * 0.8 for point in (*hedge, c + (d - c) * 0.4)])]
    pieces = [boundary(plan, hedge)]
    for brush, width in strips:
        size = complex(width, depth) * TILE
        kind = TerrainKind.COVER if brush is Brush.WHEAT else TerrainKind.DIFFICULT
        pieces.append(Piece(kind, "", rectangle(corner + size * along / 2, size.real, size.imag, along), brush=brush))
        corner += size.real * along
    return pieces
