"""The curves and outlines that a random map is drawn with."""

import math
from collections.abc import Sequence
from itertools import pairwise

from game.files.maps.generator.chance import Chance, direction


class Curve:
    """A smooth line through some points (a Catmull-Rom spline), as points about `step` metres apart."""

    def __init__(self, through: Sequence[complex], step: float = 36.0) -> None:
        padded = [2 * through[0] - through[1], *through, 2 * through[-1] - through[-2]]
        self.points = [through[0]]
        for a, b, c, d in zip(padded, padded[1:], padded[2:], padded[3:], strict=False):
            steps = max(1, round(abs(c - b) / step))
            for t in ((index + 1) / steps for index in range(steps)):
                self.points.append(
                    b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2,
                )
        self.distances = [0.0]
        for a, b in pairwise(self.points):
            self.distances.append(self.distances[-1] + abs(b - a))
        self.length = self.distances[-1]

    def at(self, metres: float) -> complex:
        """The point so far along it. Past either end it runs straight on."""
        index = next((i for i, far in enumerate(self.distances[1:-1]) if metres < far), len(self.points) - 2)
        (a, b), (start, end) = self.points[index : index + 2], self.distances[index : index + 2]
        return a + (b - a) * (metres - start) / (end - start)

    def heading(self, metres: float) -> complex:
        ahead = self.at(metres + 20) - self.at(metres - 20)
        return ahead / abs(ahead)

    def beside(self, metres: float, offset: float) -> complex:
        """The point so far along it, and `offset` metres to its right."""
        return self.at(metres) + self.heading(metres) * 1j * offset

    def distance_to(self, point: complex) -> float:
        """How far along it the nearest of its points is."""
        return min(zip(self.points, self.distances, strict=True), key=lambda each: abs(each[0] - point))[1]

    def stretch(self, start: float, end: float, offset: float = 0.0, step: float = 36.0) -> list[complex]:
        return [self.beside(metres, offset) for metres in spaced(start, end, step)]


def spaced(start: float, end: float, step: float) -> list[float]:
    """Evenly spaced numbers from one to the other, about `step` apart."""
    steps = max(1, round(abs(end - start) / step))
    return [start + (end - start) * index / steps for index in range(steps + 1)]


def rectangle(centre: complex, length: float, width: float, along: complex = 1) -> list[complex]:
    return [centre + complex(x * length, y * width) / 2 * along for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


def winged(chance: Chance, centre: complex, length: float, width: float, along: complex) -> list[complex]:
    """A rectangle with one corner cut out, which leaves an L."""
    x, y = chance.between(-0.12, 0.02), chance.between(0.02, 0.12)
    corners = (-0.5, -0.5), (0.5, -0.5), (0.5, y), (x, y), (x, 0.5), (-0.5, 0.5)
    hand = chance.sign()
    return [centre + complex(hand * x * length, y * width) * along for x, y in corners]


def blob(chance: Chance, centre: complex, length: float, width: float, along: complex, corners: int) -> list[complex]:
    """An ellipse with a few gentle lobes."""
    lobes = [
        (count, chance.within(180), chance.between(0.4, 1) * depth)
        for count, depth in ((2, 0.07), (3, 0.13), (5, 0.08))
    ]
    points = []
    for index in range(corners):
        degrees = (index + chance.within(0.2)) * 360 / corners
        ray = direction(degrees)
        for count, phase, depth in lobes:
            ray *= 1 + depth * direction(count * degrees + phase).real
        points.append(centre + complex(ray.real * length, ray.imag * width) / 2 * along)
    return points


def spindle(chance: Chance, curve: Curve, width: float) -> list[complex]:
    """An outline round the whole curve, which swells and narrows and then tapers to each end."""
    points = []
    for side in (1, -1):
        phase, stations = chance.within(180), spaced(0, curve.length, 22)[::side]
        for metres in stations[:-1]:
            taper = math.sqrt(max(0, 1 - abs(2 * metres / curve.length - 1) ** 3))
            swell = 1 + 0.13 * direction(phase + 1.9 * metres).real
            points.append(curve.beside(metres, side * width / 2 * taper * swell))
    return points


def ribbon(chance: Chance, curve: Curve, start: float, end: float, width: float) -> list[complex]:
    """A stretch of the curve with uneven sides and rounded ends."""
    tip = min(0.45 * width, (end - start) / 3)
    right, left = (
        [
            curve.beside(metres, side * width * chance.between(0.43, 0.57))
            for metres in spaced(start + tip, end - tip, 45)
        ]
        for side in (1, -1)
    )
    head, tail = (
        [curve.beside(metres + inward * tip / 4, inward * side * width / 4) for side in (-1, 1)]
        for metres, inward in ((start, 1), (end, -1))
    )
    return [*head, *right, *tail, *left[::-1]]
