"""A vehicle that is wrecked, or that blows up."""

import math
import random

from game.geometry.shapes.bodies import Body
from game.ui.animation.clips import FLASH, Clip
from game.ui.animation.effects.particles import SMOKE, cloud, fireball, flash, out, puff, sparks
from game.ui.graphics.pixels import Colour
from game.ui.table.canvas import TableCanvas
from game.ui.widgets.theme import BACKGROUND

_FLAME: Colour = (244, 124, 44)


class WreckingClip(Clip):
    """Fire bursts from a hull. It plays after its event, and hides the wreck or the scorch as that appears."""

    def __init__(self, body: Body, exploded: bool) -> None:
        super().__init__(1.6)
        self._body, self._exploded, self.shake = body, exploded, 6.0 if exploded else 1.5

    def draw(self, canvas: TableCanvas, share: float) -> None:
        at, size = self._body.at, self._body.base.length * (1.0 if self._exploded else 0.5)
        if canvas.camera.reduced_motion:
            puff(canvas, at, size, _FLAME, 0.6 * (1 - share))
            return
        chance = random.Random(str(at))
        for index in range(5):
            way, risen = chance.uniform(0, 360), share**0.5
            cloud(
                canvas, out(at, way, 0.7 * size * risen), size * (0.3 + 0.3 * risen), SMOKE, 1 - share**2 - 0.1, index
            )
        for index in range(3):
            beside = out(at, chance.uniform(0, 360), 0.55 * size)
            fireball(canvas, beside, 0.5 * size, (share - 0.08 * (index + 1)) / 0.6, index + 1)
        fireball(canvas, at, size, share / 0.9, 0)
        flash(canvas, at, 40 * (1 - 8 * share))
        sparks(canvas, at, 2.2 * size, 2.5 * share, 18)
        if self._exploded:
            self._draw_debris(canvas, chance, size, share)

    def _draw_debris(self, canvas: TableCanvas, chance: random.Random, size: float, share: float) -> None:
        at = self._body.at
        if share < 0.2:
            canvas.ring(at, size * (0.6 + 7 * share), FLASH, 4 - 15 * share, edged=False)
        for _ in range(12 if share < 0.6 else 0):
            way, far, length = chance.uniform(0, 360), chance.uniform(0.9, 2.0), chance.uniform(2, 5)
            piece = out(at, way, far * size * math.sqrt(share / 0.6))
            canvas.line((piece, out(piece, way + 1500 * share, length)), BACKGROUND, 3)
            flash(canvas, piece, 4 - 6 * share, _FLAME)
