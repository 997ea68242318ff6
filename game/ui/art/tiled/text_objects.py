"""A map's text objects, in the game's own typeface."""

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.files.maps.tiled.scenery import Scenery, StyledText, TextObject
from game.geometry.shapes.points import bounds_of
from game.ui.art.lettering import with_halo
from game.ui.graphics.typeface import Typeface

# Larger type, or a larger box, is drawn smaller and then stretched.
_LARGEST_TYPE, _LONGEST_SIDE = 256, 2048
_LEADING = 1.2
_FAR = 1e6
_SHRINKINGS = 1, 0.9, 0.8, 0.7


def draw_captions(table: Surface, scenery: Scenery) -> None:
    """Draws the map's text objects on a picture of the whole table."""
    for caption in scenery.captions:
        _draw(table, caption, table.width / scenery.size[0])


def caption_box(caption: TextObject, scale: float) -> Rect:
    """The upright rectangle round a text object, in a picture with `scale` pixels to each of the map's."""
    width, height = caption.size
    corners = [Vector2(x, y).rotate(caption.rotation) + caption.at for x in (0, width) for y in (0, height)]
    left, top, right, bottom = np.clip(
        np.multiply(bounds_of([(x, y) for x, y in corners]), scale), -_FAR, _FAR
    ).tolist()
    return Rect(left, top, right - left, bottom - top)


def _draw(surface: Surface, caption: TextObject, scale: float) -> None:
    size = Vector2(caption.size) * scale
    middle = Vector2(caption.at) * scale + (size / 2).rotate(caption.rotation)
    reach = size.length() / 2
    if not (-reach < middle.x < surface.width + reach and -reach < middle.y < surface.height + reach):
        return
    # A box far larger than any table's picture would fill the memory.
    if max(size) > 4 * _LONGEST_SIDE:
        return
    zoom = max(1, caption.text.pixels * scale / _LARGEST_TYPE, max(size) / _LONGEST_SIDE)
    if min(size) < zoom:
        return
    picture = _lettered(caption, scale / zoom)
    if zoom > 1 or caption.rotation:
        picture = pygame.transform.rotozoom(picture, -caption.rotation, zoom)
    surface.blit(picture, picture.get_rect(center=(round(middle.x), round(middle.y))))


def _fit_text(text: StyledText, pixels: float, box: Rect) -> tuple[Typeface, list[str], float]:
    """The type, the lines and their leading. The author's font may have been narrower, so ours shrinks to fit."""
    for share in _SHRINKINGS:
        face, lines = Typeface(max(round(pixels * share), 1), text.bold), text.words.splitlines()
        if text.wrap:
            lines = [line for paragraph in lines for line in face.wrap(paragraph.split(), box.width)]
        leading = _LEADING * pixels * share
        if leading * (len(lines) - 0.25) <= box.height and all(face.size(line)[0] <= box.width for line in lines):
            break
    return face, lines, leading


def _lettered(caption: TextObject, scale: float) -> Surface:
    """A picture of the text in its box. Whatever still does not fit is cut off."""
    text, box = caption.text, Rect((0, 0), Vector2(caption.size) * scale)
    pygame.font.init()
    face, lines, leading = _fit_text(text, text.pixels * scale, box)
    picture, top = Surface(box.size, pygame.SRCALPHA), text.align[1] * (box.height - leading * len(lines))
    for row, line in enumerate(lines):
        if -leading < (y := top + (row + 0.5) * leading) < box.height + leading:
            words = face.render(line, text.colour[:3])
            picture.blit(words, (text.align[0] * (box.width - words.width), y - words.height / 2))
    picture = with_halo(picture, text.colour[:3], text.pixels * scale / 14)
    for tint in (caption.tint, (255, 255, 255, text.colour[3])):
        picture.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    return picture
