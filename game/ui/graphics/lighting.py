"""Lights flat drawings so that they look solid. Each is turned first and lit after, so that the light stays put."""

from typing import NamedTuple

import numpy as np
import pygame

from game.ui.graphics.pixels import (
    SHADOW,
    SHADOW_DIRECTION,
    alpha_of,
    blurred,
    ramp,
    relief,
    surface_of,
    transparent_surface,
)
from game.ui.graphics.vector_shapes import rasterise

# A drawing is lit at these facings only. Those between turn the nearest, which moves the lamp too little to see.
_LIT_STEP = 45


class Bevel(NamedTuple):
    """How far a drawing's edges are rounded, how high they rise and how soft its shadow is, in its own units."""

    bevel: float
    height: float
    softness: float
    cells: int = 96


class LitSprite(NamedTuple):
    """A lit picture and its shadow, which is coarser and lies straight under it."""

    body: pygame.Surface
    shadow: pygame.Surface

    def turned(self, degrees: int) -> "LitSprite":
        return LitSprite(turned(self.body, degrees), turned(self.shadow, degrees))

    def draw(self, picture: pygame.Surface, centre: tuple[float, float], pixels: int, lift: float) -> None:
        """Draws the shadow and then the body, so many pixels across. The shadow falls `lift` pixels away."""
        size, left, top = (pixels, pixels), centre[0] - pixels / 2, centre[1] - pixels / 2
        fallen = round(left + lift * SHADOW_DIRECTION[0]), round(top + lift * SHADOW_DIRECTION[1])
        picture.blit(pygame.transform.smoothscale(self.shadow, size), fallen)
        body = self.body if self.body.size == size else pygame.transform.smoothscale(self.body, size)
        picture.blit(body, (round(left), round(top)))


def nearest_lit(turn: int) -> tuple[int, int]:
    """The facing at which to light a drawing that is turned so far, and how far to turn it afterward."""
    nearest = round(turn / _LIT_STEP) * _LIT_STEP
    return nearest % 360, turn - nearest


def turned(picture: pygame.Surface, degrees: int) -> pygame.Surface:
    """Turns a picture clockwise about its centre, without making it larger."""
    if not degrees:
        return picture
    larger = pygame.transform.rotozoom(picture, -degrees, 1)
    return larger.subsurface(picture.get_rect(center=larger.get_rect().center).clip(larger.get_rect()))


def lit_sprite(svg: str, turn: float, pixels: int, reach: float, bevel: Bevel) -> LitSprite:
    """Draws SVG and lights it. `reach` is from the centre to the edge of the picture, in the drawing's units."""
    placing = f"translate({pixels / 2} {pixels / 2}) scale({pixels / 2 / reach:.5f}) rotate({turn})"
    flat = transparent_surface((pixels, pixels))
    flat.blit(rasterise(f'<g transform="{placing}">{svg}</g>', flat.size))

    cells = min(pixels, max(bevel.cells, pixels // 3))
    detail = cells / 2 / reach
    small = pygame.transform.smoothscale(flat, (cells, cells))
    cover = alpha_of(small)
    red, green, blue = pygame.surfarray.pixels3d(small).T
    between_inks = cover * ramp(np.maximum(np.maximum(red, green), blue).astype(np.float32), 30, 110)
    brightness = 1.08 * relief(blurred(between_inks, bevel.bevel * detail) * 1.2 * bevel.height * detail)
    for amount, blend in ((255 * brightness, pygame.BLEND_RGB_MULT), (130 * brightness - 130, pygame.BLEND_RGB_ADD)):
        greys = np.clip(amount, 0, 255).astype(np.uint32) * 0x01010101
        light = pygame.image.frombytes(greys.tobytes(), (cells, cells), "BGRA")
        flat.blit(pygame.transform.smoothscale(light, flat.size), special_flags=blend)
    return LitSprite(flat, surface_of(SHADOW, 0.55 * blurred(cover, bevel.softness * detail)))


def with_shadow(svg: str, turn: float, pixels: int, reach: float, height: float) -> pygame.Surface:
    """A lit picture of a figure or a base, with its shadow drawn in."""
    picture = transparent_surface((pixels, pixels))
    lit = lit_sprite(svg, turn, pixels, reach, Bevel(2.5, height, 3))
    lit.draw(picture, (pixels / 2, pixels / 2), pixels, height * pixels / 2 / reach)
    return picture
