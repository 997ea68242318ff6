"""The map's labels in the window. They are lettered for each zoom, so that they stay sharp and legible."""

from functools import partial

import pygame
from pygame import Rect, Surface

from game.files.maps.loader import Map
from game.geometry.shapes.points import bounds_of
from game.model.battle import Battle
from game.model.battlefield import Label
from game.text.scenario_words import label_text
from game.ui.art.lettering import LARGEST_LETTERS, LINE_LETTERS, label_picture, written_labels
from game.ui.art.saved_map import AnyMap
from game.ui.art.tiled.text_objects import caption_box
from game.ui.table.camera import Camera
from game.ui.table.canvas import TableCanvas
from game.ui.table.layers import PictureLayer, Pictures

_FAINT = 80


class PlaceNames:
    """Adds the labels to a frame, and says where the table has words on it."""

    def __init__(self, map: AnyMap, camera: Camera) -> None:
        self._map, self._camera, self._labels = map, camera, written_labels(map.field)
        self._covered: set[Label] = set()
        self._state: object = None

    def add_to(self, canvas: TableCanvas, battle: Battle) -> None:
        """Adds the labels. One that a unit stands on is faint, so that the models are easy to make out."""
        if (state := (battle.units, self._camera.zoom)) != self._state:
            self._state, self._covered = state, {label for label in self._labels if self._is_covered(label, battle)}
        for label in self._labels:
            words, faint = label_text(label), label in self._covered
            reach = len(words[:LINE_LETTERS]) * LARGEST_LETTERS
            paint = partial(self._pictures, label, faint)
            canvas.add_layer(
                (label, words, faint), partial(PictureLayer, self._camera, bounds_of([label.at]), reach, paint)
            )

    def places(self) -> list[Rect]:
        """The room that the labels and the text objects take, in pixels from the table's corner."""
        places = [self._placed(label)[1] for label in self._labels]
        if isinstance(self._map, Map):
            scale = self._camera.table.width / self._map.scenery.size[0]
            places += [caption_box(caption, scale) for caption in self._map.scenery.captions]
        return places

    def _placed(self, label: Label) -> tuple[Surface, Rect]:
        zoom = self._camera.zoom
        picture = label_picture(label, self._map.field.landscape, zoom, self._camera.scale)
        place = picture.get_rect(center=(round(label.at[0] * zoom), round(label.at[1] * zoom)))
        return picture, place.clamp(Rect((0, 0), self._camera.table.size))

    def _is_covered(self, label: Label, battle: Battle) -> bool:
        zoom, halo = self._camera.zoom, round(10 * self._camera.scale)
        place = self._placed(label)[1].inflate(-halo, -halo)
        return any(battle.about((place.left / zoom, place.top / zoom, place.right / zoom, place.bottom / zoom)))

    def _pictures(self, label: Label, faint: bool, _: object) -> Pictures:
        picture, place = self._placed(label)
        if faint:
            picture = picture.copy()
            picture.fill((255, 255, 255, _FAINT), special_flags=pygame.BLEND_RGBA_MULT)
        return [(picture, place.left, place.top)]
