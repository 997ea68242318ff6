"""The layouts of the small table, where a few models fight from cover to cover."""

from game.files.maps.generator import ways
from game.files.maps.generator.countryside import breastwork, fields, hill, patch, wood
from game.files.maps.generator.layouts import Layout
from game.files.maps.generator.pieces import Brush
from game.files.maps.generator.plan import Plan
from game.files.maps.generator.recipe import MapKind
from game.files.maps.generator.settlements import farm, lodge, ruined_hall, ruins, street
from game.files.maps.generator.ways import TRACK_WIDTH
from game.i18n import translatable
from game.model.battlefield import Landscape, TerrainKind


def _mill(plan: Plan) -> str:
    chance, hand = plan.chance, plan.chance.sign()
    ford = plan.at(chance.between(150, 170), chance.within(28))
    course = ways.along_the_front(plan, (-ford, 0j, ford), 20)
    ways.river(plan, course, 34, ways.deep_between(plan, course, (-ford, ford)))
    ways.bridge(plan, ways.lane(plan, 0j, TRACK_WIDTH, -hand * chance.between(0.1, 0.3)), 0j, 34)
    plan.objective(plan.place_name("Bridge"), 0j)
    for at in (-ford, ford):
        plan.objective(plan.place_name("Ford"), at)
        ways.lane(plan, at)
        ways.ford(plan, course, at)
    plan.pair(lodge(plan), plan.at(hand * 75, 68), 30, slide=10, tries=40)
    return f"{plan.village_name()} Mill"


def _hamlet(plan: Plan) -> str:
    chance, name = plan.chance, plan.village_name()
    end = plan.at(chance.between(165, 185), chance.within(30))
    highway = ways.along_the_front(plan, (-end, 0j, end), 8)
    ways.road(plan, highway)
    ways.lane(plan, 0j, TRACK_WIDTH, chance.within(0.2))
    plan.objective(name, 0j)
    for at, noun in zip((-end, end), chance.shuffled(("End", "Gate", "Corner")), strict=False):
        plan.objective(plan.place_name(noun), at)
    street(plan, highway, 0j, 215)
    return name


def _hall(plan: Plan) -> str:
    chance, hand = plan.chance, plan.chance.sign()
    plan.put(ruined_hall(plan, 0j, noun := chance.pick(plan.palette.ruins)))
    plan.objective(title := plan.place_name(noun), 0j)
    glade = plan.at(hand * chance.between(150, 170), chance.between(15, 40))
    for at in (glade, -glade):
        ways.lane(plan, at, TRACK_WIDTH, hand * 0.2)
        plan.objective(plan.place_name("Glade"), at)
    plan.pair(lodge(plan), plan.at(-hand * 100, 70), 30, slide=10, tries=30)
    plan.pair(wood(plan, 170, 130), plan.at(hand * 85, 90), 30, slide=20)
    return title


def _tor(plan: Plan) -> str:
    chance, hand = plan.chance, plan.chance.sign()
    plan.put(*hill(plan, 190, 140, summit=True)(0j))
    plan.objective(title := plan.place_name(chance.pick(plan.palette.hills)), 0j)
    fold = plan.at(hand * chance.between(160, 180), chance.between(25, 50))
    for at in (fold, -fold):
        plan.objective(plan.place_name("Fold"), at)
        ways.road(plan, ways.between_zones(plan, at, -hand * 0.3), TRACK_WIDTH)
    plan.pair(lodge(plan), plan.at(-hand * 150, 65), 50, slide=10, tries=30)
    for across in (-70, 70):
        plan.pair(patch(plan, TerrainKind.IMPASSABLE, 42, 30), plan.at(across, 88), 40, slide=20)
    return title


def _neighbours(plan: Plan) -> str:
    chance, hand = plan.chance, plan.chance.sign()
    ways.lane(plan, 0j, TRACK_WIDTH, -hand * chance.between(0.3, 0.6))
    plan.objective(plan.place_name("Lane"), 0j)
    field = plan.at(-hand * chance.between(150, 175), chance.between(35, 55))
    for at in (field, -field):
        plan.objective(plan.place_name("Acre"), at)
    plan.pair(farm(plan), plan.at(hand * 125, 50), 30, slide=10, tries=40)
    plan.pair(fields(plan, Brush.WHEAT), plan.at(hand * 60, 125), 40, slide=20)
    plan.pair(breastwork(plan, 70), field + plan.at(0, 45), 20, slide=15)
    plan.pair(ruins(plan), plan.at(-hand * 80, 30), 30, slide=10)
    return f"{plan.village_name()} {plan.palette.farm}"


SKIRMISH_LAYOUTS = (
    Layout(
        _mill,
        translatable("A house on each bank watches the bridge. The fords are slower, but they lead round the flanks."),
        MapKind.RIVER,
    ),
    Layout(
        _hamlet,
        translatable("One short street runs through a hamlet. Whoever stands in it can be seen from end to end."),
        MapKind.DENSE,
    ),
    Layout(
        _tor,
        translatable("A high hill hides each band from the other. Its summit sees everything, and has no cover."),
        MapKind.OPEN,
    ),
    Layout(
        _hall,
        translatable("A ruin stands among the trees, between two tracks. The first inside will be hard to turn out."),
        MapKind.DENSE,
        usual=(Landscape.GRASS, Landscape.SNOW, Landscape.ASH),
    ),
    Layout(
        _neighbours,
        translatable("Two homesteads face each other across a lane. Each has a house to hold, and open ground by it."),
        MapKind.OPEN,
    ),
)
