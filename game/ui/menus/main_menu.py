"""The main menu."""

from functools import partial
from pathlib import Path

from pygame import Rect

from game.campaign.files.save_file import CampaignHeader
from game.campaign.files.save_store import saved_campaigns
from game.campaign.progress import Stage
from game.campaign.text.summaries import progress_text
from game.files.armies.reader import load_army
from game.files.disk import file_stamp
from game.files.errors import BadFile
from game.files.exercises.challenges import challenges
from game.files.maps.loader import load_map
from game.files.matchup import DEFAULT_ARMIES, DEFAULT_MAP
from game.files.saves.save_file import SaveHeader, read_save
from game.i18n import tr, tr_name
from game.rules.dice import fresh_seed
from game.ui.art.emblem import emblem, title_picture
from game.ui.battle import start
from game.ui.challenges.challenge_list import ChallengeListScreen, still_to_win
from game.ui.help.screen import HelpScreen
from game.ui.match_setup import DEFAULT_PLAYERS, BattleSetup
from game.ui.menus.battle_setup import SetupScreen
from game.ui.menus.builder.screen import open_builder
from game.ui.menus.campaign.campaign_list import CampaignListScreen
from game.ui.menus.campaign.screen import open_campaign_save
from game.ui.menus.file_drop import open_dropped
from game.ui.menus.load_battle import LoadScreen
from game.ui.menus.quick_battle import QuickBattles
from game.ui.menus.summaries import progress
from game.ui.menus.win_record import RecordScreen
from game.ui.settings.screen import SettingsScreen
from game.ui.tutorial.lesson_list import LessonListScreen
from game.ui.widgets.buttons import ENTER, Button, columns
from game.ui.widgets.painter import Painter
from game.ui.widgets.theme import ACCENT, BAD, HEADING, LOGO, SMALL, TEXT
from game.ui.window import Screen, Window


class MainMenu(Screen):
    """The first screen, which stays beneath all others. It opens the rules and dropped files on their behalf."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._quick_battles = QuickBattles()
        self._changes = -1
        self._last: tuple[Path, SaveHeader | CampaignHeader] | None = None

    def _latest(self) -> tuple[Path, SaveHeader | CampaignHeader] | None:
        """The unfinished battle or campaign that was played last."""
        store = self.window.save_store
        campaign = next((each for each in saved_campaigns(store) if each[1].stage is not Stage.ENDED), None)
        found: list[tuple[Path, SaveHeader | CampaignHeader] | None] = [campaign, store.unfinished()]
        return max(filter(None, found), key=lambda each: file_stamp(each[0]) or (0, 0), default=None)

    def _continue_button(self) -> list[Button]:
        """The button that goes on with the latest unfinished battle or campaign, if there is one."""
        save_store = self.window.save_store
        if save_store.changes != self._changes:
            self._changes, self._last = save_store.changes, self._latest()
        if not self._last:
            return []
        path, header = self._last
        if isinstance(header, CampaignHeader):
            about, go_on = (
                f"{tr_name(header.title)}: {progress_text(header)}",
                partial(open_campaign_save, self.window, path),
            )
            return [Button("continue", tr("Continue"), go_on, ENTER, lit=True, tip=about)]
        first, second = map(tr_name, header.armies)
        about = tr(
            "{map}: {first} against {second}. {progress}.",
            map=header.heading,
            first=first,
            second=second,
            progress=progress(header),
        )
        return [Button("continue", tr("Continue"), partial(self._continue, path), ENTER, lit=True, tip=about)]

    def _continue(self, path: Path) -> None:
        self.window.save_store.flush()
        try:
            start.resume_battle(self.window, path, read_save(path))
        except BadFile as error:
            self.window.notices.warn(str(error), "loading")

    def _quick_battle(self) -> None:
        setup = self._quick_battles.set_up(fresh_seed())
        start.start_battle(self.window, setup, setup.start())

    def _first_battle(self, enemy: str) -> None:
        """The battle that follows the lessons, on a map with no mission to learn."""
        map, armies = load_map(DEFAULT_MAP), (load_army(DEFAULT_ARMIES[0]), load_army(DEFAULT_ARMIES[1]))
        setup = BattleSetup(map, armies, (DEFAULT_PLAYERS[0], enemy), fresh_seed(), map.field.rounds)
        start.start_battle(self.window, setup, setup.start())

    def _challenges_button(self) -> Button:
        window, total = self.window, len(challenges())
        won = total - len(still_to_win(window.settings))
        label = tr("Challenges: {won} of {total}", won=won, total=total) if won else tr("Challenges")
        tip = tr("{won} of {total} won", won=won, total=total)
        return Button("challenges", label, lambda: window.push(ChallengeListScreen(window)), tip=tip)

    def _play_a_friend(self) -> None:
        # The network's libraries would slow every start of the game.
        from game.ui.menus.network.battle_list import NetworkScreen

        self.window.push(NetworkScreen(self.window))

    def _open_settings(self) -> None:
        self.window.push(SettingsScreen(self.window, (0, 1), lambda side: tr("Side {number}", number=side + 1)))

    def handle_dropped_file(self, path: str) -> bool:
        open_dropped(self.window, path)
        return True

    def open_rules(self, topic: str = "") -> None:
        self.window.push(HelpScreen(self.window, topic))

    def draw(self, painter: Painter) -> None:
        window, middle, top = self.window, painter.area.centerx, painter.area.height // 2 - 272
        painter.surface.blit(title_picture(painter.surface.size))
        if window.screens[-1] is not self:
            # A dialog would cut the title and the buttons in half.
            return
        painter.image(emblem(round(128 * painter.scale)), middle, top)
        painter.text("Steadfast", middle, top + 104, LOGO, TEXT, "centre")
        painter.text(tr("A tabletop wargame"), middle, top + 156, HEADING._replace(bold=False), ACCENT, "centre")
        unfinished = self._continue_button()
        new = not unfinished and not window.settings.lessons_done
        battles = (
            *unfinished,
            Button(
                "learn to play",
                tr("Learn to play"),
                lambda: window.push(LessonListScreen(window, self._first_battle)),
                lit=new,
            ),
            Button(
                "quick battle",
                tr("Quick battle"),
                self._quick_battle,
                None if unfinished else ENTER,
                lit=not (unfinished or new),
            ),
            Button("set up a battle", tr("Set up a battle"), lambda: window.push(SetupScreen(window))),
            Button("campaigns", tr("Campaigns"), lambda: window.push(CampaignListScreen(window))),
            self._challenges_button(),
            Button("play a friend", tr("Play a friend"), self._play_a_friend),
        )
        others = (
            Button("army builder", tr("Army builder"), partial(open_builder, window)),
            Button("saved battles", tr("Saved battles"), lambda: window.push(LoadScreen(window))),
            Button("record", tr("Your record"), lambda: window.push(RecordScreen(window))),
            Button("rules", tr("Rules"), self.open_rules),
            Button("settings", tr("Settings"), self._open_settings),
            Button("quit", tr("Quit"), window.quit),
        )
        # The picture is empty under the title, and dark along its foot.
        for buttons, y, pitch, height in ((battles, top + 196, 224, 52), (others, painter.area.bottom - 60, 168, 40)):
            row = Rect(0, y, min(pitch * len(buttons) - 16, painter.area.width - 48), height).move_to(centerx=middle)
            for button, place in zip(buttons, columns(row, len(buttons), 16), strict=True):
                button.draw(painter, place)
        painter.paragraph(window.store.error_text, Rect(16, 16, middle - 112, 64), SMALL, BAD)
