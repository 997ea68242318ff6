"""The player's settings, which last from one battle to the next."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
import platformdirs
from msgspec import Meta, Struct, field

from game.files.disk import (
    exists,
    make_folder,
    read_text,
    remove_stale_temp_files,
    unused_path,
    with_retries,
    write_atomically,
)
from game.files.errors import BadFile
from game.i18n import tr
from game.model.temper import Temper


class AnimationSpeed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"


class StandingAnswer(StrEnum):
    """How a kind of reaction is answered."""

    ASK = "ask"
    WHEN_IT_MATTERS = "when it matters"
    ALWAYS = "always"
    NEVER = "never"


class LastSetup(Struct, frozen=True, kw_only=True):
    """What was chosen when a battle was last set up. What is empty or None was left to the map or the game."""

    map: str = ""
    mission: str = ""
    armies: tuple[str, str] = ("", "")
    players: tuple[str, str] = ("", "")
    tempers: tuple[Temper | None, Temper | None] = (None, None)
    names: tuple[str, str] = ("", "")
    rounds: int | None = None
    skirmish: bool | None = None


class HostingSettings(Struct, kw_only=True):
    """How the game serves the battles that its player hosts. `address` is the one to offer, if they have chosen one."""

    port: Annotated[int, Meta(ge=0, le=65535)] | None = None
    open_to_others: bool = False
    address: str = ""


class Settings(Struct, kw_only=True):
    """What settings.json holds.

    `habits` holds each side's standing answers, by the name of the reaction. Any other is asked when it matters.
    `window_size` is the size that the player last gave the window, and is 0 by 0 until then.
    `interface_scale` is in percent of the usual size. `keys` holds the key of each command that has been rebound.
    `challenge_chances` holds the best chance, in per cent, that the player has had in each challenge.
    `player_name` is what players at other computers see. `language` is a code, or empty to follow the system.
    """

    version: Literal[1] = 1
    speed: AnimationSpeed = AnimationSpeed.NORMAL
    full_screen: bool = False
    window_size: tuple[int, int] = (0, 0)
    interface_scale: Annotated[int, Meta(ge=50, le=200)] = 100
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.7
    reduced_motion: bool = False
    language: str = ""
    inches: bool = False
    weather: bool = True
    ambience: bool = True
    keys: dict[str, str] = field(default_factory=dict)
    habits: tuple[dict[str, StandingAnswer], dict[str, StandingAnswer]] = field(default_factory=lambda: ({}, {}))
    lessons_done: list[str] = field(default_factory=list)
    challenges_won: list[str] = field(default_factory=list)
    challenge_chances: dict[str, Annotated[int, Meta(ge=0, le=100)]] = field(default_factory=dict)
    last_setup: LastSetup = LastSetup()
    player_name: str = ""
    hosting: HostingSettings = field(default_factory=HostingSettings)

    def standing_answer(self, side: int, reaction: str) -> StandingAnswer:
        return self.habits[side].get(reaction, StandingAnswer.WHEN_IT_MATTERS)

    def note_challenge(self, key: str, chance: int, needed: int) -> None:
        """Keeps the result of a try at a challenge, unless an earlier one was better."""
        self.challenge_chances[key] = max(chance, self.challenge_chances.get(key, 0))
        if chance >= needed and key not in self.challenges_won:
            self.challenges_won.append(key)


def default_settings_path() -> Path:
    return platformdirs.user_config_path("steadfast", appauthor=False) / "settings.json"


class SettingsFile:
    """The settings and their file. Neither reading nor saving raises: `error_text` says what went wrong."""

    def __init__(self, path: Path) -> None:
        self.path, self.settings, self.error_text = path, Settings(), ""
        if exists(path):
            if found := self._read():
                self.settings = found
            else:
                self.error_text = tr(
                    "{path} is damaged or from a newer version, so the usual settings are in use.", path=path
                )
        self._saved = msgspec.to_builtins(self.settings)

    def save(self) -> None:
        """Writes only what has changed here since the last time, so that another window's changes stay."""
        try:
            make_folder(self.path.parent)
            remove_stale_temp_files(self.path.parent)
            self.error_text, found = "", self._read()
            if not found and exists(self.path):
                kept = with_retries(lambda: self.path.rename(unused_path(self.path.with_suffix(".unread.json"))))
                self.error_text = tr("The settings that could not be read are kept in {kept}.", kept=kept)
            ours = msgspec.to_builtins(self.settings)
            both = _merged(self._saved, ours, msgspec.to_builtins(found)) if found else ours
            write_atomically(self.path, msgspec.json.format(msgspec.json.encode(both)), tr("it cannot be written"))
            self._saved = ours
        except (BadFile, OSError) as error:
            self.error_text = tr("The settings could not be saved. {error}", error=error)

    def _read(self) -> Settings | None:
        try:
            return msgspec.json.decode(read_text(self.path, 2**20), type=Settings)
        except (BadFile, msgspec.DecodeError, RecursionError):
            return None


def _merged(before: Any, ours: Any, theirs: Any) -> Any:
    """Applies to `theirs` the changes that turned `before` into `ours`. None stands for a missing key."""
    if isinstance(ours, dict):
        pairs = ((key, _merged(before.get(key), ours.get(key), theirs.get(key))) for key in theirs | ours)
        return {key: value for key, value in pairs if value is not None}
    if isinstance(ours, tuple):
        return tuple(map(_merged, before, ours, theirs))
    if isinstance(ours, list):
        stay = [item for item in theirs if item in ours or item not in before]
        return stay + [item for item in ours if item not in before and item not in stay]
    return theirs if ours == before else ours
