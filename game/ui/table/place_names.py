"""The map's labels in the window. They are lettered for each zoom, so that they stay sharp and legible."""

from functools import partial

from pygame import Rect, Surface

from game.files.maps.loader import Map
from game.geometry.shapes.points import bounds_of
from game.i18n import tr
from game.model.battlefield import Label
from game.ui.art.lettering import LARGEST_LETTERS, LINE_LETTERS, label_picture, written_labels
from game.ui.art.saved_map import AnyMap
from game.ui.art.tiled.text_objects import caption_box
from game.ui.table.camera import Camera
from game.ui.table.canvas import TableCanvas
from game.ui.table.layers import PictureLayer, Pictures


class PlaceNames:
    """Adds the labels to a frame, and says where the table has words on it."""

    def __init__(self, map: AnyMap, camera: Camera) -> None:
        self._map, self._camera, self._labels = map, camera, written_labels(map.field)

    def add_to(self, canvas: TableCanvas) -> None:
        for label in self._labels:
            words = tr(label.words)
            reach = len(words[:LINE_LETTERS]) * LARGEST_LETTERS
            paint = partial(self._pictures, label)
            canvas.add_layer((label, words), partial(PictureLayer, self._camera, bounds_of([label.at]), reach, paint))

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

    def _pictures(self, label: Label, _: object) -> Pictures:
        picture, place = self._placed(label)
        return [(picture, place.left, place.top)]
