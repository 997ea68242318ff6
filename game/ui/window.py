"""The window, its loop and its stack of screens."""

import gc
import sys
from abc import ABC, abstractmethod
from collections import deque
from itertools import filterfalse
from typing import TypeVar, cast

import pygame
from pygame import Event

from game.files.saves.save_store import SaveStore
from game.files.settings import SettingsFile
from game.text.quantities import show_inches
from game.ui.background_tasks import in_background, wake
from game.ui.display import TextInputState, open_os_window, pointer_in
from game.ui.sound import Sounds, preload_sounds
from game.ui.widgets import keys
from game.ui.widgets.cards import draw_tooltip
from game.ui.widgets.notices import Notices
from game.ui.widgets.painter import Action, Hotspot, Painter, Pixel
from game.ui.widgets.theme import scale_for

POINTER_OUTSIDE = (-1, -1)
_FRAMES_A_SECOND = 60
_IDLE_MS = 12
_INPUTS_KEPT = 40
# The screens are laid out in no fewer pixels. A window manager may force less, and then only their corner shows.
_LEAST_LAYOUT = (320, 180)
# A frame lets go of the interpreter many times, and would wait 5 ms for a background job to give it back each time.
_SWITCH_SECONDS = 0.0002


class Screen(ABC):
    """One screen on the window's stack. Only the top screen gets time and input.

    A screen with `over` set is drawn on top of the one beneath, which it usually `dims`. One with
    `holds_large_pictures` set is closed and freed as soon as it leaves the stack. `ambience` names the sound that
    loops while it is in view.
    """

    over, dims = False, True
    holds_large_pictures = False
    ambience = ""

    def __init__(self, window: "Window") -> None:
        self.window = window

    @abstractmethod
    def draw(self, painter: Painter) -> None: ...

    def intercept(self, event: Event) -> bool:
        """Sees input before any button does. Returns whether it took the event."""
        return False

    def handle(self, event: Event) -> None:  # noqa: B027
        """Handles input that no button took."""

    def handle_dropped_file(self, path: str) -> bool:
        """Returns whether the screen took a dropped file. If it did not, the first screen is offered it."""
        return False

    def typing(self) -> TextInputState:
        """Whether the screen takes text, and where its caret is."""
        return TextInputState()

    def topic(self) -> str:
        """The glossary term for what the pointer is on, for F1. It is used where no hotspot names one."""
        return ""

    def open_rules(self, topic: str = "") -> None:  # noqa: B027
        """Opens the rulebook at a glossary term. Only the first screen is asked, on behalf of them all."""

    def may_close(self) -> bool:
        """Whether the window's close button may quit now. A screen that has something to lose asks the player first."""
        return True

    def holds_input(self) -> bool:
        """Whether input should wait a frame, because the last click has not yet been acted on."""
        return False

    def close(self) -> None:  # noqa: B027
        """Called when a screen that holds large pictures has left the stack."""

    def update(self, seconds: float) -> bool:
        """Lets time pass. Returns whether the screen is in motion, and so wants another frame without any input."""
        return False

    def middle(self, painter: Painter) -> int:
        """The x on which notices are centred."""
        return painter.area.centerx

    def unfinished(self) -> bool:
        """Whether drawing it again would improve it."""
        return False


class Service(ABC):
    """Something that outlasts any screen, such as a server. See `Window.service`."""

    def __init__(self, window: "Window") -> None:
        self.window = window

    @abstractmethod
    def close(self) -> None: ...


S = TypeVar("S", bound=Service)


class Window:
    """The game's window. It gives input to the top of `screens`, and draws only when something may have changed."""

    def __init__(self, store: SettingsFile, save_store: SaveStore, size: Pixel | None = None) -> None:
        """Opens the window. Raises NoDisplay."""
        self.frame = open_os_window(size, store.settings.window_size)
        pygame.font.init()
        self.store, self.settings = store, store.settings
        self.settings.keys = keys.restore(self.settings.keys)
        show_inches(self.settings.inches)
        if self.settings.full_screen:
            self.frame.set_fullscreen(desktop=True)
        self.save_store, self.notices = save_store, Notices()
        self.screens: list[Screen] = []
        self.inputs: deque[str] = deque(maxlen=_INPUTS_KEPT)
        self._callbacks: deque[Action] = deque()
        self._events: deque[Event] = deque()
        self.pointer: Pixel = POINTER_OUTSIDE
        self.held: set[int] = set()
        self.painter = Painter(self.frame.get_surface(), scale_for(self.frame.size, self.settings.interface_scale))
        self.in_motion = True
        self.presses = 0
        self._resized = False
        self._large_screens: list[Screen] = []
        self._services: dict[type[Service], Service] = {}
        self._pressed: Hotspot | None = None
        self._typing: TextInputState | None = None
        self.sounds, self._has_drawn = Sounds(), False
        sys.setswitchinterval(_SWITCH_SECONDS)

    def play(self, *sounds: str) -> None:
        for name in sounds:
            self.sounds.volume = self.settings.volume
            self.sounds.play(name)

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        # It was about the screen that is now covered.
        self.notices.news = ""

    def pop(self) -> None:
        self.screens.pop()

    def return_to_main_menu(self) -> None:
        del self.screens[1:]
        self.notices.clear()

    def forget_input(self) -> None:
        """Drops the input that is waiting, which was meant for a screen that has gone. It may hold a key's release."""
        self._events.clear()
        self.held.clear()

    def call_soon(self, callback: Action) -> None:
        """Has the callback run at the start of the next frame. Any thread may call this."""
        self._callbacks.append(callback)
        wake()

    def service(self, kind: type[S]) -> S:
        """The window's one service of this kind. It is made when it is first wanted, and closed with the window."""
        if kind not in self._services:
            self._services[kind] = kind(self)
        return cast(S, self._services[kind])

    def close(self) -> None:
        for screen in self._large_screens:
            screen.close()
        for service in self._services.values():
            service.close()
        self.sounds.loop("")
        self.save_store.flush()
        if self._resized:
            self.store.save()
        self.frame.destroy()
        show_inches(False)

    def quit(self) -> None:
        self.screens.clear()

    def toggle_full_screen(self) -> None:
        self.settings.full_screen = not self.settings.full_screen
        if self.settings.full_screen:
            self.frame.set_fullscreen(desktop=True)
        else:
            self.frame.set_windowed()
        self.store.save()

    def run(self) -> None:
        clock, self.in_motion = pygame.Clock(), True
        while self.screens:
            if self.in_motion or pygame.event.peek():
                self.step(min(clock.tick(_FRAMES_A_SECOND) / 1000, 0.05))
            else:
                # pygame's own wait for an event polls a thousand times a second.
                pygame.time.wait(_IDLE_MS)

    def step(self, seconds: float) -> None:
        """Runs one frame: callbacks, input, update and drawing."""
        stale = bool(self._callbacks)
        while self._callbacks:
            self._callbacks.popleft()()
        self._events += filterfalse(_echoes_wheel, pygame.event.get())
        while self._events and not (self.screens and self.screens[-1].holds_input()):
            event = self._events.popleft()
            pressing = event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
            if pressing and stale:
                # A press must meet the buttons that the one before it left.
                self._refresh(0.0)
            if self.screens:
                if pressing or event.type in (pygame.MOUSEWHEEL, pygame.DROPFILE):
                    self._note_input(event)
                self._handle(event)
            self.presses += pressing
            stale |= pressing
        self._refresh(seconds)
        self.frame.flip()
        if not self._has_drawn:
            # Any sooner, this would hold up the first frame.
            self._has_drawn = True
            in_background(preload_sounds)
        if self._close_large_screens():
            # A screen and its buttons refer to one another, and the collector does not count pixels, so it would wait.
            gc.collect()

    def _note_input(self, event: Event) -> None:
        """Keeps an input for an error report. What is typed may be a secret, or a private word to another player."""
        top = self.screens[-1]
        typed = event.type == pygame.KEYDOWN and top.typing().field
        self.inputs.append(f"{type(top).__name__} {self.frame.size}: {'a key in a field' if typed else repr(event)}")

    def _close_large_screens(self) -> bool:
        """Closes the screens with large pictures that have left the stack. Returns whether there were any."""
        gone = [screen for screen in self._large_screens if screen not in self.screens]
        self._large_screens = [screen for screen in self.screens if screen.holds_large_pictures]
        for screen in gone:
            screen.close()
        return bool(gone)

    def _refresh(self, seconds: float) -> None:
        if not self.screens:
            return
        top = self.screens[-1]
        moving = top.update(seconds)
        surface = shown = self.frame.get_surface()
        if surface.width < _LEAST_LAYOUT[0] or surface.height < _LEAST_LAYOUT[1]:
            surface = pygame.Surface((max(surface.width, _LEAST_LAYOUT[0]), max(surface.height, _LEAST_LAYOUT[1])))
        self.painter = painter = Painter(surface, scale_for(surface.size, self.settings.interface_scale))
        lowest = max(index for index, screen in enumerate(self.screens) if not screen.over)
        self.sounds.volume = self.settings.volume
        self.sounds.loop(self.screens[lowest].ambience if self.settings.ambience else "")
        for screen in self.screens[lowest:]:
            if screen.over and screen.dims:
                painter.dim_background()
            if screen is self.screens[-1]:
                painter.pointer = self.pointer
            screen.draw(painter)
        self.notices.draw(painter, self.screens[-1].middle(painter))
        if (typing := self.screens[-1].typing()) != self._typing:
            self._typing = typing
            typing.begin()
        self.in_motion = moving or top.unfinished() or bool(self._callbacks or self._events)
        if (spot := painter.hotspot_at(self.pointer)) and spot.tip:
            draw_tooltip(painter, spot.tip, spot.rect)
        if surface is not shown:
            shown.blit(surface)

    def _track_input(self, event: Event) -> None:
        """Keeps track of the pointer, the keys and the window's size, whoever takes the event."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer = event.pos
        elif event.type == pygame.WINDOWLEAVE:
            self.pointer = POINTER_OUTSIDE
        elif event.type == pygame.DROPFILE and self.pointer == POINTER_OUTSIDE:
            # A file is dragged in without any motion being sent.
            self.pointer = pointer_in(self.frame)
        elif event.type == pygame.KEYDOWN:
            self.held.add(event.scancode)
        elif event.type == pygame.KEYUP:
            self.held.discard(event.scancode)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.held.clear()
        elif event.type == pygame.WINDOWRESIZED and not self.settings.full_screen:
            self.settings.window_size, self._resized = (event.x, event.y), True

    def _handle(self, event: Event) -> None:
        self._track_input(event)
        if self.screens[-1].intercept(event):
            return
        if event.type == pygame.DROPFILE:
            if not self.screens[-1].handle_dropped_file(event.file):
                self.screens[0].handle_dropped_file(event.file)
        elif event.type == pygame.QUIT:
            if self.screens[-1].may_close():
                self.quit()
        elif not self._press(event):
            self.screens[-1].handle(event)

    def _press(self, event: Event) -> bool:
        """Returns whether a button took the event."""
        spot = None
        if event.type == pygame.KEYDOWN:
            # With Alt down, the key is the system's: Alt+Space opens a window's menu, and must not end the phase.
            if self.held.intersection(keys.ALTS):
                return True
            if event.scancode in keys.FULL_SCREEN.scancodes:
                self.toggle_full_screen()
                return True
            if event.scancode == pygame.KSCAN_F1:
                under = self.painter.hotspot_at(self.pointer)
                self.screens[0].open_rules((under and under.topic) or self.screens[-1].topic())
                return True
            # With Ctrl down, the key is another command's.
            if not self.held.intersection(keys.CTRLS):
                spot = next((spot for spot in reversed(self.painter.hotspots) if event.scancode in spot.keys), None)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._pressed = self.painter.hotspot_at(event.pos)
            return self._pressed is not None
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT and self._pressed:
            spot, pressed, self._pressed = self.painter.hotspot_at(event.pos), self._pressed, None
            if not spot or spot.id != pressed.id:
                return True
        if spot and spot.action:
            spot.action()
        if spot and spot.id:
            self.play("click" if spot.action else "refuse")
        return spot is not None


def _echoes_wheel(event: Event) -> bool:
    """Whether this is the click of a button that pygame sends as well as each notch of the wheel."""
    pressing = event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
    return pressing and event.button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)
