"""The commands that have a key of the player's choosing. Keys go by position, and are named as on a US keyboard."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Flag, auto

import pygame

_SPELLED = {
    "MINUS": "−", "EQUALS": "+", "LEFTBRACKET": "[", "RIGHTBRACKET": "]", "BACKSLASH": "\\", "SEMICOLON": ";",
    "APOSTROPHE": "'", "GRAVE": "`", "COMMA": "<", "PERIOD": ">", "SLASH": "/", "PAGEUP": "PgUp", "PAGEDOWN": "PgDn",
    "KP_MULTIPLY": "Num *", "KP_DIVIDE": "Num /", "KP_PERIOD": "Num .",
}  # fmt: skip
_PLAIN = (*"ABCDEFGHIJKLMNOPQRSTUVWXYZ0", "SPACE", "TAB", "BACKSPACE", "INSERT", "DELETE", "HOME", "END")
# The keys left out have a use on every screen or in every prompt: Esc, Enter, F1, the arrows and 1 to 9.
_NAMES = {
    **_SPELLED,
    **{name: name.capitalize() for name in _PLAIN},
    **{f"F{number}": f"F{number}" for number in range(2, 13)},
    **{f"KP_{number}": f"Num {number}" for number in range(10)},
}
_SCANCODES: dict[str, int] = {name: getattr(pygame, f"KSCAN_{constant}") for constant, name in _NAMES.items()}
KEY_NAMES = {scancode: name for name, scancode in _SCANCODES.items()}
SHIFTS = (pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT)
CTRLS = (pygame.KSCAN_LCTRL, pygame.KSCAN_RCTRL, pygame.KSCAN_LGUI, pygame.KSCAN_RGUI)
ALTS = (pygame.KSCAN_LALT, pygame.KSCAN_RALT)
_bound: dict[str, str] = {}


class Where(Flag):
    """Two commands can share a key if they are never listened for in the same place."""

    BATTLE = auto()
    REPLAY = auto()
    WITH_CTRL = auto()
    TABLE = BATTLE | REPLAY
    ANYWHERE = TABLE | WITH_CTRL


@dataclass(frozen=True)
class Command:
    """`name` is its name in the settings. `also` are the scancodes that give it whatever its key is."""

    name: str
    label: str
    usual: str
    where: Where = Where.BATTLE
    also: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return _bound.get(self.name, self.usual)

    @property
    def cap(self) -> str:
        return "Ctrl+" * (self.where is Where.WITH_CTRL) + self.key

    @property
    def scancodes(self) -> tuple[int, ...]:
        return _SCANCODES[self.key], *self.also

    def rivals(self) -> list["Command"]:
        return [other for other in COMMANDS if other != self and other.key == self.key and other.where & self.where]


COMMANDS = (
    END_PHASE := Command("end phase", "End the phase, or skip", "Space"),
    NEXT_UNIT := Command("next unit", "Next unit", "Tab"),
    RUN := Command("run", "Run", "E"),
    MANOEUVRE := Command("manoeuvre", "Reform, shock, main gun", "F"),
    AIM := Command("aim", "Aim, get out, break ranks", "Q"),
    NARROWER := Command("narrower", "Narrower front", "["),
    WIDER := Command("wider", "Wider front", "]"),
    RULER := Command("ruler", "Ruler", "R"),
    THREAT := Command("threat", "Threat range", "T"),
    HINT := Command("hint", "Hint", "H"),
    UNDO := Command("undo", "Undo", "Z", Where.WITH_CTRL),
    REDO := Command("redo", "Redo", "Y", Where.WITH_CTRL),
    SAVE := Command("save", "Save", "S", Where.WITH_CTRL),
    FULL_SCREEN := Command("full screen", "Full screen", "F11", Where.ANYWHERE),
    PAN_UP := Command("pan up", "Pan up", "W", Where.TABLE, (pygame.KSCAN_UP,)),
    PAN_LEFT := Command("pan left", "Pan left", "A", Where.TABLE, (pygame.KSCAN_LEFT,)),
    PAN_DOWN := Command("pan down", "Pan down", "S", Where.TABLE, (pygame.KSCAN_DOWN,)),
    PAN_RIGHT := Command("pan right", "Pan right", "D", Where.TABLE, (pygame.KSCAN_RIGHT,)),
    ZOOM_IN := Command("zoom in", "Zoom in", "+", Where.TABLE, (pygame.KSCAN_KP_PLUS,)),
    ZOOM_OUT := Command("zoom out", "Zoom out", "−", Where.TABLE, (pygame.KSCAN_KP_MINUS,)),
    WHOLE_TABLE := Command("whole table", "The whole table", "Home", Where.TABLE),
    PLAY := Command("play", "Replay: play, pause", "Space", Where.REPLAY),
    STEP_BACK := Command("step back", "Replay: a step back", "<", Where.REPLAY),
    STEP_ON := Command("step on", "Replay: a step on", ">", Where.REPLAY),
    TURN_BACK := Command("turn back", "Replay: a turn back", "PgUp", Where.REPLAY),
    TURN_ON := Command("turn on", "Replay: a turn on", "PgDn", Where.REPLAY),
)


def bind(keys: Mapping[str, str]) -> None:
    """From the settings. A command that is not there, or has an unknown key, takes its usual one."""
    _bound.clear()
    _bound.update({command: key for command, key in keys.items() if key in _SCANCODES})
