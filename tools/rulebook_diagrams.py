"""Draws the rulebook's diagrams with the game's own art: python -m tools.rulebook_diagrams"""

import math
import os
from itertools import pairwise
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")

import pygame
from PIL import Image

from game.geometry.paths.courses import Course, pivoted, pose_ahead
from game.model.units import BodyPart
from game.rules.melee.melee_attacks import strikers
from game.ui.art.body_diagram import body_diagram, part_at
from game.ui.art.models.sprites import model_sprite
from game.ui.art.terrain.table_picture import paint_table
from game.ui.graphics.typeface import font_file
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle

IMAGES = Path(__file__).parents[1] / "docs" / "rules" / "images"
SCALE = 1.6
WHITE, GOLD, INK = (245, 245, 235), (255, 214, 90), (24, 28, 30)


def write(picture, text, centre, colour=WHITE):
    words = pygame.Font(font_file(bold=True), 14).render(text, True, colour)
    box = words.get_rect(center=centre)
    pygame.draw.rect(picture, INK, box.inflate(10, 2), border_radius=5)
    picture.blit(words, box)


class Diagram:
    """A small table with models on it, to which lines and labels are added. Every place is in metres."""

    def __init__(self, blue, orange, *pieces, height=200, locks=()):
        size = 400.0, float(height)
        self.battle = Table(blue, orange, *pieces, phase="movement", size=size, locks=locks).opening
        self.picture = paint_table(self.battle.field, SCALE)
        for unit in self.battle.units:
            self.draw(unit)

    def draw(self, unit, alpha=255):
        for model in unit.models:
            body, army = model.body, self.battle.armies[unit.side]
            sprite = model_sprite(model.profile, army, unit.side, body.base, SCALE, body.facing).copy()
            sprite.set_alpha(alpha)
            self.picture.blit(sprite, sprite.get_rect(center=pygame.Vector2(body.at) * SCALE))

    def line(self, *points, colour=WHITE, arrow=False):
        pixels = [pygame.Vector2(point[:2]) * SCALE for point in points]
        for start, end in pairwise(pixels):
            pygame.draw.aaline(self.picture, colour, start, end, 2)
        if arrow:
            back = (pixels[-2] - pixels[-1]).normalize() * 11
            pygame.draw.polygon(
                self.picture, colour, [pixels[-1] + step for step in (back * 0, back.rotate(25), back.rotate(-25))]
            )

    def ring(self, at, radius, colour=GOLD):
        pygame.draw.aacircle(self.picture, colour, pygame.Vector2(at) * SCALE, radius * SCALE, 2)

    def labels(self, *labels):
        for text, *at in labels:
            write(self.picture, text, pygame.Vector2(at) * SCALE)
        return self.picture


def movement_cost():
    diagram = Diagram(
        squad(2, (90, 35), step=(0, 75), weapons=[CARBINE]),
        [],
        terrain("woods", 120, 75, 230, 145),
        height=160,
    )
    diagram.line((98, 35), (180, 35), arrow=True)
    diagram.line((98, 110), (120, 110))
    diagram.line((120, 110), (150, 110), colour=GOLD, arrow=True)
    return diagram.labels(
        ("90 m in the open", 235, 35), ("30 m, then 30 m of wood", 300, 102), ("at double cost: 90 in all", 300, 117)
    )


def cover():
    targets = [squad(3, (300, 30), step=(0, 20)), squad(3, (300, 130), step=(0, 20))]
    diagram = Diagram(squad(3, (50, 80), step=(0, 20), weapons=[CARBINE]), targets, terrain("woods", 170, 20, 240, 90))
    diagram.line((58, 80), (291, 50), colour=GOLD, arrow=True)
    diagram.line((58, 120), (291, 150), arrow=True)
    return diagram.labels(("5+ cover", 345, 50), ("no cover", 345, 150))


def hills():
    pieces = (
        terrain("hill", 15, 30, 105, 170),
        terrain("woods", 170, 15, 230, 115, blocks_sight=True),
        terrain("building", 175, 135, 235, 180),
    )
    targets = [squad(1, at) for at in ((310, 35), (255, 95), (310, 180))]
    diagram = Diagram(squad(1, (60, 100), weapons=[CARBINE]), targets, *pieces)
    diagram.line((68, 98), (301, 37), colour=GOLD, arrow=True)
    diagram.line((68, 100), (228, 96))
    diagram.line((68, 103), (175, 137))
    return diagram.labels(
        ("Level 1", 60, 130), ("Seen", 340, 35), ("Hidden: within 45 m", 315, 95), ("Hidden by the house", 320, 160)
    )


def arcs():
    diagram = Diagram(regiment(21, (200, 85), files=7, facing=0), [], height=215)
    for corner, way in zip(diagram.battle.units[0].block.outline.corners, (315, 45, 135, 225), strict=True):
        diagram.line(corner, pose_ahead((*corner, way), 130))
    return diagram.labels(
        ("Front: it shoots and charges here", 200, 40), ("Flank", 80, 107), ("Flank", 320, 107), ("Rear", 200, 175)
    )


def wheeling():
    diagram = Diagram(regiment(10, (190, 140), facing=0), [])
    unit = diagram.battle.units[0]
    course = Course([unit.block.pose, pivoted(unit.block.pose, 37.5, 70)])
    diagram.draw(unit.formed(unit.block.posed(course.poses[-1])), alpha=130)
    diagram.line(
        *max(course.tracks(unit.block.offsets), key=lambda path: math.dist(path[0], path[-1])), colour=GOLD, arrow=True
    )
    diagram.ring((227.5, 140), 3)
    return diagram.labels(("This corner stays put", 295, 145), ("Pay for the longest path", 90, 95))


def who_strikes():
    blue = squad(2, (170, 75)) + squad(2, (150, 105), step=(55, 0)) + squad(1, (178, 148))
    diagram = Diagram(blue, squad(3, (170, 60)), height=170, locks=[(0, 1)])
    unit = diagram.battle.units[0]
    for id in strikers(diagram.battle, unit).choices:
        diagram.ring(unit.model(id).at, 10)
    return diagram.labels(
        ("In contact: they strike", 95, 75), ("Within 30 m of them: these too", 300, 105), ("Too far back", 230, 148)
    )


def steadfast():
    halberdiers = [regiment(30, (x, 70), facing=0, art="halberdier") for x in (95, 285)]
    diagram = Diagram(halberdiers, [regiment(7, (95, 70)), regiment(7, (322.5, 115), facing=270)])
    return diagram.labels(
        ("6 ranks against 1", 95, 20),
        ("Steadfast: it tests on Ld 7", 95, 180),
        ("A counting rank in the flank", 295, 45),
        ("Disrupted: the margin counts", 295, 180),
    )


def armour():
    diagram = Diagram(vehicle((200, 100), "tank", facing=90), [])
    for x, y in diagram.battle.units[0].models[0].body.corners:
        diagram.line((x, y), (200 + (x - 200) * 6, 100 + (y - 100) * 6))
    return diagram.labels(
        ("Front armour", 320, 100), ("Side armour", 200, 35), ("Side armour", 200, 165), ("Rear armour", 80, 100)
    )


def tank_shock():
    orange = [squad(4, (150, 62), step=(6, 19)), vehicle((278, 85), facing=0)]
    diagram = Diagram(vehicle((50, 85), "tank", facing=90), orange, height=170)
    for y in (67, 103):
        diagram.line((80, y), (260, y))
    diagram.line((85, 85), (258, 85), colour=GOLD, arrow=True)
    return diagram.labels(("In its path: a morale test", 150, 35), ("It rams this, and stops", 290, 135))


def hit_locations():
    picture, size = pygame.Surface((640, 260)), 230
    picture.fill((58, 66, 62))
    figure = body_diagram(size, dict.fromkeys(BodyPart, (205, 196, 170)))
    box = picture.blit(figure, figure.get_rect(center=(320, 130)))
    grid = [(x, y) for x in range(0, box.width, 3) for y in range(0, box.height, 3)]
    for die, part in enumerate(BodyPart, 1):
        points = [pygame.Vector2(point) for point in grid if part_at(size, point) == part]
        at = sum(points, pygame.Vector2()) / len(points) + box.topleft
        beside = (170 if at.x < 312 else 470, at.y - 22 * (part is BodyPart.BODY))
        pygame.draw.aaline(picture, GOLD, at, beside, 2)
        write(picture, f"{die}: {part.replace('-', ' ')}", beside)
    return picture


DIAGRAMS = movement_cost, cover, hills, arcs, wheeling, who_strikes, steadfast, armour, tank_shock, hit_locations


def save(picture, path):
    """Saves the picture in 256 colours, which makes the file a third of the size."""
    image = Image.frombytes("RGB", picture.size, pygame.image.tobytes(picture, "RGB"))
    image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=8).save(path, optimize=True)


if __name__ == "__main__":
    pygame.font.init()
    pygame.display.set_mode((1, 1))
    for diagram in DIAGRAMS:
        save(diagram(), IMAGES / f"{diagram.__name__.replace('_', '-')}.png")
