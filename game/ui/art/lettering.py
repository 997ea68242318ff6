"""The names of places, lettered as on a map."""

import textwrap
import unicodedata
from collections.abc import Iterator

import numpy as np
import pygame
from pygame import Rect, Surface

from game.model.battlefield import Battlefield, Label, Landscape
from game.text.scenario_words import label_text
from game.ui.graphics.pixels import Colour, alpha_of, blurred, surface_of, transparent_surface
from game.ui.graphics.surface_cache import interface_cache
from game.ui.graphics.typeface import Typeface

MOST_LABELS = 200
_CHALK, _INK = (246, 240, 220), (34, 36, 40)
# Letters are so many metres high, but stay between these sizes in layout units.
_METRES, _SMALLEST, LARGEST_LETTERS = 13.0, 12, 20
LINE_LETTERS, _MOST_LINES = 28, 3
_HAIR_SPACE = "\u200a"
# Letters from here on may be joined or carry marks, so they cannot be spaced out.
_PAST_LATIN = "\u0250"


def written_labels(field: Battlefield) -> list[Label]:
    """The labels that the game letters. The others are text objects, which are part of the map's art."""
    return [label for label in field.labels if label.paint][:MOST_LABELS]


def label_picture(label: Label, landscape: Landscape, zoom: float, unit: float) -> Surface:
    """A label at `zoom` pixels to the metre, where a layout unit is `unit` pixels."""
    pixels = round(min(max(_METRES * zoom, _SMALLEST * unit), LARGEST_LETTERS * unit))
    return _lettered(label_text(label), label.rotation, _INK if landscape is Landscape.SNOW else _CHALK, pixels)


def draw_labels(picture: Surface, field: Battlefield, unit: float) -> None:
    """Writes the labels on a picture of the whole table."""
    picture.blits(list(placed_labels(picture.size, field, unit)))


def placed_labels(size: tuple[int, int], field: Battlefield, unit: float) -> Iterator[tuple[Surface, Rect]]:
    """Each label, and where it goes on a picture of the whole table that has this size."""
    zoom = size[0] / field.size[0]
    for label in written_labels(field):
        words = label_picture(label, field.landscape, zoom, unit)
        place = words.get_rect(center=(round(label.at[0] * zoom), round(label.at[1] * zoom)))
        yield words, place.clamp((0, 0), size)


def with_halo(words: Surface, colour: Colour, reach: float) -> Surface:
    """Words of this colour on a soft glow, pale or dark, that sets them off from any ground."""
    glow, opacity = (_INK, 0.7) if pygame.Color(colour).grayscale().r > 110 else (_CHALK, 0.88)
    picture = surface_of(glow, np.minimum(4 * opacity * blurred(alpha_of(words), reach), opacity))
    picture.blit(words)
    return picture


@interface_cache
def _lettered(words: str, rotation: float, colour: Colour, pixels: int) -> Surface:
    pygame.font.init()
    # Turning blurs small letters, so they are turned at twice the size.
    finer = 2 if rotation else 1
    face, margin = Typeface(pixels * finer, bold=True, italic=True), pixels * finer // 3
    lines = textwrap.wrap(unicodedata.normalize("NFC", words), LINE_LETTERS, max_lines=_MOST_LINES, placeholder="…")
    rows = [face.render(_HAIR_SPACE.join(line) if max(line) < _PAST_LATIN else line, colour) for line in lines]
    leading = round(1.25 * pixels * finer)
    picture = transparent_surface(
        (max((row.width for row in rows), default=0) + 2 * margin, leading * len(rows) + 2 * margin)
    )
    picture.fill((*colour, 0))
    for index, row in enumerate(rows):
        picture.blit(row, row.get_rect(center=(picture.width / 2, margin + (index + 0.5) * leading)))
    if rotation:
        turned = pygame.transform.rotozoom(picture, -rotation, 1)
        picture = pygame.transform.smoothscale_by(turned, 1 / finer)
    return with_halo(picture, colour, pixels / 10)
