"""Opens a file that was dropped on the window, when the screen in view has no use for it."""

from functools import partial
from pathlib import Path

from game.campaign.files.reader import is_campaign
from game.campaign.files.save_file import is_campaign_save
from game.files.errors import BadFile, printable
from game.files.maps.loader import MAP_SUFFIXES
from game.files.missions.reader import is_mission_file
from game.files.saves.save_file import is_save, read_save
from game.i18n import tr
from game.ui.battle import start
from game.ui.battle.screen import BattleScreen
from game.ui.forms.confirm_dialog import ConfirmDialog
from game.ui.menus.battle_setup import SetupScreen
from game.ui.menus.builder.screen import open_army
from game.ui.menus.campaign.campaign_list import CampaignListScreen
from game.ui.menus.campaign.screen import open_campaign_save
from game.ui.window import Window


def open_dropped(window: Window, file: str) -> None:
    """Opens a dropped map, campaign, army, mission or save. A battle in progress is left only if the player agrees."""
    path = Path(file)
    battles = [screen for screen in window.screens if isinstance(screen, BattleScreen)]
    if not is_save(path) and path.suffix.lower() not in (".toml", *MAP_SUFFIXES):
        window.notices.tell(printable(tr("{file} is not a map, an army or a save.", file=path.name)))
    elif battles:
        safe = all(battle.match.autosaver.safe for battle in battles)
        detail = (
            tr("This battle is saved, and you can go on with it later.")
            if safe
            else tr("This battle could not be saved.")
        )
        answers = [(tr("Open it"), partial(_open, window, path))]
        window.push(ConfirmDialog(window, tr("Open {file}?", file=path.name), detail, answers))
    else:
        _open(window, path)


def _open(window: Window, path: Path) -> None:
    if is_campaign_save(path):
        open_campaign_save(window, path)
    elif is_campaign(path):
        window.return_to_main_menu()
        window.push(CampaignListScreen(window, str(path)))
    elif is_save(path):
        _open_save(window, path)
    elif path.suffix.lower() == ".toml" and is_mission_file(path):
        window.return_to_main_menu()
        window.push(SetupScreen(window, mission=str(path)))
    elif path.suffix.lower() == ".toml":
        window.return_to_main_menu()
        open_army(window, str(path))
    else:
        window.return_to_main_menu()
        window.push(SetupScreen(window, map=str(path)))


def _open_save(window: Window, path: Path) -> None:
    window.save_store.flush()
    try:
        save = read_save(path)
    except BadFile as error:
        window.notices.warn(str(error), "loading")
        return
    if save.header.result:
        window.return_to_main_menu()
        start.open_replay(window, save)
    else:
        start.resume_battle(window, path, save)
