"""The weather over the table, and the smoke of wrecks. It changes no rule."""

import math

import numpy as np
import pygame
from pygame import Surface

from game.model.battle import Battle
from game.ui.art.fire_and_smoke import cloud_of, glow
from game.ui.art.weather import TURNS, WEATHER, speck_picture
from game.ui.table.camera import Camera

_FRAME_DUE = pygame.event.custom_type()
# When nothing else moves, weather asks for a frame this often.
_FRAME_MS = 45
# It clears when nothing has happened for so many seconds, so that a window that is left alone draws nothing.
CLEARS_AFTER, _CLEARING = 60.0, 3.0
# For each speck: where it starts, its pace, and the phase of its swaying. Enough for the largest view.
_SEEDS = np.random.default_rng(7).random((4, 600))
_WISPS, _WISP_SECONDS = 5, 5.0
_SMOKE, _FIRE = (132, 128, 126), (255, 120, 30)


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
        camera, time = self._camera, self._time
        view, scale = camera.view, camera.scale
        for index, speck in enumerate(WEATHER[battle.field.landscape]):
            count = round(self.strength * speck.density * view.width * view.height / (1000 * scale) ** 2)
            across, down, pace, phase = np.roll(_SEEDS, index, axis=0)[:, :count]
            drift, sway = (
                time * (0.7 + 0.6 * pace) * scale,
                speck.sway * scale * np.sin(time * (0.6 + pace) + 7 * phase),
            )
            # They move with the table as it is panned, and wrap round the view.
            xs = (across * view.width + speck.velocity[0] * drift + sway + camera.origin[0]) % view.width + view.left
            ys = (down * view.height + speck.velocity[1] * drift + sway / 3 + camera.origin[1]) % view.height + view.top
            pictures = [speck_picture(speck.svg, turn, scale) for turn in range(TURNS if speck.spin else 1)]
            turns = (TURNS * (phase + time * speck.spin)).astype(int) % len(pictures)
            places = zip(xs.tolist(), ys.tolist(), strict=True)
            surface.fblits([(pictures[turn], place) for turn, place in zip(turns.tolist(), places, strict=True)])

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
