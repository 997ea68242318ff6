"""The player's results against the computer. Each battle has a small file of its own, so none is counted twice."""

import hashlib
from collections.abc import Callable, Iterable
from enum import StrEnum
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from game.files.disk import exists, make_folder, read_text, write_atomically
from game.files.errors import BadFile
from game.i18n import tr
from game.model.events import TurnBegan
from game.model.record import Record

_MAX_BYTES = 2**16


class BattleOutcome(StrEnum):
    WON = "won"
    DRAWN = "drawn"
    LOST = "lost"


class BattleResult(Struct, frozen=True, kw_only=True):
    """How one battle went for the player. `mission` is a title, and empty for a map that names none."""

    army: str
    mission: str
    opponent: str
    outcome: BattleOutcome


class WinCount(NamedTuple):
    won: int
    drawn: int
    lost: int

    @property
    def battles(self) -> int:
        return self.won + self.drawn + self.lost


def battle_key(record: Record) -> str:
    """What tells one battle from another. Its copies and replays share its seed, its armies and its deployment."""
    deployment = list(takewhile(lambda event: not isinstance(event, TurnBegan), record.events))
    names = record.field.title, record.field.scenario.title, *(army.name for army in record.armies)
    return hashlib.sha256(msgspec.json.encode((record.seed, names, deployment))).hexdigest()[:24]


def add_result(folder: Path, key: str, result: BattleResult) -> None:
    """Keeps a battle's result, unless it already has one. Raises BadFile."""
    if not exists(path := folder / f"{key}.json"):
        make_folder(folder)
        write_atomically(path, msgspec.json.encode(result), tr("the result cannot be added to your record"))


def read_results(folder: Path) -> tuple[list[BattleResult], int]:
    """The results in the folder, and how many of its files cannot be read."""
    results, unread = [], 0
    for path in folder.glob("[!.]*.json"):
        try:
            results.append(msgspec.json.decode(read_text(path, _MAX_BYTES), type=BattleResult))
        except (BadFile, msgspec.DecodeError, RecursionError):
            unread += 1
    return results, unread


def win_count(results: Iterable[BattleResult]) -> WinCount:
    outcomes = [result.outcome for result in results]
    return WinCount(*map(outcomes.count, BattleOutcome))


def win_counts_by(results: list[BattleResult], name_of: Callable[[BattleResult], str]) -> dict[str, WinCount]:
    """A count for each name, with the most played first."""
    names = sorted(set(map(name_of, results)))
    counts = {name: win_count(result for result in results if name_of(result) == name) for name in names}
    return dict(sorted(counts.items(), key=lambda pair: -pair[1].battles))
