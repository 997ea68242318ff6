"""Opens the screen for a new battle, a saved battle or a replay."""

import sys
from pathlib import Path

from game.files.errors import printable
from game.files.maps.loader import Map
from game.files.matchup import unknown_placed_units
from game.files.saves.save_file import Save, without_folders
from game.i18n import tr
from game.match.resume import replaced_players_notice, rule_changes_notice
from game.model.battle import Battle
from game.players.registry import HUMAN
from game.rules.engine import Engine
from game.ui.battle.briefing import BriefingScreen
from game.ui.battle.replay import ReplayScreen
from game.ui.battle.screen import BattleScreen
from game.ui.match_setup import BattleSetup
from game.ui.window import Window


def start_battle(window: Window, setup: BattleSetup, engine: Engine) -> None:
    """Opens a new battle, with its briefing."""
    window.push(BattleScreen(window, setup, engine))
    brief(window, setup, engine.battle)
    warn_of_missing_units(window, setup)


def brief(window: Window, setup: BattleSetup, battle: Battle) -> None:
    """The briefing of a mission or a scenario waits to be read, and any other is a notice."""
    if setup.needs_briefing and HUMAN in setup.players:
        window.push(BriefingScreen(window, setup, battle))
    elif setup.map.field.briefing:
        window.notices.tell(tr(setup.map.field.briefing))


def warn_of_missing_units(window: Window, setup: BattleSetup) -> None:
    """Warns of each unit that the map places but that its side's army lacks."""
    if isinstance(setup.map, Map) and (problems := unknown_placed_units(setup.map, setup.armies)):
        lines = (printable(tr("On this map: {problem}.", problem=problem.cause)) for problem in problems)
        window.notices.warn("\n".join(lines), "the armies")


def resume_battle(window: Window, path: Path, save: Save, players: tuple[str, str] | None = None) -> None:
    """Opens a saved battle. It keeps its save slot only if neither its history nor its players have changed."""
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
