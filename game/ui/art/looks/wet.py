"""Water that can be waded, water that cannot, marsh, mud and snow."""

import numpy as np

from game.ui.art.looks.plants import STONES
from game.ui.art.patch import Patch
from game.ui.art.pixels import Colour, Values, lit, mix, ramp, relief
from game.ui.art.stamps import Stamp, bush, tuft

REEDS = Stamp(tuft, (116, 134, 74)), Stamp(tuft, (146, 146, 84)), Stamp(tuft, (92, 116, 68))


def _ripples(patch: Patch, colour: Colour, spacing: float) -> None:
    waves = [
        [(x + r * along, y + 0.45 * (-1) ** step) for step, along in enumerate((-1, -0.4, 0.3, 1))]
        for x, y, r in patch.scatter(spacing, 2.5, 5.5).tolist()
    ]
    patch.sketch.stroke(waves, colour, 0.5, 0.3)


def _glints(patch: Patch) -> Values:
    crests = ramp(np.abs(patch.grid.noise(7, seed=2, stretch=2.2)), 0.4, 0)
    brightness: Values = 1 + 0.1 * crests + 0.025 * patch.grid.noise(30)
    return brightness


def shallows(patch: Patch) -> None:
    edge = patch.depth(4)
    colour = mix((98, 126, 116), (66, 108, 116), ramp(patch.depth(13) + 0.1 * patch.grid.noise(16), 0.15, 0.95))
    colour = mix((78, 90, 72), colour, ramp(edge, 0.1, 0.7))
    patch.wash(colour * _glints(patch), ramp(edge, -0.1, 0.5), rough=False)
    _ripples(patch, (206, 226, 222), 15)
    patch.stamp(patch.scatter(27, 1, 2.4), *STONES)
    reeds = patch.rim(2.6, 1.8, 3.4)
    patch.stamp(reeds[np.sin(reeds[:, 0] / 11) + np.sin(reeds[:, 1] / 7 + reeds[:, 0] / 29) > 0.3], *REEDS)


def deep_water(patch: Patch) -> None:
    edge = patch.depth(3)
    colour = mix((52, 92, 108), (22, 46, 72), ramp(patch.depth(20) + 0.06 * patch.grid.noise(18), 0, 0.9))
    patch.wash(colour * _glints(patch), ramp(edge, -0.3, 0.4), rough=False)
    _ripples(patch, (150, 190, 208), 16)
    patch.rise(1.5)
    patch.stamp(patch.rim(4.4, 1.5, 3.2), *STONES)


def marsh(patch: Patch) -> None:
    patch.bed((78, 92, 60), (104, 104, 66))
    wet = patch.grid.clouds(24, seed=5) + 2.2 * patch.depth(9) - 1.9
    patch.wash(mix((58, 68, 52), (78, 112, 114), ramp(wet, 0, 0.5)), ramp(wet, -0.25, 0.1), rough=False)
    patch.stamp(patch.scatter(7, 1.6, 3.6), *REEDS)
    patch.stamp(patch.rim(4.5, 1.8, 3.4), *REEDS)


def mud(patch: Patch) -> None:
    churn = patch.grid.clouds(14, seed=4)
    colour = mix(lit((112, 90, 66), relief(churn * 0.9)), (92, 100, 98), ramp(churn, -0.9, -1.2))
    patch.wash(colour, ramp(patch.depth(5) + 0.1 * churn, 0, 0.45))
    patch.stamp(patch.scatter(13, 0.8, 1.9), *STONES)


def snow(patch: Patch) -> None:
    edge, drifts = patch.depth(7), patch.grid.noise(22, seed=6, stretch=1.8)
    brightness = relief((edge * 3 + drifts * 0.9 + 0.08 * patch.grid.noise(5)) * patch.grid.detail)
    colour = mix((150, 168, 196), (232, 234, 234), ramp(brightness, 0.7, 1.1))
    patch.wash(colour, ramp(edge + 0.07 * patch.grid.noise(5), 0.02, 0.25), rough=False)
    patch.rise(1)
    patch.stamp(patch.scatter(24, 1, 2.8), STONES[1], Stamp(bush, (104, 102, 88)))
