"""The ways into a battle: a new one, a save, or a replay."""

import sys
from pathlib import Path

from game.files.errors import printable
from game.files.maps.loader import Map
from game.files.matchup import unknown_placed_units
from game.files.saves.save_file import Save, without_folders
from game.match.resume import replaced_players_notice, rule_changes_notice
from game.players.registry import HUMAN
from game.rules.engine import Engine
from game.ui.battle.briefing import BriefingScreen
from game.ui.battle.replay import ReplayScreen
from game.ui.battle.screen import BattleScreen
from game.ui.window import Window
from game.ui.window_match import BattleSetup


def start_battle(window: Window, setup: BattleSetup, engine: Engine) -> None:
    """A scenario's briefing waits for a person to read it. Any other is only news."""
    window.push(BattleScreen(window, setup, engine))
    if setup.map.field.briefing and setup.is_scenario and HUMAN in setup.players:
        window.push(BriefingScreen(window, setup))
    elif setup.map.field.briefing:
        window.notices.tell(setup.map.field.briefing)
    warn_of_missing_units(window, setup)


def warn_of_missing_units(window: Window, setup: BattleSetup) -> None:
    """The units that the map places and the armies lack."""
    if isinstance(setup.map, Map) and (problems := unknown_placed_units(setup.map, setup.armies)):
        lines = (printable(f"On this map, {problem.cause}.") for problem in problems)
        window.notices.warn("\n".join(lines), "the armies")


def resume_battle(window: Window, path: Path, save: Save, players: tuple[str, str] | None = None) -> None:
    setup, engine = BattleSetup.of_save(save, players), Engine.resume(save.record)
    whole = engine.record() == save.record
    same_players = without_folders(setup.players) == without_folders(save.header.players)
    slot = window.save_store.slot_of(path) if whole and same_players else None
    window.return_to_main_menu()
    window.push(BattleScreen(window, setup, engine, slot))
    if not players and (seats := replaced_players_notice(save)):
        print(printable(seats), file=sys.stderr)
        window.notices.warn(seats, "players")
    if changes := rule_changes_notice(save.record, engine):
        window.notices.warn(changes, "rules")


def open_replay(window: Window, save: Save) -> None:
    window.push(ReplayScreen(window, BattleSetup.of_save(save), save.record, BattleScreen))
