"""Stretching, turning and blending pixel for pixel as Tiled does. pygame's own ways are faster, but differ."""

import numpy as np
import pygame

from game.files.maps.tiled.matrices import rotation_matrix, scale_matrix, transform_points, translation_matrix
from game.files.maps.tiled.scenery import Rect
from game.files.maps.tiled.shapes import rectangle
from game.geometry.shapes.points import Point

_ROWS_AT_ONCE = 128


def blit_exactly(target: pygame.Surface, source: pygame.Surface, box: Rect, at: Point, rotation: float) -> None:
    """Each pixel whose centre is in the box takes the blend of the four nearest pixels of the source.

    Both surfaces have their colours multiplied by their alpha.
    """
    (width, height), size = source.size, np.array(source.size)
    matrix = (
        translation_matrix(*at)
        @ rotation_matrix(rotation)
        @ translation_matrix(*box[:2])
        @ scale_matrix(box[2] / width, box[3] / height)
    )
    corners = transform_points(matrix, rectangle(source.size).points).clip(0, target.size)
    (left, top), (right, bottom) = np.floor(corners.min(axis=0)).astype(int), np.ceil(corners.max(axis=0)).astype(int)
    if left == right:
        return
    pixels = np.frombuffer(pygame.image.tobytes(source, "RGBA"), np.uint8).reshape(height, width, 4).astype(np.float32)
    for first in range(top, bottom, _ROWS_AT_ONCE):
        centres = np.stack(np.meshgrid(np.arange(left, right), np.arange(first, min(first + _ROWS_AT_ONCE, bottom))), 2)
        # A centre exactly on an edge belongs to the box if the edge is its right or its bottom.
        points = transform_points(np.linalg.inv(matrix).astype(np.float64), centres + 0.5 - 1e-6)
        inside = ((points >= 0) & (points < size)).all(axis=2)
        near = (points[inside] - 0.5).clip(0, size - 1)
        (x, y), (across, down) = near.astype(int).T, (near % 1).T[..., None]
        beside, below = np.minimum(x + 1, width - 1), np.minimum(y + 1, height - 1)
        upper, lower = (pixels[row, x] * (1 - across) + pixels[row, beside] * across for row in (y, below))
        band = np.zeros((*inside.shape, 4), np.uint8)
        band[inside] = (upper * (1 - down) + lower * down).round()
        drawn = pygame.image.frombytes(band.tobytes(), (band.shape[1], band.shape[0]), "RGBA").convert(target)
        target.blit(drawn, (left, first), special_flags=pygame.BLEND_PREMULTIPLIED)


def divide_by_alpha(surface: pygame.Surface) -> None:
    colours, alpha = pygame.surfarray.pixels3d(surface), pygame.surfarray.pixels_alpha(surface)
    partial = (alpha > 0) & (alpha < 255)
    colours[partial] = (colours[partial] * (np.float32(255) / alpha[partial, None])).round().clip(0, 255)
