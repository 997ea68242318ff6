"""Marks the buildings that squads can hold: a held one in its side's colour, and an empty one with a sign."""

from functools import partial

from game.geometry.shapes.points import Point, bounds_of
from game.model.battle import Battle
from game.ui.art.icons import icon
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.table.camera import Camera
from game.ui.table.canvas import TableCanvas
from game.ui.table.layers import PictureLayer, Pictures, TableLayer, centred
from game.ui.widgets.painter import rounded_rect
from game.ui.widgets.theme import BACKGROUND, BORDER, TEXT

_SIGN = 20  # Layout units across.


def add_buildings(canvas: TableCanvas, battle: Battle) -> None:
    for index in battle.field.holdable:
        piece = battle.field.terrain[index]
        area = piece.area
        if garrison := battle.garrison(len(battle.units) + index):
            # The roof is dimmed, so that the models under it stand out.
            canvas.tint([area], BACKGROUND, 130, 5)
            canvas.tint([area], SIDE_COLOURS[garrison.side], 50, 3)
        elif not piece.paint:
            # A roof that the game paints has its own sign.
            canvas.add_layer(("empty building", area.middle), partial(_sign, canvas.camera, area.middle))


def _sign(camera: Camera, at: Point) -> TableLayer:
    def paint(_: object) -> Pictures:
        size = round(_SIGN * camera.scale)
        plate = rounded_rect((size, size), BACKGROUND, BORDER, size // 4, 1)
        return [centred(picture, at, camera.zoom) for picture in (plate, icon("garrison", round(0.7 * size), TEXT))]

    return PictureLayer(camera, bounds_of([at]), _SIGN, paint)
