"""The style in which each look of terrain is painted."""

from collections.abc import Callable

from game.model.battlefield import Terrain, TerrainKind
from game.model.looks import LOOKS, look_of
from game.ui.art.terrain.patch import TerrainPatch
from game.ui.art.terrain.styles import bridges, hazards, hills, plants, roads, rock, roofs, walls, water

TerrainStyle = Callable[[TerrainPatch], None]

STYLES: dict[str, TerrainStyle] = {
    "bunker": roofs.bunker,
    "chasm": rock.chasm,
    "crag": rock.crag,
    "crater": rock.crater,
    "dead wood": plants.dead_wood,
    "deep water": water.deep_water,
    "dirt road": roads.dirt_road,
    "embers": hazards.embers,
    "fence": walls.fence,
    "heather": plants.heather,
    "hedge": plants.hedge,
    "high wall": walls.high_wall,
    "hill": hills.hill,
    "house": roofs.house,
    "ledges": rock.ledges,
    "long grass": plants.long_grass,
    "low wall": walls.low_wall,
    "marsh": water.marsh,
    "minefield": hazards.minefield,
    "mud": water.mud,
    "paved road": roads.paved_road,
    "pines": plants.pines,
    "poison pool": hazards.poison,
    "rubble": walls.rubble,
    "ruins": walls.ruins,
    "sandbags": walls.sandbags,
    "scrub": plants.scrub,
    "shallows": water.shallows,
    "slate roof": roofs.slated,
    "snow": water.snow,
    "stone bridge": bridges.stone_bridge,
    "thatched roof": roofs.thatched,
    "thin ice": hazards.thin_ice,
    "tiled roof": roofs.tiled,
    "wire": hazards.wire,
    "wooden bridge": bridges.wooden_bridge,
    "woods": plants.woods,
}

# Snow and ash do not lie on water or on a way that is in use, and must not hide a warning or a contour.
_CLEAR_KINDS = TerrainKind.DANGEROUS, TerrainKind.ROAD, TerrainKind.BRIDGE, TerrainKind.HILL
UNDUSTED = {STYLES[look] for kind in _CLEAR_KINDS for look in LOOKS[kind].names}
UNDUSTED |= {water.shallows, water.ford, water.deep_water, water.snow, rock.chasm}
# These lie below the ground, so a road or a bridge is painted over them and they have no edge beside it.
SUNKEN = {water.shallows, water.deep_water, water.marsh, hazards.poison, hazards.thin_ice, rock.chasm, rock.crater}


def style_of(piece: Terrain) -> TerrainStyle:
    return STYLES[look_of(piece)]
