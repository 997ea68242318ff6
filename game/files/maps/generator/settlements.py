"""Sites that people have built: houses, farms, ruins and villages."""

from functools import partial

from game.files.maps.generator.chance import degrees_of
from game.files.maps.generator.countryside import boundary
from game.files.maps.generator.outlines import Curve, rectangle, winged
from game.files.maps.generator.pieces import Piece, Stain
from game.files.maps.generator.plan import Plan, Site
from game.files.maps.generator.ways import ROAD_WIDTH
from game.model.battlefield import TerrainKind

_GARRISON: dict[str, int | bool] = {"capacity": 12, "fire_points": 6}


def house(plan: Plan, at: complex, along: complex, fallen: bool = False) -> Piece:
    chance = plan.chance
    if fallen:
        return Piece(TerrainKind.RUINS, "Fallen house", rectangle(at, chance.between(52, 62), 42, along))
    points = rectangle(at, chance.between(46, 60), chance.between(31, 36), along)
    return Piece(TerrainKind.BUILDING, chance.pick(plan.palette.houses), points)


def strongpoint(plan: Plan, at: complex, along: complex) -> Piece:
    """A building that a squad can hold. Its wing is on the right of `along`."""
    chance = plan.chance
    points = (
        winged(chance, at, chance.between(66, 76), 54, along) if chance.happens(0.7) else rectangle(at, 70, 42, along)
    )
    return Piece(TerrainKind.BUILDING, chance.pick(plan.palette.strongpoints), points, properties=_GARRISON)


def ruin(plan: Plan, at: complex) -> Piece:
    chance = plan.chance
    points = winged(
        chance, at, chance.between(86, 100), chance.between(68, 78), chance.pick((1, -1)) * plan.along * chance.turn(22)
    )
    return Piece(TerrainKind.RUINS, chance.pick(plan.palette.ruins), points)


def ruined_hall(plan: Plan, at: complex, name: str) -> Piece:
    """A ruin round an objective. It is shaped like a T, so that it is as slow to enter from either side."""
    chance = plan.chance
    length, nave, transept = chance.between(48, 56), chance.between(22, 25), chance.between(40, 44)
    half = complex(-length, nave), complex(14, nave), complex(14, transept), complex(length, transept)
    along = chance.sign() * plan.along * chance.turn(8)
    corners = (*half, *(corner.conjugate() for corner in reversed(half)))
    return Piece(TerrainKind.RUINS, name, [at + corner * along for corner in corners])


def ruins(plan: Plan) -> Site:
    return lambda at: [ruin(plan, at)]


def lodge(plan: Plan) -> Site:
    """A house to hold, by itself."""
    return lambda at: [strongpoint(plan, at, _square_to_the_front(plan, 15))]


def cottage(plan: Plan) -> Site:
    return lambda at: [house(plan, at, _square_to_the_front(plan, 15))]


def _square_to_the_front(plan: Plan, within: float) -> complex:
    return plan.along * plan.chance.pick((1, 1j, -1, -1j)) * plan.chance.turn(within)


def terrace(plan: Plan) -> Site:
    """A house and its fallen neighbour."""

    def draw(at: complex) -> list[Piece]:
        along = _square_to_the_front(plan, 6)
        return [house(plan, at - 32 * along, along), house(plan, at + 32 * along, along, fallen=True)]

    return draw


def farm(plan: Plan) -> Site:
    """A house to hold, a barn at right angles to it, and a wall that closes their yard."""

    def draw(at: complex) -> list[Piece]:
        along = plan.along * plan.chance.turn(16) * plan.chance.sign()
        hand = plan.chance.sign()

        def local(x: float, y: float) -> complex:
            return at + complex(hand * x, y) * along

        return [
            strongpoint(plan, local(-22, -16), along),
            house(plan, local(44, 6), along * 1j),
            boundary(plan, [local(-56, 20), local(-56, 42), local(6, 42)]),
        ]

    return draw


def street(plan: Plan, road: Curve, middle: complex, reach: float, strongpoints: int = 1) -> None:
    """Lines a road with houses, in pairs, for `reach` metres each way. The nearest pairs can be held."""
    start, chance = road.distance_to(middle), plan.chance
    plan.stain(Stain.YARD, middle, 2 * reach, 260, degrees_of(road.heading(start)))
    for step in range(70, round(reach), 10):
        for way in (1, -1):
            fallen = not strongpoints and chance.happens(plan.palette.ruined)
            site = partial(_frontage, plan, road, strongpoints > 0, fallen)
            if plan.pair(
                site, road.beside(start + way * step, chance.sign() * ROAD_WIDTH), spread=0, slide=45, tries=1
            ):
                strongpoints = max(0, strongpoints - 1)


def _frontage(plan: Plan, road: Curve, held: bool, fallen: bool, near: complex) -> list[Piece]:
    """A house that faces the road, with its garden behind it."""
    chance, metres = plan.chance, road.distance_to(near)
    along = road.heading(metres)
    offset = (near - road.at(metres)) / along
    if offset.imag < 0:
        along, offset = -along, -offset
    kerb = road.at(metres) + along * complex(offset.real, ROAD_WIDTH / 2 + chance.between(5, 11))
    along *= chance.turn(4)
    if held:
        return [strongpoint(plan, kerb + along * 28j, along)]
    pieces = [house(plan, kerb + along * (22j if fallen else 18j), along, fallen)]
    if not fallen and chance.happens(0.5):
        hand = chance.sign()
        pieces.append(boundary(plan, [kerb + along * complex(hand * x, y) for x, y in ((24, 44), (24, 72), (-24, 72))]))
    return pieces
