"""Turns the mouse and the keys into movements of the camera, clicks and drags."""

import math
from collections.abc import Callable

import pygame
from pygame import Event

from game.ui.table.camera import Camera
from game.ui.widgets import keys
from game.ui.widgets.painter import Pixel

_PAN_KEYS = {(-1, 0): keys.PAN_LEFT, (1, 0): keys.PAN_RIGHT, (0, -1): keys.PAN_UP, (0, 1): keys.PAN_DOWN}
_PAN_SPEED = 800  # Layout units a second.
DRAG_THRESHOLD = 6  # A press that strays no farther is still a click.


class TableInput:
    """Handles input over the table. `grab` is offered each drag of the left button, and any other drag pans.

    `drop` ends a drag that `grab` took, and is told whether the player let go or the drag was cut short.
    """

    def __init__(
        self,
        camera: Camera,
        click: Callable[[int], object],
        grab: Callable[[Pixel], bool],
        drop: Callable[[bool], object],
    ) -> None:
        self._camera, self._click, self._grab, self._drop = camera, click, grab, drop
        self._button: int | None = None
        self._from: Pixel = (0, 0)
        self._grabbed = False
        self.panning = False

    def release(self, done: bool = False) -> None:
        """Forgets the press, so that letting go does nothing."""
        grabbed, self._button, self._grabbed, self.panning = self._grabbed, None, False, False
        if grabbed:
            self._drop(done)

    def handle(self, event: Event, pointer: Pixel) -> None:
        camera = self._camera
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self.release()
            if camera.view.collidepoint(pointer):
                self._button, self._from = event.button, pointer
        elif event.type == pygame.MOUSEMOTION and self._button:
            self._drag(pointer)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == self._button:
            if not self.panning and not self._grabbed:
                self._click(event.button)
            self.release(done=True)
        elif event.type == pygame.MOUSEWHEEL and camera.view.collidepoint(pointer):
            camera.zoom_at(pointer, event.y)
        elif event.type == pygame.KEYDOWN and event.scancode in keys.ZOOM_IN.scancodes + keys.ZOOM_OUT.scancodes:
            camera.zoom_at(camera.view.center, 1 if event.scancode in keys.ZOOM_IN.scancodes else -1)
        elif event.type == pygame.KEYDOWN and event.scancode in keys.WHOLE_TABLE.scancodes:
            camera.show_all()

    def _drag(self, pointer: Pixel) -> None:
        if (
            not self.panning
            and not self._grabbed
            and math.dist(pointer, self._from) > DRAG_THRESHOLD * self._camera.scale
        ):
            self._grabbed = self._button == pygame.BUTTON_LEFT and self._grab(self._from)
            self.panning = not self._grabbed
        if self.panning:
            self._camera.pan(self._from[0] - pointer[0], self._from[1] - pointer[1])
            self._from = pointer

    def update(self, seconds: float, held: set[int]) -> bool:
        """Returns whether the camera is moving by itself or by a key."""
        ways = [way for way, command in _PAN_KEYS.items() if held.intersection(command.scancodes)]
        step = _PAN_SPEED * self._camera.scale * seconds
        for x, y in ways:
            self._camera.pan(x * step, y * step)
        return self._camera.glide(seconds) or bool(ways)
