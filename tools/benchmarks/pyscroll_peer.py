"""Draws the table with pytmx and pyscroll, given the picture, the sprites and the overlay that the game shows."""

import pygame
import pyscroll
import pytmx
from pygame import Rect, Surface

from game.ui.art.models.sprites import model_sprite
from game.ui.table.ground.ground_tiles import fine_picture
from game.ui.table.marks.scenario_marks import ring_round
from tests.support.sample_files import tile_layer, tileset, tmx, write

TILE = 32


class Scene:
    """The table at the camera's present zoom. It is cut into one opaque layer of tiles, which suits pyscroll best."""

    def __init__(self, game, folder):
        table, battle, self.zoom = game.table, game.match.queue.battle, game.table.camera.zoom
        picture = pygame.transform.smoothscale(fine_picture(game.match.setup.map).result(), table.camera.table.size)
        pygame.image.save(picture, folder / "table.bmp")
        columns, rows = picture.width // TILE, picture.height // TILE
        cells = {"tilewidth": TILE, "tileheight": TILE}
        used = tileset(image="table.bmp", tilecount=columns * rows, columns=columns, **cells)
        used = used.replace("<image", f'<image width="{picture.width}" height="{picture.height}"')
        layer = tile_layer([range(1 + row * columns, 1 + (row + 1) * columns) for row in range(rows)])
        self.map = pytmx.load_pygame(write(folder / "peer.tmx", tmx(used, layer, width=columns, height=rows, **cells)))
        rings = [ring_round(each.at, each.radius) for each in battle.field.scenario.objectives]
        self.sprites = [self._overlay(area) for area in (*rings, *game.tool.editor.reach())]
        for unit in battle.standing():
            for model in unit.models:
                base, army = model.body.base, battle.armies[unit.side]
                image = model_sprite(model.profile, army, unit.side, base, self.zoom, model.body.facing)
                self.sprites.append((image, image.get_rect(center=pygame.Vector2(model.at) * self.zoom)))

    def _overlay(self, area):
        """Paints an area once, on a surface no larger than its bounds."""
        left, top, right, bottom = (edge * self.zoom for edge in area.polygon.bounds)
        place = Rect(left, top, right - left + 2, bottom - top + 2)
        image = Surface(place.size, pygame.SRCALPHA)
        corners = [(x * self.zoom - left, y * self.zoom - top) for x, y in area.outline]
        pygame.draw.polygon(image, (255, 255, 255, 40), corners)
        pygame.draw.lines(image, "white", True, corners, 2)
        return image, place


def pyscroll_renderer(scene, camera, surface):
    """Returns a function that draws the camera's view with pyscroll."""
    renderer = pyscroll.BufferedRenderer(pyscroll.TiledMapData(scene.map), camera.view.size)
    group, view = pyscroll.PyscrollGroup(renderer, default_layer=1), surface.subsurface(camera.view)
    for image, place in scene.sprites:
        sprite = pygame.sprite.Sprite()
        sprite.image, sprite.rect = image, place
        group.add(sprite)

    def draw():
        group.center(pygame.Vector2(camera.point(camera.view.center)) * scene.zoom)
        group.draw(view)

    return draw
