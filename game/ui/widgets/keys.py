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


class KeyContext(Flag):
    """Two commands can share a key if they are never listened for in the same place."""

    BATTLE = auto()
    REPLAY = auto()
    WITH_CTRL = auto()
    TABLE = BATTLE | REPLAY
    ANYWHERE = TABLE | WITH_CTRL


@dataclass(frozen=True)
class KeyCommand:
    """`name` is its name in the settings. `also` are the scancodes that give it whatever its key is."""

    name: str
    label: str
    usual: str
    where: KeyContext = KeyContext.BATTLE
    also: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return _bound.get(self.name, self.usual)

    @property
    def cap(self) -> str:
        return "Ctrl+" * (self.where is KeyContext.WITH_CTRL) + self.key

    @property
    def scancodes(self) -> tuple[int, ...]:
        return _SCANCODES[self.key], *self.also

    def rivals(self) -> list["KeyCommand"]:
        return [other for other in COMMANDS if other != self and other.key == self.key and other.where & self.where]


COMMANDS = (
    END_PHASE := KeyCommand("end phase", "End the phase, or skip", "Space"),
    NEXT_UNIT := KeyCommand("next unit", "Next unit", "Tab"),
    RUN := KeyCommand("run", "Run", "E"),
    MANOEUVRE := KeyCommand("manoeuvre", "Reform, shock, main gun", "F"),
    AIM := KeyCommand("aim", "Aim, get out, break ranks", "Q"),
    NARROWER := KeyCommand("narrower", "Narrower front", "["),
    WIDER := KeyCommand("wider", "Wider front", "]"),
    RULER := KeyCommand("ruler", "Ruler", "R"),
    THREAT := KeyCommand("threat", "Threat range", "T"),
    HINT := KeyCommand("hint", "Hint", "H"),
    UNDO := KeyCommand("undo", "Undo", "Z", KeyContext.WITH_CTRL),
    REDO := KeyCommand("redo", "Redo", "Y", KeyContext.WITH_CTRL),
    SAVE := KeyCommand("save", "Save", "S", KeyContext.WITH_CTRL),
    FULL_SCREEN := KeyCommand("full screen", "Full screen", "F11", KeyContext.ANYWHERE),
    PAN_UP := KeyCommand("pan up", "Pan up", "W", KeyContext.TABLE, (pygame.KSCAN_UP,)),
    PAN_LEFT := KeyCommand("pan left", "Pan left", "A", KeyContext.TABLE, (pygame.KSCAN_LEFT,)),
    PAN_DOWN := KeyCommand("pan down", "Pan down", "S", KeyContext.TABLE, (pygame.KSCAN_DOWN,)),
    PAN_RIGHT := KeyCommand("pan right", "Pan right", "D", KeyContext.TABLE, (pygame.KSCAN_RIGHT,)),
    ZOOM_IN := KeyCommand("zoom in", "Zoom in", "+", KeyContext.TABLE, (pygame.KSCAN_KP_PLUS,)),
    ZOOM_OUT := KeyCommand("zoom out", "Zoom out", "−", KeyContext.TABLE, (pygame.KSCAN_KP_MINUS,)),
    WHOLE_TABLE := KeyCommand("whole table", "The whole table", "Home", KeyContext.TABLE),
    PLAY := KeyCommand("play", "Replay: play, pause", "Space", KeyContext.REPLAY),
    STEP_BACK := KeyCommand("step back", "Replay: a step back", "<", KeyContext.REPLAY),
    STEP_ON := KeyCommand("step on", "Replay: a step on", ">", KeyContext.REPLAY),
    TURN_BACK := KeyCommand("turn back", "Replay: a turn back", "PgUp", KeyContext.REPLAY),
    TURN_ON := KeyCommand("turn on", "Replay: a turn on", "PgDn", KeyContext.REPLAY),
)


def bind(keys: Mapping[str, str]) -> None:
    """From the settings. A command that is not there, or has an unknown key, takes its usual one."""
    _bound.clear()
    _bound.update({command: key for command, key in keys.items() if key in _SCANCODES})
