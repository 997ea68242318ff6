"""The player's settings, which last from one battle to the next."""

from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import Literal

import msgspec
import platformdirs
from msgspec import Struct, field

from game.files.disk import is_there, read_text
from game.files.problems import BadFile


class Speed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"


class Habit(StrEnum):
    """How a kind of reaction is answered."""

    ASK = "ask"
    ALWAYS = "always"
    NEVER = "never"


class Settings(Struct, kw_only=True):
    """`habits` holds, for each side, the habit for each reaction by its name. One that is missing is asked."""

    version: Literal[1] = 1
    speed: Speed = Speed.NORMAL
    full_screen: bool = False
    habits: tuple[dict[str, Habit], dict[str, Habit]] = field(default_factory=lambda: ({}, {}))

    def habit(self, side: int, reaction: str) -> Habit:
        return self.habits[side].get(reaction, Habit.ASK)


def usual_path() -> Path:
    return platformdirs.user_config_path("steadfast", appauthor=False) / "settings.json"


class SettingsFile:
    """Neither reading nor saving raises. `trouble` tells the player what went wrong, if anything did."""

    def __init__(self, path: Path) -> None:
        self.path, self.settings, self.trouble = path, Settings(), ""
        self._unreadable = False
        if is_there(path):
            try:
                self.settings = msgspec.json.decode(read_text(path, 2**20), type=Settings)
            except (BadFile, msgspec.DecodeError, RecursionError):
                self._unreadable = True
                self.trouble = f"{path} is damaged or from a newer version, so the usual settings are in use."

    def save(self) -> None:
        draft = self.path.with_suffix(".new")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(msgspec.json.format(msgspec.json.encode(self.settings)))
            self.trouble = ""
            if self._unreadable and is_there(self.path):
                names = (self.path.with_suffix(f".unread-{number}.json") for number in count(1))
                kept = self.path.rename(next(name for name in names if not is_there(name)))
                self.trouble = f"The settings that could not be read are kept in {kept}."
            self._unreadable = False
            draft.replace(self.path)
        except OSError as error:
            self.trouble = f"The settings could not be saved in {self.path} ({error.strerror})."
