"""What every layout gets once its landmarks stand: the country round them, and the labels."""

import shapely

from game.files.maps.generator.countryside import breastwork, craters, fields, hill, patch, pond, wood
from game.files.maps.generator.outlines import rectangle
from game.files.maps.generator.pieces import Brush, Marker, Piece
from game.files.maps.generator.plan import FRONT, HALF_HEIGHT, HALF_WIDTH, TABLE, Plan, Site
from game.files.maps.generator.settlements import lodge, ruins, terrace
from game.model.battlefield import TerrainKind

# Distances from the centre line.
_MIDDLE, _ZONE = (50.0, FRONT - 25), (FRONT + 40, FRONT + 115)
# Twins this far apart along the front are not seen as twins.
_SLIDE = 420.0
_CROPS = (Brush.WHEAT,), (Brush.WHEAT, Brush.PLOUGH), (Brush.WHEAT, Brush.PLOUGH, Brush.WHEAT)
_LETTER_WIDTH, _LETTER_HEIGHT = 8.0, 16.0


def fill(plan: Plan) -> None:
    """Frames the table, and then puts smaller things wherever it is emptiest."""
    chance, palette = plan.chance, plan.palette
    if not any(piece.properties.get("capacity") for piece in plan.pieces):
        _fill_a_gap(plan, lodge(plan), *_MIDDLE, tries=20)
    _frame(plan)
    sites = [
        *([terrace(plan)] * 3 if palette.built_up else []),
        wood(plan, 170, 120),
        fields(plan, Brush.WHEAT, Brush.PLOUGH),
        ruins(plan) if palette.shelled or chance.happens(0.5) else hill(plan, 170, 120),
        patch(plan, TerrainKind.DIFFICULT, 135, 80),
        patch(plan, chance.pick((TerrainKind.DANGEROUS, TerrainKind.IMPASSABLE)), 85, 62),
        craters(plan, 2) if palette.shelled else wood(plan, 95, 70),
        breastwork(plan, 85),
    ]
    for site in sites:
        _fill_a_gap(plan, site, *_MIDDLE)
    _fill_a_gap(plan, fields(plan, *chance.pick(_CROPS)), *_ZONE)
    _fill_a_gap(plan, chance.pick((fields(plan, Brush.WHEAT), breastwork(plan, 90), wood(plan, 85, 60))), *_ZONE)
    for _ in range(5):
        at = complex(chance.within(HALF_WIDTH), chance.within(HALF_HEIGHT))
        plan.stain(palette.stain, at, chance.between(220, 380), chance.between(160, 260), chance.within(180))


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
        edge = hand * (HALF_WIDTH - 20) / plan.along.real
        if not plan.single(site, edge):
            plan.pair(wood(plan, 210, 160), plan.at(edge, 140), 70)
    corner = complex(chance.sign() * (HALF_WIDTH - 25), HALF_HEIGHT - 15)
    plan.pair(wood(plan, 210, 140, 1), corner, slide=0)
    if not plan.mirrored:
        plan.pair(patch(plan, TerrainKind.DIFFICULT, 190, 110), -corner.conjugate(), slide=30)


def _fill_a_gap(plan: Plan, site: Site, nearest: float, farthest: float, tries: int = 4) -> bool:
    """Puts a pair in one of the roomiest places between these distances from the centre line, if it can."""
    chance = plan.chance
    spots = [plan.at(chance.within(HALF_WIDTH), chance.between(nearest, farthest)) for _ in range(10 * tries)]
    rooms = plan.room_at(spots, TerrainKind.WOODS)
    roomiest = sorted(zip(rooms, spots, strict=True), key=lambda each: -round(each[0], 3))[:tries]
    return any(plan.pair(site, spot, 20, _SLIDE, tries=3) for _, spot in roomiest)


def label(plan: Plan) -> None:
    """Writes each objective's name beside it, where it hides the least."""
    covered = [piece for piece in plan.pieces if piece.kind is not TerrainKind.HILL]
    for objective in plan.objectives:
        length = _LETTER_WIDTH * len(objective.name)
        aside = length / 2 + 44
        steps = (60j, -60j, *(complex(x * aside, y) for y in (36, -36) for x in (1, -1)), 30j, -30j)
        at = min((objective.at + step for step in steps), key=lambda at: _hidden(covered, at, length))
        plan.labels.append(Marker(objective.name, at))


def _hidden(pieces: list[Piece], at: complex, length: float) -> int:
    """How much it matters that a label here would lie over these pieces."""
    box = Piece(TerrainKind.COVER, "", rectangle(at, length, _LETTER_HEIGHT)).shape
    touched = shapely.intersects(box, [piece.shape for piece in pieces])
    cost = sum(0 if piece.kind is TerrainKind.ROAD else 1 for piece, hit in zip(pieces, touched, strict=True) if hit)
    return cost if TABLE.contains(box) else len(pieces)
