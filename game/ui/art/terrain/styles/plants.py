"""Woods, scrub, hedges and long grass."""

from game.ui.art.terrain.decals import Decal, bush, conifer, dead_tree, stone, tree_crown, tuft
from game.ui.art.terrain.patch import TerrainPatch

_BROADLEAF = [Decal(tree_crown, colour) for colour in ((88, 118, 66), (102, 128, 68), (78, 110, 68), (122, 132, 68))]
_CONIFERS = [Decal(conifer, colour) for colour in ((72, 106, 80), (84, 114, 78), (66, 98, 80))]
BUSHES = [Decal(bush, colour) for colour in ((76, 108, 58), (90, 118, 60), (66, 98, 58))]
STRAW = [Decal(tuft, colour) for colour in ((168, 154, 96), (140, 136, 80), (120, 124, 72))]
STONES = [Decal(stone, colour) for colour in ((150, 146, 134), (128, 126, 120), (140, 130, 114))]


def _forest(patch: TerrainPatch, trees: list[Decal], size: float) -> None:
    patch.bed((72, 92, 56), (104, 100, 64), 0.9)
    patch.add_decals(patch.scatter(7, 1.5, 3), *STRAW[1:])
    patch.add_decals(patch.clumps(patch.rim(4.5, 2.2, 5), 0.6), *BUSHES)
    patch.rise(6)
    patch.add_decals(patch.rim(size * 1.1, size * 0.55, size * 0.95), *trees)
    patch.add_decals(patch.scatter(size * 1.5, size * 0.55, size * 0.8), *trees)
    patch.rise(5)
    patch.add_decals(patch.scatter(size * 1.6, size * 0.9, size * 1.35), *trees)


def woods(patch: TerrainPatch) -> None:
    _forest(patch, _BROADLEAF, 13)


def pines(patch: TerrainPatch) -> None:
    _forest(patch, _CONIFERS, 11)


def dead_wood(patch: TerrainPatch) -> None:
    trees = [Decal(dead_tree, colour) for colour in ((176, 166, 150), (150, 136, 118), (126, 112, 98))]
    patch.bed((52, 46, 42), (78, 68, 58), 0.9)
    patch.add_decals(patch.scatter(6, 1.5, 3), Decal(tuft, (96, 82, 64)), Decal(tuft, (48, 44, 42)))
    patch.rise(4)
    patch.add_decals(patch.rim(13, 7, 11), *trees)
    patch.add_decals(patch.scatter(15, 9, 16), *trees)


def _thicket(patch: TerrainPatch, shrubs: list[Decal]) -> None:
    patch.add_decals(patch.scatter(5, 1.6, 3.2), *STRAW)
    patch.add_decals(patch.scatter(15, 1.2, 3), *STONES)
    patch.rise(1.5)
    patch.add_decals(patch.rim(8, 1.8, 3.4), *shrubs)
    patch.add_decals(patch.scatter(8, 1.8, 3.6), *shrubs)
    patch.add_decals(patch.clumps(patch.scatter(5, 3, 5.5), 0.45), *shrubs)


def scrub(patch: TerrainPatch) -> None:
    patch.bed((112, 102, 72), (134, 122, 84))
    _thicket(patch, [Decal(bush, colour) for colour in ((104, 112, 62), (126, 122, 72), (118, 104, 70), (86, 102, 60))])


def heather(patch: TerrainPatch) -> None:
    patch.bed((108, 100, 80), (124, 114, 88))
    _thicket(patch, [Decal(bush, c) for c in ((122, 104, 112), (112, 96, 102), (130, 114, 114), (104, 110, 78))])


def hedge(patch: TerrainPatch) -> None:
    patch.rise(4)
    patch.sketch.shape(patch.polygon.buffer(-min(1.2, patch.girth / 3)), (40, 60, 38))
    patch.add_decals(patch.rim(5, 3.2, 4.8), *BUSHES)
    patch.add_decals(patch.scatter(4.5, 3, 5.2), *BUSHES)


def long_grass(patch: TerrainPatch) -> None:
    """Cover that slows nobody: pale and open, with a few bushes to crouch behind."""
    patch.bed((150, 146, 88), (176, 162, 100), 0.85)
    patch.add_decals(patch.scatter(3.6, 1.8, 3.2), *STRAW[:2], Decal(tuft, (190, 174, 112)))
    patch.rise(3)
    patch.add_decals(patch.rim(17, 2.6, 4.6), *BUSHES)
    patch.add_decals(patch.scatter(24, 3, 5.5), *BUSHES)
