"""Joining a whole map's polygons, however many there are."""

from game.geometry.areas import merged
from game.model.battlefield import Battlefield

joined, patches_of = merged, Battlefield.areas
