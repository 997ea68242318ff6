"""The styles in which terrain is painted. A piece's name picks among those that suit its rule."""

import re
from collections.abc import Callable

from game.model.battlefield import Terrain, TerrainKind
from game.ui.art.terrain.patch import TerrainPatch
from game.ui.art.terrain.styles import hazards, plants, rock, roofs, walls, water

TerrainStyle = Callable[[TerrainPatch], None]

_WATER = "water river stream brook creek pond pool lake sea moat canal tarn"
_STRIP_WIDTH = 14.0

# For each kind: its style as an area, its style as a strip, and the words that ask for another.
STYLES: dict[TerrainKind, tuple[TerrainStyle, TerrainStyle, dict[TerrainStyle, str]]] = {
    TerrainKind.DIFFICULT: (
        plants.scrub,
        plants.scrub,
        {
            water.shallows: f"{_WATER} ford shallows",
            water.marsh: "marsh bog swamp fen reed",
            water.mud: "mud mire",
            water.snow: "snow ice drift snowdrift",
            plants.heather: "heather heath moor",
            plants.hedge: "hedge hedgerow",
            walls.rubble: "rubble scree rock stone debris",
            rock.crater: "crater",
        },
    ),
    TerrainKind.DANGEROUS: (
        hazards.embers,
        hazards.wire,
        {
            hazards.minefield: "mine minefield",
            hazards.wire: "wire",
            hazards.thin_ice: "ice",
            hazards.poison: f"{_WATER} poison toxic acid bog marsh swamp mire sump",
            hazards.embers: "ember fire lava",
        },
    ),
    TerrainKind.IMPASSABLE: (
        rock.crag,
        walls.high_wall,
        {
            water.deep_water: _WATER,
            rock.chasm: "chasm pit ravine gorge quarry",
            walls.high_wall: "wall",
            rock.crag: "rock crag cliff stone boulder",
        },
    ),
    TerrainKind.CLIMBABLE: (
        rock.ledges,
        walls.high_wall,
        {walls.high_wall: "wall", walls.fence: "fence palisade", rock.ledges: "cliff ledge rock hill"},
    ),
    TerrainKind.WOODS: (
        plants.woods,
        plants.woods,
        {plants.pines: "pine fir conifer spruce", plants.dead_wood: "dead deadwood burnt snag"},
    ),
    TerrainKind.RUINS: (walls.ruins, walls.ruins, {walls.rubble: "rubble debris"}),
    TerrainKind.COVER: (
        plants.long_grass,
        plants.hedge,
        {
            plants.hedge: "hedge hedgerow",
            walls.low_wall: "wall",
            walls.sandbags: "sandbag barricade",
            walls.fence: "fence",
            rock.crater: "crater foxhole",
        },
    ),
    TerrainKind.BUILDING: (
        roofs.house,
        roofs.house,
        {
            roofs.thatched: "barn cottage hut thatch",
            roofs.slated: "chapel church tower mill slate",
            roofs.tiled: "inn farmhouse tile",
            roofs.bunker: "bunker depot factory blockhouse",
        },
    ),
}


# Snow and ash do not lie on water, and must not hide a warning.
UNDUSTED = {*STYLES[TerrainKind.DANGEROUS][2], water.shallows, water.deep_water, water.snow, rock.chasm}


def style_of(piece: Terrain) -> TerrainStyle:
    """The style for a piece. The last word of its name that means something decides, so a "river wall" is a wall."""
    area, strip, named = STYLES[piece.kind]
    for word in reversed(re.findall(r"[a-z]+", piece.name.lower())):
        for style, words in named.items():
            if {word, word.removesuffix("s"), word.removesuffix("es")} & set(words.split()):
                return style
    return strip if piece.area.polygon.buffer(-_STRIP_WIDTH / 2).is_empty else area
