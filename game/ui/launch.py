"""Opens the window for the commands that need it, and catches the errors of its loop."""

import gc
import sys
import traceback
from collections.abc import Callable
from functools import partial

from game.files.errors import printable
from game.files.saves.save_folder import saves_folder
from game.files.saves.save_store import SaveStore
from game.files.settings import SettingsFile, default_settings_path
from game.i18n import tr, translatable
from game.ui.battle.replay import ReplayScreen
from game.ui.battle.screen import BattleScreen
from game.ui.display import NoDisplay
from game.ui.error_report import ErrorContext, error_summary, write_error_report
from game.ui.menus.error_screen import ErrorScreen
from game.ui.menus.main_menu import MainMenu
from game.ui.window import Window

_NO_DISPLAY = translatable("There is no display to open a window on. `steadfast simulate` plays battles without one.")


def launch(first: Callable[[Window], object] | None = None) -> int:
    """Runs the window until it is closed, and returns the exit status. `first` opens a screen over the main menu."""
    try:
        window = Window(SettingsFile(default_settings_path()), SaveStore(saves_folder()))
    except NoDisplay:
        print(tr(_NO_DISPLAY), file=sys.stderr)
        return 1
    if window.store.error_text:
        print(window.store.error_text, file=sys.stderr)
    window.push(MainMenu(window))
    # What is loaded by now lasts as long as the process, and a full collection that walked it would cost a frame.
    gc.freeze()
    if first:
        window.call_soon(partial(first, window))
    try:
        return run_guarded(window)
    finally:
        window.close()


def run_guarded(window: Window) -> int:
    """Runs the loop to its end. An unexpected error ends only the battle, unless it cannot even be shown."""
    status = 0
    while window.screens:
        try:
            window.run()
        except Exception as error:
            status, lines = 1, _report_error(window, error)
            print(tr("Steadfast met an unexpected error."), *lines, sep="\n", file=sys.stderr)
            if not window.screens or isinstance(window.screens[-1], ErrorScreen):
                traceback.print_exception(error)
                break
            window.forget_input()
            window.return_to_main_menu()
            window.push(ErrorScreen(window, lines))
    return status


def _report_error(window: Window, error: Exception) -> list[str]:
    """Writes a report of the error, and returns the lines that tell the player of it."""
    error_context, lines = ErrorContext("outside any battle"), [error_summary(error)]
    window.save_store.flush()
    for screen in window.screens:
        if isinstance(screen, ReplayScreen):
            error_context = screen.error_context()
        elif isinstance(screen, BattleScreen):
            error_context, path = screen.match.error_context(), screen.match.autosaver.slot.path
            lines[1:] = [printable(tr("The battle is kept in {path}", path=path))] if path else []
    return [*lines, write_error_report(window, error, error_context)]
