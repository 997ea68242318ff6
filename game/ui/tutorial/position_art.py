"""The table of a lesson or a challenge, and its picture in a list."""

import math

from pygame import Surface

from game.cache import cached
from game.files.exercises.position import Position
from game.match.positions import opening
from game.ui.art.battle_snapshot import snapshot
from game.ui.art.saved_map import SavedMap
from game.ui.graphics.surface_cache import SurfaceCache
from game.ui.widgets.painter import Pixel


@cached
def map_of(position: Position) -> SavedMap:
    """The position's map. It is the same object each time, so that its table is painted once."""
    return SavedMap(position.field, None)


@SurfaceCache(pictures=12)
def picture_of(position: Position, size: Pixel) -> Surface:
    """The opening position, cut to fill the size."""
    scale = max(pixels / metres for pixels, metres in zip(size, position.size, strict=True))
    whole = snapshot(map_of(position), opening(position), math.ceil(scale * max(position.size)), with_scale=False)
    picture = Surface(size)
    picture.blit(whole, whole.get_rect(center=picture.get_rect().center))
    return picture
