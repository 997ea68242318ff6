"""Roads, rivers and the places where they cross."""

from collections.abc import Sequence
from itertools import pairwise

from game.files.maps.generator.chance import degrees_of
from game.files.maps.generator.outlines import Curve, rectangle, ribbon, spaced
from game.files.maps.generator.pieces import Marker, Piece, Stain
from game.files.maps.generator.plan import Plan
from game.model.battlefield import TerrainKind

ROAD_WIDTH = 30.0
TRACK_WIDTH = 20.0
_PAST_THE_EDGE = 45.0
_SHORTEST_POOL = 70.0


def _on_table(plan: Plan, curve: Curve) -> tuple[float, float]:
    """How far along a curve it comes on to the table and leaves it again, with a little to spare."""
    inside = [
        metres
        for metres in spaced(0, curve.length, 10)
        if abs((point := curve.at(metres)).real) < plan.table.half_width and abs(point.imag) < plan.table.half_height
    ]
    return max(0, inside[0] - _PAST_THE_EDGE), min(curve.length, inside[-1] + _PAST_THE_EDGE)


def between_zones(plan: Plan, through: complex, lean: float = 0.0) -> Curve:
    """A winding line from side 2's edge to side 1's. It drifts `lean` metres along the front for each metre."""

    def point(depth: float, wander: float) -> complex:
        return through + plan.at(lean * depth + plan.chance.within(wander), depth)

    half = ((150, 14), (300, 50), (470, 90), (720, 90))
    return Curve([*(point(-depth, wander) for depth, wander in half[::-1]), through, *(point(*each) for each in half)])


def along_the_front(plan: Plan, through: Sequence[complex], wander: float) -> Curve:
    """A line from flank to flank through some points. It bends toward each side in turn between them."""
    ends = (
        through[0] + plan.at(-720, plan.chance.within(wander)),
        through[-1] + plan.at(720, plan.chance.within(wander)),
    )
    points, bend = [ends[0]], plan.chance.sign()
    for a, b in pairwise((ends[0], *through, ends[1])):
        bend = -bend
        sway = bend * wander * plan.chance.between(0.7, 1) * min(1, abs(b - a) / 300)
        points += [a + (b - a) * plan.chance.between(0.42, 0.58) + plan.at(0, sway), b]
    return Curve(points)


def road(plan: Plan, curve: Curve, width: float = ROAD_WIDTH, ford: complex | None = None) -> None:
    """Lays a road along the curve. It stops at each bank of a ford."""
    start, end = _on_table(plan, curve)
    name = plan.palette.road if width >= ROAD_WIDTH else "Track"
    stretches = [(start, end)]
    if ford is not None:
        middle = curve.distance_to(ford)
        stretches = [(start, middle - 22), (middle + 22, end)]
    plan.put(*(Piece(TerrainKind.ROAD, name, curve.stretch(*each), width) for each in stretches))


def lane(plan: Plan, through: complex, width: float = 0.0, lean: float = 0.0, ford: bool = False) -> Curve:
    """Keeps a way open from zone to zone, with a road of this width along it if there is one."""
    curve = between_zones(plan, through, lean)
    plan.keep_open(curve)
    if width:
        road(plan, curve, width, through if ford else None)
    return curve


def river(plan: Plan, course: Curve, width: float, deep: Sequence[tuple[float, float]] = ()) -> str:
    """Lays a river that can be waded, except in its `deep` stretches. It returns the river's name."""
    start, end = _on_table(plan, course)
    name = plan.place_name("River" if deep else "Brook")
    plan.put(Piece(TerrainKind.DIFFICULT, name, ribbon(plan.chance, course, start - 20, end + 20, width)))
    for first, last in deep:
        if last - first >= _SHORTEST_POOL:
            plan.put(
                Piece(TerrainKind.IMPASSABLE, "Deep water", ribbon(plan.chance, course, first, last, 0.76 * width))
            )
    return name


def deep_between(plan: Plan, course: Curve, fords: Sequence[complex]) -> list[tuple[float, float]]:
    """The stretches of a river that are clear of its fords, each of which is wider than a lane."""
    start, end = _on_table(plan, course)
    half = plan.table.lane / 2 + 22
    middles = sorted(course.distance_to(ford) for ford in fords)
    return [(a + half, b - half) for a, b in pairwise((start - half, *middles, end + half))]


def bridge(plan: Plan, way: Curve, at: complex, river_width: float) -> None:
    along = way.heading(way.distance_to(at))
    name = plan.chance.pick(("Stone bridge", "Stone bridge", "Wooden bridge"))
    plan.put(Piece(TerrainKind.BRIDGE, name, rectangle(at, river_width + 40, plan.table.bridge, along)))


def ford(plan: Plan, course: Curve, at: complex) -> None:
    """Marks a ford with gravel on both banks."""
    plan.stain(
        Stain.SHINGLE,
        at,
        plan.table.lane + 46,
        plan.table.bridge * 2,
        degrees_of(course.heading(course.distance_to(at))),
    )


def label_along(plan: Plan, name: str, course: Curve, metres: float) -> None:
    """Writes a name along a river, the right way up."""
    plan.labels.append(Marker(name, course.at(metres), (degrees_of(course.heading(metres)) + 90) % 180 - 90))
