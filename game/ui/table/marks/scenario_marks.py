"""What a scenario puts on the table: its objectives, and the areas that the players are meant to know of."""

from functools import lru_cache, partial

import shapely

from game.geometry.shapes.areas import Area, buffered
from game.geometry.shapes.points import Point, bounds_of
from game.model.battle import Battle
from game.model.scenario import Objective
from game.rules.missions.carrying import bearer_of, objective_positions
from game.rules.missions.conditions import live_triggers
from game.rules.missions.mission import claims, mission_of
from game.text.descriptions.terrain import worth_text
from game.text.descriptions.units import side_name
from game.ui.art.marked_areas import marked_areas
from game.ui.art.markers import marker_for
from game.ui.art.palettes import SIDE_COLOURS
from game.ui.graphics.pixels import Colour
from game.ui.table.camera import Camera
from game.ui.table.canvas import TableCanvas
from game.ui.table.layers import PictureLayer, Pictures, centred
from game.ui.widgets.theme import ACCENT, SMALL

# An objective's marker is so many metres across, but never fewer than so many layout units.
MARKER, LEAST_MARKER = 18, 26
# The most letters in a caption, and how far it may then reach from its place, in layout units.
_LETTERS, _CAPTION_REACH = 40, 260


def marker_pixels(camera: Camera) -> int:
    return round(max(LEAST_MARKER * camera.scale, MARKER * camera.zoom))


def add_objectives(canvas: TableCanvas, battle: Battle) -> None:
    """Adds each objective's ring and marker, and its worth if that is unusual. A bearer draws what it carries."""
    mission = mission_of(battle.field)
    for index, (objective, at) in enumerate(zip(mission.objectives, objective_positions(battle), strict=True)):
        if objective.carried and bearer_of(battle, index):
            continue
        holder = mission.holder(claims(battle)[index])
        canvas.tint([ring_round(at, objective.radius)], _colour(holder), 26 if holder is None else 56, 1.25)
        caption = _worth(battle, objective)
        paint = partial(_objective_pictures, canvas, objective, at, holder, caption)
        fringe = _CAPTION_REACH if caption else LEAST_MARKER
        layer = partial(PictureLayer, canvas.camera, bounds_of([at], MARKER), fringe, paint)
        canvas.add_layer(("objective", objective, holder, at), layer)


def add_trigger_areas(canvas: TableCanvas, battle: Battle) -> None:
    """Adds the areas of the live triggers that are exits, win the battle or have a goal. Any other is a surprise."""
    for areas, title, side in marked_areas(battle.field.scenario.triggers[i] for i in sorted(live_triggers(battle))):
        for area in areas:
            canvas.tint([area], _colour(side), 30, 1.5)
            if title:
                paint = partial(_caption_pictures, canvas, title, _colour(side), area.middle)
                layer = partial(PictureLayer, canvas.camera, bounds_of([area.middle]), _CAPTION_REACH, paint)
                canvas.add_layer(("trigger", title, side, area), layer)


def triggers_at(battle: Battle, point: Point) -> list[int]:
    """The live triggers whose marked areas hold the point."""
    live = ((index, battle.field.scenario.triggers[index]) for index in sorted(live_triggers(battle)))
    return [index for index, trigger in live if trigger.marked and shapely.intersects_xy(trigger.shape, *point)]


def _colour(side: int | None) -> Colour:
    return ACCENT if side is None else SIDE_COLOURS[side]


@lru_cache(maxsize=256)
def ring_round(at: Point, radius: float) -> Area:
    return Area.of(buffered(shapely.Point(at), radius, 16))


def _worth(battle: Battle, objective: Objective) -> str:
    if objective.points == 1 and objective.side is None:
        return ""
    return worth_text(objective, (side_name(battle, 0), side_name(battle, 1)))


def _objective_pictures(
    canvas: TableCanvas, objective: Objective, at: Point, holder: int | None, caption: str, _: object
) -> Pictures:
    pixels, zoom = marker_pixels(canvas.camera), canvas.camera.zoom
    pictures = [centred(marker_for(objective, holder, pixels), at, zoom)]
    if caption:
        below = at[0], at[1] + (pixels / 2 + 12 * canvas.camera.scale) / zoom
        pictures += _caption_pictures(canvas, caption, _colour(objective.side), below, None)
    return pictures


def _caption_pictures(canvas: TableCanvas, text: str, colour: Colour, at: Point, _: object) -> Pictures:
    text = text if len(text) <= _LETTERS else text[: _LETTERS - 1] + "…"
    return [centred(canvas.pill(text, colour, SMALL), at, canvas.camera.zoom)]
