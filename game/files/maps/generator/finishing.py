"""What every layout gets once its landmarks stand: the country round them, and the labels."""

import math

import shapely

from game.files.maps.generator.chance import direction
from game.files.maps.generator.countryside import breastwork, craters, fields, hill, patch, pond, wood
from game.files.maps.generator.outlines import rectangle
from game.files.maps.generator.pieces import Brush, Marker
from game.files.maps.generator.plan import Plan, Site
from game.files.maps.generator.recipe import MapKind
from game.files.maps.generator.settlements import cottage, lodge, ruins, terrace
from game.model.battlefield import TerrainKind

# Twins this far apart along the front are not seen as twins. Where it would matter to play, they slide only a little.
_SLIDE, _SHORT_SLIDE = 420.0, 45.0
_CROPS = (Brush.WHEAT,), (Brush.WHEAT, Brush.PLOUGH), (Brush.WHEAT, Brush.PLOUGH, Brush.WHEAT)
_LETTER_WIDTH, _LETTER_HEIGHT = 8.0, 16.0


def fill(plan: Plan, kind: MapKind | None) -> None:
    """Frames the standard table, and then puts smaller things wherever it is emptiest."""
    chance, palette, front = plan.chance, plan.palette, plan.table.front
    _give_a_house_to_hold(plan)
    _frame(plan)
    hazard = TerrainKind.DANGEROUS if palette.built_up or chance.happens(0.5) else TerrainKind.IMPASSABLE
    light = [
        fields(plan, Brush.WHEAT, Brush.PLOUGH),
        craters(plan, 2) if palette.shelled else wood(plan, 95, 70),
        breastwork(plan, 85),
    ]
    heavy = [
        *([terrace(plan)] * 3 if palette.built_up else []),
        wood(plan, 170, 120),
        ruins(plan) if palette.shelled or chance.happens(0.5) else hill(plan, 170, 120),
        patch(plan, TerrainKind.DIFFICULT, 135, 80),
        patch(plan, hazard, 85, 62),
    ]
    if kind is MapKind.OPEN:
        heavy = [terrace(plan) if palette.built_up else patch(plan, TerrainKind.DIFFICULT, 135, 80)]
    elif kind is MapKind.DENSE:
        heavy += [ruins(plan), cottage(plan) if palette.built_up else wood(plan, 120, 90), wood(plan, 100, 75)]
    for site in (*heavy, *light):
        _fill_a_gap(plan, site, 50, front - 25)
    near_home = chance.pick((fields(plan, Brush.WHEAT), breastwork(plan, 90), wood(plan, 85, 60)))
    for site in (fields(plan, *chance.pick(_CROPS)), near_home):
        _fill_a_gap(plan, site, front + 40, front + 115)
    _stain(plan)


def fill_skirmish(plan: Plan, kind: MapKind | None) -> None:
    """Rounds off the small table's corners, and puts cover wherever it is emptiest."""
    chance, palette, table = plan.chance, plan.palette, plan.table
    _give_a_house_to_hold(plan)
    corner = complex(chance.sign() * (table.half_width - 15), table.half_height - 35)
    plan.pair(wood(plan, 130, 95), corner, slide=0)
    sites = [
        *([ruins(plan), cottage(plan), wood(plan, 100, 75)] if kind is MapKind.DENSE else []),
        *([cottage(plan)] if palette.built_up else []),
        wood(plan, 75, 55),
        breastwork(plan, 60),
        craters(plan, 2) if palette.shelled else patch(plan, TerrainKind.DIFFICULT, 75, 50),
        breastwork(plan, 50),
    ]
    for site in sites:
        _fill_a_gap(plan, site, 25, table.front, _SHORT_SLIDE, tries=6)
    _fill_a_gap(plan, breastwork(plan, 60), table.front + 5, table.front + 25, _SHORT_SLIDE)
    _stain(plan)


def _give_a_house_to_hold(plan: Plan) -> None:
    if not any(piece.properties.get("capacity") for piece in plan.pieces):
        _fill_a_gap(plan, lodge(plan), 40, plan.table.front - 40, _SHORT_SLIDE, tries=20)


def _stain(plan: Plan) -> None:
    chance, width, height = plan.chance, plan.table.half_width, plan.table.half_height
    for _ in range(5):
        at = complex(chance.within(width), chance.within(height))
        size = width * chance.between(0.4, 0.7), height * chance.between(0.45, 0.7)
        plan.stain(plan.palette.stain, at, *size, chance.within(180))


def _frame(plan: Plan) -> None:
    """Closes each flank with something different, and rounds off the corners."""
    chance = plan.chance
    others = (
        pond(plan, 230, 170),
        patch(plan, TerrainKind.IMPASSABLE, 190, 150),
        patch(plan, TerrainKind.DIFFICULT, 250, 180),
    )
    flanks = chance.shuffled((wood(plan, chance.between(260, 330), 200, 1j), chance.pick(others)))
    for hand, site in zip((1, -1), flanks, strict=True):
        edge = hand * (plan.table.half_width - 20) / plan.along.real
        if not plan.single(site, edge):
            plan.pair(wood(plan, 210, 160), plan.at(edge, 140), 70)
    corner = complex(chance.sign() * (plan.table.half_width - 25), plan.table.half_height - 15)
    plan.pair(wood(plan, 210, 140, 1), corner, slide=0)
    if not plan.mirrored:
        plan.pair(patch(plan, TerrainKind.DIFFICULT, 190, 110), -corner.conjugate(), slide=30)


def _fill_a_gap(plan: Plan, site: Site, nearest: float, farthest: float, slide: float = _SLIDE, tries: int = 4) -> bool:
    """Puts a pair in one of the roomiest places between these distances from the centre line, if it can."""
    chance = plan.chance
    spots = [
        plan.at(chance.within(plan.table.half_width), chance.between(nearest, farthest)) for _ in range(10 * tries)
    ]
    rooms = plan.room_at(spots, TerrainKind.WOODS)
    roomiest = sorted(zip(rooms, spots, strict=True), key=lambda each: -round(each[0], 3))[:tries]
    return any(plan.pair(site, spot, 20, slide, tries=3) for _, spot in roomiest)


def label(plan: Plan) -> None:
    """Writes each objective's name beside it, where it hides the least."""
    for objective in plan.objectives:
        aside = _LETTER_WIDTH * len(objective.name) / 2 + 44
        steps = (60j, -60j, *(complex(x * aside, y) for y in (36, -36) for x in (1, -1)), 30j, -30j)
        places = [Marker(objective.name, objective.at + step) for step in steps]
        own = [place for place in places if _nearest_objective(plan, place.at) is objective]
        plan.labels.append(min(own, key=lambda place: _hidden(plan, place)))


def _nearest_objective(plan: Plan, at: complex) -> Marker:
    return min(plan.objectives, key=lambda objective: abs(objective.at - at))


def _hidden(plan: Plan, label: Marker) -> float:
    """How many pieces the label would hide. It must not cross the table's edge or another label."""
    box = _box_of(label)
    if not plan.bounds.contains(box) or any(box.intersects(_box_of(other)) for other in plan.labels):
        return math.inf
    flat = TerrainKind.HILL, TerrainKind.ROAD
    return sum(box.intersects(piece.shape) for piece in plan.pieces if piece.kind not in flat)


def _box_of(label: Marker) -> shapely.Polygon:
    corners = rectangle(label.at, _LETTER_WIDTH * len(label.name), _LETTER_HEIGHT, direction(label.degrees))
    return shapely.Polygon([(corner.real, corner.imag) for corner in corners])
