"""Still pictures of a battle."""

import pygame
from pygame import Surface

from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import Point
from game.model.battle import Battle
from game.rules.missions.carrying import objective_positions
from game.rules.missions.mission import claims, mission_of
from game.ui.art.lettering import draw_labels
from game.ui.art.map_preview import scale_bar
from game.ui.art.markers import marker_for
from game.ui.art.models.sprites import model_sprite, wreck_sprite
from game.ui.art.palettes import OUTLINE, SIDE_COLOURS
from game.ui.art.saved_map import AnyMap, scenery_of
from game.ui.art.terrain.table_picture import paint_table
from game.ui.graphics.pixels import Colour

THUMBNAIL = (360, 240)
_BURNT = (74, 66, 60)


def snapshot(map: AnyMap, battle: Battle, long_side: int, with_scale: bool = True) -> Surface:
    """Paints the table with its objectives, wrecks and models."""
    scale, unit = long_side / max(battle.field.size), long_side / 1080
    picture = paint_table(battle.field, scale, scenery_of(map, scale))
    if with_scale:
        draw_labels(picture, battle.field, unit)

    def stamp(sprite: Surface, at: Point) -> None:
        picture.blit(sprite, sprite.get_rect(center=(round(at[0] * scale), round(at[1] * scale))))

    mission = mission_of(battle.field)
    for objective, at, counts in zip(mission.objectives, objective_positions(battle), claims(battle), strict=True):
        stamp(marker_for(objective, mission.holder(counts), round(26 * unit)), at)
    for id, body in battle.wrecks:
        was = battle.units[id]
        stamp(wreck_sprite(was.entry.models[0], battle.armies[was.side], body.base, scale, body.facing), body.at)
    for each in battle.standing():
        for model in each.models:
            army, body = battle.armies[each.side], model.body
            stamp(model_sprite(model.profile, army, each.side, body.base, scale, body.facing), body.at)
    if with_scale:
        scale_bar(picture, scale, unit)
    return picture


def thumbnail(table: Surface, battle: Battle) -> Surface:
    """Marks the battle on a small picture of the table.

    A figure would be a smudge, so each model is a coloured base.
    """
    picture = table.copy()
    scale = picture.width / battle.field.size[0]

    def mark(body: Body, colour: Colour) -> None:
        if body.base.round:
            centre, radius = (body.at[0] * scale, body.at[1] * scale), max(body.base.radius * scale, 1.5)
            pygame.draw.aacircle(picture, OUTLINE, centre, radius + 1)
            pygame.draw.aacircle(picture, colour, centre, radius)
        else:
            corners = [(x * scale, y * scale) for x, y in body.corners]
            pygame.draw.polygon(picture, colour, corners)
            pygame.draw.aalines(picture, OUTLINE, True, corners)

    for _, body in battle.wrecks:
        mark(body, _BURNT)
    for unit in battle.standing():
        for model in unit.models:
            mark(model.body, SIDE_COLOURS[unit.side])
    return picture
