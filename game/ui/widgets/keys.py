"""The commands that have a key of the player's choosing. Keys go by position, and are named as on a US keyboard."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Flag, auto

import pygame

from game.i18n import tr, translatable, translatable_context

_SPELLED = {
    "MINUS": "−", "EQUALS": "+", "LEFTBRACKET": "[", "RIGHTBRACKET": "]", "BACKSLASH": "\\", "SEMICOLON": ";",
    "APOSTROPHE": "'", "GRAVE": "`", "COMMA": "<", "PERIOD": ">", "SLASH": "/", "PAGEUP": "PgUp", "PAGEDOWN": "PgDn",
    "KP_MULTIPLY": "Num *", "KP_DIVIDE": "Num /", "KP_PERIOD": "Num .",
}  # fmt: skip
_PLAIN = (*"ABCDEFGHIJKLMNOPQRSTUVWXYZ0", "SPACE", "TAB", "BACKSPACE", "INSERT", "DELETE", "HOME", "END")
# The keys left out have a use on every screen or in every prompt: Esc, Enter, F1, the arrows and 1 to 9.
_NAMES = {
    **{name: name.capitalize() for name in _PLAIN},
    **_SPELLED,
    **{f"F{number}": f"F{number}" for number in range(2, 13)},
    **{f"KP_{number}": f"Num {number}" for number in range(10)},
}
_SCANCODES: dict[str, int] = {name: getattr(pygame, f"KSCAN_{constant}") for constant, name in _NAMES.items()}
KEY_NAMES = {scancode: name for name, scancode in _SCANCODES.items()}
SHIFTS = (pygame.KSCAN_LSHIFT, pygame.KSCAN_RSHIFT)
CTRLS = (pygame.KSCAN_LCTRL, pygame.KSCAN_RCTRL, pygame.KSCAN_LGUI, pygame.KSCAN_RGUI)
ALTS = (pygame.KSCAN_LALT, pygame.KSCAN_RALT)
_KEY_LABELS = {
    "Space": translatable_context("key", "Space"),
    "Tab": translatable_context("key", "Tab"),
    "Backspace": translatable_context("key", "Backspace"),
    "Insert": translatable_context("key", "Insert"),
    "Delete": translatable_context("key", "Delete"),
    "Home": translatable_context("key", "Home"),
    "End": translatable_context("key", "End"),
    "PgUp": translatable_context("key", "PgUp"),
    "PgDn": translatable_context("key", "PgDn"),
    "Enter": translatable_context("key", "Enter"),
    "Esc": translatable_context("key", "Esc"),
}
_bound: dict[str, str] = {}


def key_label(name: str) -> str:
    """What a player sees for the key that the settings store under this name."""
    if name.startswith("Num "):
        # Translators: a key of the number pad, such as Num 5.
        return tr("Num {key}", key=name.removeprefix("Num "))
    return tr(_KEY_LABELS[name]) if name in _KEY_LABELS else name


class KeyContext(Flag):
    """Where a command is listened for. Two commands can share a key if their contexts do not overlap."""

    BATTLE = auto()
    REPLAY = auto()
    WITH_CTRL = auto()
    TABLE = BATTLE | REPLAY
    ANYWHERE = TABLE | WITH_CTRL


@dataclass(frozen=True)
class KeyCommand:
    """A command whose key the player can change.

    `name` is its name in the settings, and `usual` its default key. The scancodes in `also` give it whatever its key
    is.
    """

    name: str
    description: str
    usual: str
    where: KeyContext = KeyContext.BATTLE
    also: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        return _bound.get(self.name, self.usual)

    @property
    def cap(self) -> str:
        """The key as it is shown on a button."""
        cap = key_label(self.key)
        return tr("Ctrl+{key}", key=cap) if self.where is KeyContext.WITH_CTRL else cap

    @property
    def label(self) -> str:
        return tr(self.description)

    @property
    def scancodes(self) -> tuple[int, ...]:
        return _SCANCODES[self.key], *self.also

    def rivals(self) -> list["KeyCommand"]:
        """The other commands that have the same key in the same context."""
        return [other for other in COMMANDS if other != self and other.key == self.key and other.where & self.where]


COMMANDS = (
    END_PHASE := KeyCommand("end phase", translatable("End the phase, or skip"), "Space"),
    NEXT_UNIT := KeyCommand("next unit", translatable("Next unit"), "Tab"),
    RUN := KeyCommand("run", translatable("Run"), "E"),
    MANOEUVRE := KeyCommand("manoeuvre", translatable("Reform, shock, main gun"), "F"),
    AIM := KeyCommand("aim", translatable("Aim, get out, break ranks"), "Q"),
    SPLIT_FIRE := KeyCommand("split fire", translatable("Split fire"), "X"),
    GRENADE := KeyCommand("grenade", translatable("Throw a grenade"), "G"),
    SMOKE := KeyCommand("smoke", translatable("Lay smoke"), "V"),
    NARROWER := KeyCommand("narrower", translatable("Narrower front"), "["),
    WIDER := KeyCommand("wider", translatable("Wider front"), "]"),
    RULER := KeyCommand("ruler", translatable("Ruler"), "R"),
    THREAT := KeyCommand("threat", translatable("Threat range"), "T"),
    SIGHT := KeyCommand("sight", translatable("Sight from the pointer"), "L"),
    HINT := KeyCommand("hint", translatable("Hint"), "H"),
    CHAT := KeyCommand("chat", translatable("Chat"), "C"),
    PING := KeyCommand("ping", translatable("Ping the table"), "P"),
    UNDO := KeyCommand("undo", translatable("Undo"), "Z", KeyContext.WITH_CTRL),
    REDO := KeyCommand("redo", translatable("Redo"), "Y", KeyContext.WITH_CTRL),
    SAVE := KeyCommand("save", translatable("Save"), "S", KeyContext.WITH_CTRL),
    FULL_SCREEN := KeyCommand("full screen", translatable("Full screen"), "F11", KeyContext.ANYWHERE),
    PAN_UP := KeyCommand("pan up", translatable("Pan up"), "W", KeyContext.TABLE, (pygame.KSCAN_UP,)),
    PAN_LEFT := KeyCommand("pan left", translatable("Pan left"), "A", KeyContext.TABLE, (pygame.KSCAN_LEFT,)),
    PAN_DOWN := KeyCommand("pan down", translatable("Pan down"), "S", KeyContext.TABLE, (pygame.KSCAN_DOWN,)),
    PAN_RIGHT := KeyCommand("pan right", translatable("Pan right"), "D", KeyContext.TABLE, (pygame.KSCAN_RIGHT,)),
    ZOOM_IN := KeyCommand("zoom in", translatable("Zoom in"), "+", KeyContext.TABLE, (pygame.KSCAN_KP_PLUS,)),
    ZOOM_OUT := KeyCommand("zoom out", translatable("Zoom out"), "−", KeyContext.TABLE, (pygame.KSCAN_KP_MINUS,)),
    WHOLE_TABLE := KeyCommand("whole table", translatable("The whole table"), "Home", KeyContext.TABLE),
    PLAY := KeyCommand("play", translatable("Replay: play, pause"), "Space", KeyContext.REPLAY),
    STEP_BACK := KeyCommand("step back", translatable("Replay: a step back"), "<", KeyContext.REPLAY),
    STEP_ON := KeyCommand("step on", translatable("Replay: a step on"), ">", KeyContext.REPLAY),
    TURN_BACK := KeyCommand("turn back", translatable("Replay: a turn back"), "PgUp", KeyContext.REPLAY),
    TURN_ON := KeyCommand("turn on", translatable("Replay: a turn on"), "PgDn", KeyContext.REPLAY),
)


def bind(keys: Mapping[str, str]) -> None:
    """Sets the keys from the settings. A command that is not there, or has an unknown key, takes its usual one."""
    _bound.clear()
    _bound.update({command: key for command, key in keys.items() if key in _SCANCODES})


def restore(keys: Mapping[str, str]) -> dict[str, str]:
    """Binds stored keys, and returns them. A command whose usual key the player gave to another takes a free one."""
    bind(keys)
    moved = {}
    for command in COMMANDS:
        if command.name not in keys and command.rivals():
            taken = {other.key for other in COMMANDS}
            _bound[command.name] = moved[command.name] = next(key for key in _SCANCODES if key not in taken)
    return {**keys, **moved}
