"""Opens the window, for the commands that need it, and stands guard over its loop."""

import gc
import sys
import traceback
from collections.abc import Callable
from functools import partial

from game.files.library import Library
from game.files.problems import printable
from game.files.saves import saves_folder
from game.files.settings import SettingsFile, usual_path
from game.ui.display import NoDisplay
from game.ui.reporting import Evidence, report, summary
from game.ui.screens.battle import BattleScreen
from game.ui.screens.fault import FaultScreen
from game.ui.screens.menu import Menu
from game.ui.screens.replay import ReplayScreen
from game.ui.window import Window

_NO_DISPLAY = "There is no display to open a window on. `steadfast simulate` plays battles without one."


def launch(first: Callable[[Window], object] | None = None) -> int:
    """`first` opens a screen over the main menu. Returns the exit status."""
    try:
        window = Window(SettingsFile(usual_path()), Library(saves_folder()))
    except NoDisplay:
        print(_NO_DISPLAY, file=sys.stderr)
        return 1
    if window.store.trouble:
        print(window.store.trouble, file=sys.stderr)
    window.push(Menu(window))
    # What is loaded by now lasts as long as the process, and a full collection that walked it would cost a frame.
    gc.freeze()
    if first:
        window.soon(partial(first, window))
    try:
        return guard(window)
    finally:
        window.close()


def guard(window: Window) -> int:
    """Runs the loop to its end. An unexpected error ends only the battle, unless it cannot even be shown."""
    status = 0
    while window.screens:
        try:
            window.run()
        except Exception as error:
            status, lines = 1, _account(window, error)
            print("Steadfast met an unexpected error.", *lines, sep="\n", file=sys.stderr)
            if not window.screens or isinstance(window.screens[-1], FaultScreen):
                traceback.print_exception(error)
                break
            window.forget_input()
            window.go_home()
            window.push(FaultScreen(window, lines))
    return status


def _account(window: Window, error: Exception) -> list[str]:
    evidence, lines = Evidence("outside any battle"), [summary(error)]
    window.library.flush()
    for screen in window.screens:
        if isinstance(screen, ReplayScreen):
            evidence = screen.evidence()
        elif isinstance(screen, BattleScreen):
            evidence, path = screen.match.evidence(), screen.match.keeper.slot.path
            lines[1:] = [printable(f"The battle is kept in {path}")] if path else []
    return [*lines, report(window, error, evidence)]
