"""Roads and bridges."""

from game.ui.art.terrain.patch import TerrainPatch


def dirt_road(patch: TerrainPatch) -> None:
    patch.bed((158, 138, 104), (172, 152, 116))


def paved_road(patch: TerrainPatch) -> None:
    patch.bed((138, 136, 130), (152, 150, 142))


def stone_bridge(patch: TerrainPatch) -> None:
    patch.rise(2)
    patch.sketch.shape(patch.polygon, (164, 160, 150))


def wooden_bridge(patch: TerrainPatch) -> None:
    patch.rise(2)
    patch.sketch.shape(patch.polygon, (142, 110, 74))
