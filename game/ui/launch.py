"""Opens the window, for the commands that need it."""

import sys

from game.files.settings import SettingsFile, usual_path
from game.rules.engine import Refused
from game.ui.match import Setup
from game.ui.screens.battle import BattleScreen
from game.ui.screens.menu import Menu
from game.ui.window import NoDisplay, Window

_NO_DISPLAY = "There is no display to open a window on. `steadfast simulate` plays battles without one."


def launch(setup: Setup | None = None) -> int:
    """At the main menu, or in a battle. Returns the exit status."""
    try:
        engine = setup.start() if setup else None
        window = Window(SettingsFile(usual_path()))
    except (Refused, NoDisplay) as error:
        print(_NO_DISPLAY if isinstance(error, NoDisplay) else error, file=sys.stderr)
        return 1
    if window.store.trouble:
        print(window.store.trouble, file=sys.stderr)
    window.push(Menu(window))
    if setup and engine:
        window.push(BattleScreen(window, setup, engine))
    window.run()
    return 0
