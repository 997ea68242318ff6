"""The ways into a battle: a new one, a save, or a replay."""

import sys
from pathlib import Path

from game.files.maps import Map
from game.files.problems import printable
from game.files.saves import Save, without_folders
from game.files.scenarios import strangers
from game.players.roster import HUMAN
from game.rules.engine import Engine
from game.ui.match import Setup
from game.ui.resuming import rule_changes, setup_of, stand_ins
from game.ui.screens.battle import BattleScreen
from game.ui.screens.briefing import Briefing
from game.ui.screens.replay import ReplayScreen
from game.ui.window import Window


def begin(window: Window, setup: Setup, engine: Engine) -> None:
    """A scenario's briefing waits for a person to read it. Any other is only news."""
    window.push(BattleScreen(window, setup, engine))
    if setup.map.field.briefing and setup.is_scenario and HUMAN in setup.players:
        window.push(Briefing(window, setup))
    elif setup.map.field.briefing:
        window.notices.tell(setup.map.field.briefing)
    warn_of_strangers(window, setup)


def warn_of_strangers(window: Window, setup: Setup) -> None:
    """The units that the map places and the armies lack."""
    if isinstance(setup.map, Map) and (problems := strangers(setup.map, setup.armies)):
        lines = (printable(f"On this map, {problem.cause}.") for problem in problems)
        window.notices.warn("\n".join(lines), "the armies")


def go_on(window: Window, path: Path, save: Save, players: tuple[str, str] | None = None) -> None:
    setup, engine = setup_of(save, players), Engine.resume(save.record)
    whole = engine.record() == save.record
    same_players = without_folders(setup.players) == without_folders(save.header.players)
    slot = window.library.slot_of(path) if whole and same_players else None
    window.go_home()
    window.push(BattleScreen(window, setup, engine, slot))
    if not players and (seats := stand_ins(save)):
        print(printable(seats), file=sys.stderr)
        window.notices.warn(seats, "players")
    if changes := rule_changes(save.record, engine):
        window.notices.warn(changes, "rules")


def replay(window: Window, save: Save) -> None:
    window.push(ReplayScreen(window, setup_of(save), save.record, BattleScreen))
