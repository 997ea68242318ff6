"""The looks that each kind of terrain may have. A look changes no rule."""

import re
from typing import NamedTuple

from game.model.battlefield import Terrain, TerrainKind

_WATER = "water river stream brook creek pond pool lake sea moat canal tarn"
_STRIP_WIDTH = 14.0


class Looks(NamedTuple):
    """A kind's usual look as an area and as a strip, and the words in a name that ask for each other look."""

    area: str
    strip: str
    words: dict[str, str]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys((self.area, self.strip, *self.words)))

    def asked_for(self, name: str) -> str | None:
        """The look that a name asks for. Its last word that means something decides, so a "river wall" is a wall."""
        for word in reversed(re.findall(r"[a-z]+", name.lower())):
            for look, words in self.words.items():
                if {word, word.removesuffix("s"), word.removesuffix("es")} & set(words.split()):
                    return look
        return None


LOOKS = {
    TerrainKind.DIFFICULT: Looks(
        "scrub",
        "scrub",
        {
            "shallows": f"{_WATER} ford shallows",
            "marsh": "marsh bog swamp fen reed",
            "mud": "mud mire",
            "snow": "snow ice drift snowdrift",
            "heather": "heather heath moor",
            "hedge": "hedge hedgerow",
            "rubble": "rubble scree rock stone debris",
            "crater": "crater",
        },
    ),
    TerrainKind.DANGEROUS: Looks(
        "embers",
        "wire",
        {
            "minefield": "mine minefield",
            "wire": "wire",
            "thin ice": "ice",
            "poison pool": f"{_WATER} poison toxic acid bog marsh swamp mire sump",
            "embers": "ember fire lava",
        },
    ),
    TerrainKind.IMPASSABLE: Looks(
        "crag",
        "high wall",
        {
            "deep water": _WATER,
            "chasm": "chasm pit ravine gorge quarry",
            "high wall": "wall",
            "crag": "rock crag cliff stone boulder",
        },
    ),
    TerrainKind.CLIMBABLE: Looks(
        "ledges", "high wall", {"high wall": "wall", "fence": "fence palisade", "ledges": "cliff ledge rock hill"}
    ),
    TerrainKind.WOODS: Looks(
        "woods", "woods", {"pines": "pine fir conifer spruce", "dead wood": "dead deadwood burnt snag"}
    ),
    TerrainKind.RUINS: Looks("ruins", "ruins", {"rubble": "rubble debris"}),
    TerrainKind.COVER: Looks(
        "long grass",
        "hedge",
        {
            "hedge": "hedge hedgerow",
            "low wall": "wall",
            "sandbags": "sandbag barricade",
            "fence": "fence",
            "crater": "crater foxhole",
        },
    ),
    TerrainKind.BUILDING: Looks(
        "house",
        "house",
        {
            "thatched roof": "barn cottage hut thatch",
            "slate roof": "chapel church tower mill slate",
            "tiled roof": "inn farmhouse tile",
            "bunker": "bunker depot factory blockhouse",
        },
    ),
    TerrainKind.ROAD: Looks("dirt road", "dirt road", {"paved road": "paved street highway causeway"}),
    TerrainKind.BRIDGE: Looks("stone bridge", "stone bridge", {"wooden bridge": "wooden timber plank footbridge"}),
    TerrainKind.HILL: Looks("hill", "hill", {}),
}


def look_of(piece: Terrain) -> str:
    """The piece's own `look`, or else the one that its name asks for, or else the usual one for its shape."""
    looks = LOOKS[piece.kind]
    if piece.look in looks.names:
        return piece.look
    if asked := looks.asked_for(piece.name):
        return asked
    return looks.strip if piece.area.polygon.buffer(-_STRIP_WIDTH / 2).is_empty else looks.area
