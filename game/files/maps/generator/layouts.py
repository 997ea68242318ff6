"""The standard table's layouts. Each lays its roads and objectives, then its landmarks, and returns its title."""

from collections.abc import Callable
from typing import NamedTuple

import shapely

from game.files.maps.generator import ways
from game.files.maps.generator.countryside import fields, hill, pond, ridge, wood
from game.files.maps.generator.outlines import Curve
from game.files.maps.generator.pieces import Brush, Marker
from game.files.maps.generator.plan import Plan
from game.files.maps.generator.recipe import MapKind
from game.files.maps.generator.settlements import farm, lodge, ruined_hall, ruins, street, terrace
from game.files.maps.generator.ways import ROAD_WIDTH, TRACK_WIDTH
from game.i18n import translatable
from game.model.battlefield import Landscape


def _crossing(plan: Plan) -> str:
    chance = plan.chance
    flank, width = chance.between(300, 360), chance.between(50, 60)
    kinds, skew = ["Ford"] * 3, 0 if plan.mirrored else chance.within(55)
    kinds[chance.pick((0, 2)) if plan.mirrored else 1] = "Bridge"
    places = plan.at(-flank, -skew), 0j, plan.at(flank, skew)
    course = ways.along_the_front(plan, places, 52)
    fords = [at for at, kind in zip(places, kinds, strict=True) if kind == "Ford"]
    name = ways.river(plan, course, width, ways.deep_between(plan, course, fords))
    ways.label_along(plan, name, course, course.distance_to(plan.at(chance.sign() * flank / 2)))
    for at, kind in zip(places, kinds, strict=True):
        plan.objective(plan.place_name(kind), at)
        if kind == "Ford":
            ways.lane(plan, at, TRACK_WIDTH, chance.within(0.15), ford=True)
            ways.ford(plan, course, at)
    at = places[kinds.index("Bridge")]
    highway = ways.between_zones(plan, at, chance.within(0.12))
    plan.keep_open(highway)
    ways.road(plan, highway)
    ways.bridge(plan, highway, at, width)
    hand = chance.sign()
    _bridgehead(plan, at + plan.at(hand * 125, 115))
    plan.pair(hill(plan, 220, 130), plan.at(-hand * 190, 175), 90, slide=160)
    return plan.objectives[kinds.index("Bridge")].name


def _valley(plan: Plan) -> str:
    chance, hand = plan.chance, plan.chance.sign()
    crossing, square, top = (plan.at(hand * chance.between(*span)) for span in ((50, 90), (-310, -270), (330, 370)))
    sway, width = chance.sign() * chance.between(30, 50), chance.between(44, 52)
    bends = ((-460, -1.2), (-300, 0.4), (-150, -1), (0, 0), (150, 1), (300, -0.4), (460, 1.2))
    course = Curve([crossing + plan.at(sway * bend, depth) for depth, bend in bends])
    middle = course.distance_to(crossing)
    name = ways.river(plan, course, width, [(middle - 125, middle + 125)])
    ways.label_along(plan, name, course, middle + chance.sign() * 180)
    highway = ways.along_the_front(plan, sorted((crossing, square), key=lambda at: at.real), 12)
    ways.road(plan, highway)
    ways.bridge(plan, highway, crossing, width)
    plan.objective(plan.place_name("Bridge"), crossing)
    ways.lane(plan, top)
    plan.put(*hill(plan, 250, 270)(top))
    plan.objective(plan.place_name(chance.pick(plan.palette.hills)), top)
    village = _village(plan, highway, square, 230)
    return f"{village} Vale"


def _crossroads(plan: Plan) -> str:
    chance, hand = plan.chance, plan.chance.sign()
    highway = ways.along_the_front(plan, [0j], 25)
    ways.road(plan, highway)
    outlier = plan.at(hand * chance.between(330, 370), chance.between(100, 120))
    for at in (outlier, -outlier):
        _ruin_on_a_hill(plan, at)
        ways.lane(plan, at)
    return f"{_village(plan, highway, 0j, 240)} Cross"


def _pass(plan: Plan) -> str:
    chance = plan.chance
    plan.objective(title := plan.place_name("Gap"), 0j)
    highway = ways.lane(plan, 0j, ROAD_WIDTH, chance.within(0.3))
    reach, skew = chance.between(290, 340), chance.within(45)
    for hand in (1, -1):
        top = plan.at(hand * reach, hand * skew)
        crest = Curve([plan.at(hand * 70, chance.within(15)), top, plan.at(hand * 720, chance.within(50))])
        along = crest.distance_to(top)
        summit = Curve([crest.at(along - 115), top, crest.at(along + chance.between(120, 190))])
        plan.put(ridge(plan, crest, chance.between(170, 190)), ridge(plan, summit, 92, height=2))
        plan.objective(plan.place_name(chance.pick(plan.palette.hills)), top)
        ways.lane(plan, top)
    plan.single(ruins(plan), chance.sign() * 150)
    plan.pair(lodge(plan), highway.beside(highway.distance_to(0j) + 140, chance.sign() * 100), 40, slide=20)
    return title


def _heights(plan: Plan) -> str:
    chance, hand = plan.chance, plan.chance.sign()
    course = ways.along_the_front(plan, [plan.at(-300), 0j, plan.at(300)], 30)
    name = ways.river(plan, course, 36)
    ways.label_along(plan, name, course, course.distance_to(plan.at(chance.sign() * 170)))
    ways.bridge(plan, ways.lane(plan, 0j, ROAD_WIDTH, -hand * 0.2), 0j, 36)
    plan.objective(plan.place_name("Bridge"), 0j)
    top = plan.at(hand * chance.between(290, 320), 125)
    for at in (top, -top):
        crest = Curve([at + plan.at(-190, chance.within(25)), at, at + plan.at(190, chance.within(25))])
        plan.put(ridge(plan, crest, 135))
        plan.objective(plan.place_name("Ridge"), at)
        ways.lane(plan, at)
    _bridgehead(plan, plan.at(-hand * 140, 115))
    return f"{plan.village_name()} Heights"


def _forest(plan: Plan) -> str:
    chance = plan.chance
    flank, skew = chance.between(310, 345), chance.within(70)
    plan.objective(plan.place_name("Cross"), 0j)
    glades = plan.at(-flank, -skew), plan.at(flank, skew)
    lean = chance.within(0.25)
    ways.lane(plan, 0j, ROAD_WIDTH, lean)
    ways.road(plan, ways.along_the_front(plan, (glades[0], 0j, glades[1]), 26), TRACK_WIDTH)
    for at in glades:
        ways.lane(plan, at, chance.pick((0, TRACK_WIDTH)), lean)
        plan.objective(plan.place_name("Glade"), at)
    hand = chance.sign()
    plan.pair(lodge(plan), plan.at(hand * 105, 72), slide=10)
    plan.pair(ruins(plan), plan.at(-hand * (flank - 115), 80), slide=10)
    for across in (-flank / 2, flank / 2, -flank - 165, flank + 165):
        plan.pair(wood(plan, 230, 230), plan.at(across + lean * 130, 125), 80, slide=30)
    return f"{plan.village_name()} Forest"


def _shore(plan: Plan) -> str:
    chance, hand = plan.chance, plan.chance.sign()
    middle = plan.at(hand * plan.table.half_width)
    plan.put(*pond(plan, 400, 310)(middle))
    plan.labels.append(Marker(plan.place_name(plan.palette.lake), middle - hand * 55, -hand * 90))
    square, abbey, top = (plan.at(hand * chance.between(*span)) for span in ((170, 200), (-130, -100), (-390, -360)))
    door = abbey + plan.at(hand * 58)
    quay = Curve([door, (door + square) / 2 + plan.at(0, chance.within(12)), square, middle - plan.at(hand * 150)])
    ways.road(plan, quay)
    plan.put(ruined_hall(plan, abbey, noun := chance.pick(plan.palette.ruins)))
    plan.objective(plan.place_name(noun), abbey)
    plan.put(*hill(plan, 260, 230, summit=True)(top))
    plan.objective(plan.place_name(chance.pick(plan.palette.hills)), top)
    ways.lane(plan, top)
    ways.lane(plan, abbey)
    return f"{_village(plan, quay, square, 190)} Shore"


def _farmland(plan: Plan) -> str:
    chance, hand = plan.chance, plan.chance.sign()
    plan.put(*hill(plan, 250, 180)(0j))
    plan.objective(plan.place_name(chance.pick(plan.palette.hills)), 0j)
    ways.lane(plan, 0j)
    gate = plan.at(hand * chance.between(250, 290), chance.between(40, 80))
    for at in (gate, -gate):
        ways.lane(plan, at, ROAD_WIDTH, hand * 0.15)
        plan.objective(plan.place_name(plan.palette.farm), at)
    plan.pair(farm(plan), gate + plan.at(hand * 130), slide=15)
    plan.pair(fields(plan, Brush.WHEAT, Brush.PLOUGH, Brush.WHEAT), gate + plan.at(hand * 160, -125), 60)
    plan.pair(fields(plan, Brush.WHEAT), gate + plan.at(-hand * 90, 110), 60)
    return f"{plan.village_name()} Fields"


def _streets(plan: Plan) -> str:
    chance = plan.chance
    flank, skew, lean = chance.between(320, 350), chance.within(35), chance.within(0.12)
    places = plan.at(-flank, -skew), 0j, plan.at(flank, skew)
    highway = ways.along_the_front(plan, places, 8)
    ways.road(plan, highway)
    for at, noun in zip(places, chance.shuffled(("Market", "Square", "Corner")), strict=True):
        ways.lane(plan, at, ROAD_WIDTH, lean)
        plan.objective(plan.place_name(noun), at)
        if plan.landscape is not Landscape.SNOW:
            plan.paving.append(shapely.box(at.real - 62, at.imag - 55, at.real + 62, at.imag + 55))
    street(plan, highway, 0j, plan.table.half_width, strongpoints=2)
    for across in chance.shuffled((-470, -170, 170, 470))[:2]:
        plan.pair(ruins(plan), plan.at(across, 150), 50)
    return plan.village_name()


def _downs(plan: Plan) -> str:
    chance, hand = plan.chance, plan.chance.sign()
    plan.objective(plan.place_name("Cross"), 0j)
    across, depth = chance.between(290, 340), chance.between(60, 90)
    top, foot = plan.at(hand * across, depth), plan.at(across, -hand * depth)
    ways.road(plan, ways.along_the_front(plan, (-foot, 0j, foot), 30), TRACK_WIDTH)
    highway = ways.lane(plan, 0j, ROAD_WIDTH, -hand * chance.between(0.2, 0.5))
    for at in (top, -top):
        plan.put(*hill(plan, 300, 210, summit=True)(at))
        plan.objective(plan.place_name(chance.pick(plan.palette.hills)), at)
        ways.lane(plan, at)
    plan.pair(lodge(plan), highway.beside(highway.distance_to(0j) + 110, hand * 100), 50, slide=20)
    return f"{plan.village_name()} Common"


def _dead_town(plan: Plan) -> str:
    chance = plan.chance
    plan.objective(plan.place_name("Market"), 0j)
    for hand in (1, -1):
        ways.lane(plan, 0j, ROAD_WIDTH, hand * chance.between(0.75, 0.95))
    hall = plan.at(chance.between(330, 370), chance.within(40))
    for at, noun in zip((hall, -hall), chance.shuffled(plan.palette.ruins), strict=False):
        plan.put(ruined_hall(plan, at, noun))
        plan.objective(plan.place_name(noun), at)
        ways.lane(plan, at)
    plan.pair(lodge(plan), plan.at(120), 30, slide=10)
    plan.pair(ruins(plan), plan.at(0, 190), 40, slide=10)
    for across in (-255, 255, -470, 470):
        plan.pair(chance.pick((terrace(plan), ruins(plan))), plan.at(across, 130), 70, slide=30)
    plan.pair(terrace(plan), plan.at(225, 30), 60, slide=20)
    return f"Old {plan.village_name()}"


def _village(plan: Plan, highway: Curve, square: complex, reach: float) -> str:
    """A crossroads to fight for, with houses along the highway. It returns the village's name."""
    name = plan.village_name()
    ways.lane(plan, square, ROAD_WIDTH, plan.chance.within(0.15))
    plan.objective(name, square)
    street(plan, highway, square, reach)
    return name


def _bridgehead(plan: Plan, near: complex) -> None:
    """A farm on each bank or, if there is no room for one, a single house."""
    if not plan.pair(farm(plan), near, 70, slide=30):
        plan.pair(lodge(plan), near, 70, slide=30)


def _ruin_on_a_hill(plan: Plan, at: complex) -> None:
    noun = plan.chance.pick(plan.palette.ruins)
    plan.put(*hill(plan, 220, 150)(at), ruined_hall(plan, at, noun))
    plan.objective(plan.place_name(noun), at)


class Layout(NamedTuple):
    """`lay` draws it. `usual` are the landscapes that suit it best.

    It is `mirrored` with this chance, which lets its flanks differ. If not, one that `tilts` may start in corners.
    """

    lay: Callable[[Plan], str]
    briefing: str
    kind: MapKind | None = None
    mirrored: float = 0.0
    tilts: bool = False
    usual: tuple[Landscape, ...] = (*Landscape, Landscape.GRASS, Landscape.GRASS, Landscape.SNOW)


LAYOUTS = (
    Layout(
        _crossing,
        translatable(
            "A deep river lies between the armies, with one bridge and two fords. The bridge is quick but narrow. A "
            "regiment can wade a ford in its ranks."
        ),
        MapKind.RIVER,
        mirrored=0.4,
        tilts=True,
    ),
    Layout(
        _valley,
        translatable(
            "A river splits the field in two, with a village on one bank and a hill on the other. It is deep by the "
            "bridge, and can be waded near either army."
        ),
        MapKind.RIVER,
        mirrored=1,
    ),
    Layout(
        _crossroads,
        translatable(
            "Two roads meet in a village, and a ruin on a hill watches each end of it. Whoever holds the houses at "
            "the crossroads is hard to shift."
        ),
        tilts=True,
    ),
    Layout(
        _pass,
        translatable(
            "A long ridge hides each army from the other, and the road takes the only gap. The first to the summits "
            "will see the whole field."
        ),
        MapKind.OPEN,
        tilts=True,
    ),
    Layout(
        _heights,
        translatable(
            "Each army has a ridge in front of it, and a brook runs between them. To win, somebody must come down and"
            " cross."
        ),
        MapKind.RIVER,
        tilts=True,
    ),
    Layout(
        _forest,
        translatable(
            "Three lanes lead through thick woods, and one track joins them. What goes down one lane will be slow to "
            "help in another."
        ),
        MapKind.DENSE,
        usual=(Landscape.GRASS, Landscape.SNOW),
    ),
    Layout(
        _shore,
        translatable(
            "Deep water guards one flank, with a village on its shore. Inland, a ruin and a high hill command the "
            "open ground."
        ),
        mirrored=1,
    ),
    Layout(
        _farmland,
        translatable(
            "Two roads pass two homesteads, with a bare hill between them. There is room here for regiments, and "
            "cover for those who look for it."
        ),
        MapKind.OPEN,
        tilts=True,
        usual=(Landscape.GRASS,),
    ),
    Layout(
        _streets,
        translatable(
            "Three streets cross the high street, and the houses between them hide one from the next. Expect to meet "
            "the enemy at close range."
        ),
        MapKind.DENSE,
        usual=(Landscape.TOWN, Landscape.TOWN, Landscape.ASH, Landscape.SNOW),
    ),
    Layout(
        _downs,
        translatable(
            "Two high hills look across a wide common, where a road meets a track. There is little to hide behind, "
            "and room to turn a flank."
        ),
        MapKind.OPEN,
        tilts=True,
        usual=(Landscape.GRASS, Landscape.SNOW, Landscape.ASH),
    ),
    Layout(
        _dead_town,
        translatable(
            "Two roads cross in what was once a town. They are the only clear ground, and every ruin beside them is "
            "good cover."
        ),
        MapKind.DENSE,
        usual=(Landscape.ASH, Landscape.ASH, Landscape.TOWN, Landscape.SNOW),
    ),
)
