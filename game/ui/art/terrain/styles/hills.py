"""Hills."""

from game.ui.art.terrain.patch import TerrainPatch
from game.ui.graphics.pixels import ramp


def hill(patch: TerrainPatch) -> None:
    patch.tint((206, 196, 140), 0.2 + 0.25 * ramp(patch.depth(8), 0.6, 0))
