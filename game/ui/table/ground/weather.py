"""The weather over the table, and the smoke of wrecks. It changes no rule."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.model.battle import Battle
from game.model.battlefield import Landscape
from game.ui.art.fire_and_smoke import cloud_of, glow
from game.ui.art.weather import TURNS, WEATHER, speck_pictures
from game.ui.graphics.pixels import Values
from game.ui.table.camera import Camera

_FRAME_DUE = pygame.event.custom_type()
# When nothing else moves, weather asks for a frame this often.
_FRAME_MS = 45
# It clears when nothing has happened for so many seconds, so that a window that is left alone draws nothing.
CLEARS_AFTER, _CLEARING = 30.0, 3.0
_LARGEST_VIEW = 3e6  # In square layout units. A larger view has its specks farther apart.
_WISPS, _WISP_SECONDS = 5, 5.0
_SMOKE, _FIRE = (132, 128, 126), (255, 120, 30)


class _Specks(NamedTuple):
    """A row for each speck in the largest view. Their sorts are mixed, so that any first few are a fair sample."""

    starts: Values
    velocities: Values
    sways: Values
    paces: Values
    phases: Values
    spins: Values
    sorts: NDArray[np.intp]


@cache
def _specks(landscape: Landscape) -> _Specks:
    chance, weather = np.random.default_rng(7), WEATHER[landscape]
    counts = [round(speck.density * _LARGEST_VIEW / 1e6) for speck in weather]
    sorts = chance.permutation(np.repeat(np.arange(len(weather)), counts))
    rows = np.array([(*speck.velocity, speck.sway, speck.sway / 3, speck.spin) for speck in weather])[sorts]
    starts, paces = chance.random((len(sorts), 2)), chance.uniform(0.7, 1.3, len(sorts))
    phases = chance.uniform(0, 7, len(sorts))
    return _Specks(starts, rows[:, :2] * paces[:, None], rows[:, 2:4], paces, phases, rows[:, 4], sorts)


class Weather:
    """`strength` is from 0, when it is off or has cleared, to 1."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._time = self._idle = self.strength = 0.0

    def update(self, seconds: float, wanted: bool, busy: bool) -> None:
        """Lets time pass, and has the window woken for the next frame. `busy` says that something is happening."""
        self._time += seconds
        self._idle = 0.0 if busy else self._idle + seconds
        change = seconds / _CLEARING if self._idle < CLEARS_AFTER else -seconds / _CLEARING
        self.strength = min(max(self.strength + change, 0.0), 1.0) if wanted else 0.0
        if wanted and (self.strength or self._idle < CLEARS_AFTER):
            pygame.time.set_timer(_FRAME_DUE, _FRAME_MS, loops=1)

    def draw(self, surface: Surface, battle: Battle) -> None:
        if self.strength:
            clip = surface.get_clip()
            surface.set_clip(clip.clip(self._camera.table))
            self._draw_wrecks(surface, battle)
            self._draw_specks(surface, battle)
            surface.set_clip(clip)

    def _draw_specks(self, surface: Surface, battle: Battle) -> None:
        camera, time, landscape = self._camera, self._time, battle.field.landscape
        view, scale, specks = camera.view, camera.scale, _specks(landscape)
        count = round(self.strength * len(specks.sorts) * view.width * view.height / scale**2 / _LARGEST_VIEW)
        starts, velocities, sways, paces, phases, spins, sorts = (each[:count] for each in specks)
        drift = velocities * time + sways * np.sin(paces * time + phases)[:, None]
        # They move with the table as it is panned, and wrap round the view.
        places = (starts * view.size + drift * scale + camera.origin) % view.size + view.topleft
        shown = sorts * TURNS + (spins * (time + phases) * TURNS).astype(int) % TURNS
        pictures = speck_pictures(landscape, scale)
        surface.fblits([(pictures[index], at) for index, at in zip(shown.tolist(), places.tolist(), strict=True)])

    def _draw_wrecks(self, surface: Surface, battle: Battle) -> None:
        camera = self._camera
        for id, body in battle.wrecks:
            (x, y), size = camera.pixel(body.at), body.base.width * camera.zoom
            if not camera.view.inflate(4 * size, 4 * size).collidepoint(x, y):
                continue
            flicker = 1 + 0.15 * math.sin(11 * self._time + id) + 0.1 * math.sin(4.3 * self._time)
            fire = glow(2 * round(0.2 * size * flicker * self.strength) + 2, _FIRE)
            surface.blit(fire, fire.get_rect(center=(x, y)))
            for wisp in range(_WISPS):
                age = (self._time / _WISP_SECONDS + wisp / _WISPS + 0.37 * id) % 1
                opacity = 0.75 * self.strength * min(5 * age, 1 - age)
                if smoke := cloud_of(size * (0.35 + 0.6 * age), _SMOKE, opacity, wisp):
                    surface.blit(smoke, smoke.get_rect(center=(x + 1.1 * size * age, y - 0.8 * size * age)))
