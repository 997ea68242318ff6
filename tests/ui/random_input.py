"""A seeded monkey at the real window. It goes on outings from the menu, and must find its way back from each."""

import inspect
import random
import time
from collections import Counter
from concurrent.futures import Future
from functools import cache, partial
from pathlib import Path

import pygame

from game.files.armies.reader import load_army
from game.files.exercises.challenges import challenges
from game.files.exercises.lessons import lessons
from game.files.maps.loader import load_map
from game.files.saves.save_folder import saves_in
from game.files.settings import AnimationSpeed
from game.model.decisions import Act
from game.model.orders import BreakRanks, EndPhase
from game.net.client.errands import invite
from game.net.client.joined_battles import JoinedBattle
from game.players import registry
from game.ui.battle.screen import BattleScreen
from game.ui.battle.start import start_battle
from game.ui.match_setup import BattleSetup
from game.ui.menus.campaign.screen import open_campaign
from game.ui.menus.main_menu import MainMenu
from game.ui.menus.network.battle import NetworkBattleScreen
from game.ui.menus.network.hosting import Hosting
from game.ui.menus.network.lobby import LobbyScreen, open_battle
from tests.support.campaigns import after_a_battle, begin
from tests.support.network import small_terms
from tests.ui.window_driver import FRAME

# Between them: squads, vehicles, flyers, buildings, regiments, heroes and a scenario's briefing.
BATTLES = (
    ("ford", "watch-skirmish", "horde-skirmish"),
    ("heath", "march", "thorn"),
    ("steading", "march-skirmish", "thorn-skirmish"),
    ("town", "watch", "horde"),
    ("snowfield", "thorn-skirmish", "watch-skirmish"),
    ("waste", "horde-skirmish", "march-skirmish"),
)
SIZES = ((1280, 720), (50, 30), (1281, 1023), (1920, 1080), (2560, 720))
_NAMES = (
    "SPACE SPACE TAB TAB ESCAPE RETURN RETURN R T E F Q H Z Y S W A D 1 2 3 LEFTBRACKET RIGHTBRACKET COMMA PERIOD "
    "LEFT RIGHT UP DOWN PAGEUP PAGEDOWN HOME END BACKSPACE DELETE MINUS EQUALS F1 F11 C V X"
)
_KEYS = [getattr(pygame, f"KSCAN_{name}") for name in _NAMES.split()]
_TEXTS = (
    "7",
    "0",
    "999999999999",
    "cover",
    " ",
    "<b>Bob",
    "Őrség",
    "Дружина",
    "../a/b",
    '"\\',
    "\t",
    "²",
    "🎲",
    "W" * 60,
)
# In the order in which they are tried.
_WAYS_OUT = (
    "Leave",
    "Main menu",
    "Close",
    "Discard",
    "Done",
    "Back",
    "Menu",
    "To battle",
    "Cancel",
    "Later",
    "All challenges",
)
_ROOT = Path(__file__).parents[2]
_FILES = [_ROOT / name for name in ("maps/heath.tmx", "assets/armies/thorn.toml", "pyproject.toml", "run.py", "no.tmx")]
_LONGEST_WAY = 60
_load_map = cache(load_map)


def kinds_of(kind):
    """The game's public subclasses of a class, leaving out abstract ones."""
    kinds = {each for child in kind.__subclasses__() for each in (child, *kinds_of(child))}
    return {
        each
        for each in kinds
        if each.__module__.startswith("game.") and not inspect.isabstract(each) and not each.__name__.startswith("_")
    }


class InlineExecutor:
    """Does background work on the spot, so that a seed repeats and no error is lost in a job that nobody reads."""

    def submit(self, work):
        future = Future()
        future.set_result(work())
        return future


class OnePixelSurface(pygame.Surface):
    """Everything is laid out and drawn as usual, but only one pixel is kept."""

    def set_clip(self, rect):
        self.asked_clip = rect
        super().set_clip(0, 0, 1, 1)


class FakeOsWindow:
    """Stands in for the system's window."""

    def __init__(self, real):
        self.size, self.destroy, self._surface = real.size, real.destroy, OnePixelSurface((1, 1))
        self.position = real.position
        self.flip = self.set_windowed = self.set_fullscreen = lambda **_: None

    def get_surface(self):
        if self._surface.size != self.size:
            self._surface = OnePixelSurface(self.size)
            self._surface.set_clip(None)
        return self._surface


class InputFuzzer:
    """`seen` counts the inputs that each kind of screen has had. `files` are those that it drops on the window."""

    files = _FILES

    def __init__(self, driver, seed):
        self.driver, self.window, self.chance = driver, driver.window, random.Random(seed)
        self.window.frame = FakeOsWindow(self.window.frame)
        self.seen = Counter()

    def outings(self):
        """Each leads from the menu to where it is let loose, and has a share of the inputs."""
        go, fight = self._go, self._fight
        lesson = f"Lesson {self.chance.randint(1, len(lessons()))}"
        challenge = f"Challenge {self.chance.randint(1, len(challenges()))}"
        return [
            (1, go),
            (2, partial(go, "Set up a battle")),
            (1, partial(go, "Set up a battle", "All maps")),
            (1, partial(go, "Set up a battle", "scenarios")),
            (1, partial(go, "Set up a battle", "all missions")),
            (1, partial(go, "Set up a battle", "Armies 2")),
            (4, partial(go, "Army builder", f"Choose {self.chance.choice(BATTLES)[1]}")),
            (1, partial(go, "Army builder", "Choose watch-skirmish", "Colours and figures")),
            (2, partial(go, "Settings")),
            (2, partial(go, "Rules")),
            (1, partial(go, "Learn to play")),
            (6, partial(go, "Learn to play", lesson)),
            (1, partial(go, "Learn to play", lesson, "Menu")),
            (1, partial(go, "challenges")),
            (4, partial(go, "challenges", challenge)),
            (1, partial(self._to_a_verdict, challenge)),
            (1, partial(self._in_a_campaign, "main menu", "campaigns")),
            (1, self._in_a_campaign),
            (1, partial(self._in_a_campaign, "go on")),
            (2, partial(self._in_a_campaign, "go on", "back", "Page: dead", "Page: roster", "Page: camp")),
            (1, partial(self._in_a_campaign, "go on", "Gain 1", "to the road", "march")),
            (1, partial(self._in_a_campaign, "go on", "Gain 2", "to the road", "march", "choose who fights")),
            (1, partial(self._in_a_campaign, "go on", "back", "Page: road", "march", "choose who fights", "to battle")),
            (1, partial(self._in_a_campaign, "go on", ends=True)),
            (1, partial(go, "play a friend", "join")),
            (1, partial(go, "play a friend", "host a battle")),
            (2, partial(self._with_a_friend, LobbyScreen)),
            (4, partial(self._with_a_friend, NetworkBattleScreen, "chat")),
            (1, partial(self._with_a_friend, NetworkBattleScreen, "invite")),
            (1, partial(go, "play a friend")),
            (4, partial(fight, 0)),
            (10, partial(fight, 1)),
            (12, partial(fight, 2)),
            (3, self._with_broken_ranks),
            (1, partial(fight, 0, battle=BATTLES[2], brief=True)),
            (1, partial(fight, None)),
            (3, partial(fight, None, "Watch the replay")),
            (1, partial(fight, None, "Watch the replay", "Take over from here")),
            (1, partial(fight, 0, "Menu", "save")),
            (1, partial(go, "Your record")),
            (2, partial(go, "Saved battles")),
            (1, partial(go, "Saved battles", "Delete")),
        ]

    def tour(self, pace):
        """Every outing once, with `pace` inputs for each share."""
        for share, start in self.outings():
            start()
            home = self.driver.screen
            for _ in range(share * pace):
                self.act(astray=home in self.window.screens[:-1])
            self.return_to_main_menu()

    def _go(self, *buttons):
        for name in buttons:
            self._click(self.driver.button(name).rect.center)
            self._frame()

    def _to_a_verdict(self, challenge):
        self._go("challenges", challenge, "roll the dice")
        screen = self.driver.game
        screen.match.judgement.result()
        while self.driver.screen is screen:
            self._frame(0.5)

    def _in_a_campaign(self, *buttons, ends=False):
        """From the aftermath of its first battle. Nothing in it has a name that could be taken for English."""
        road = {"1": {"first": True, "won": "2, 3", "lost": "3"}, "2": {"won": "3", "points": 90}, "3": {}}
        match = begin(self.window.save_store.folder.parent / "campaigns", road=road)
        self.window.settings.speed = AnimationSpeed.INSTANT
        open_campaign(self.window, after_a_battle(match, ends))
        self._frame()
        self._go(*buttons)

    def _with_a_friend(self, screen, *buttons):
        """At a battle that it hosts, whose other player never comes. The driver keeps it to loopback."""
        hosting, self.window.settings.speed = self.window.service(Hosting), AnimationSpeed.INSTANT
        hosting.serve()
        seats, watch = invite(hosting.server.key, small_terms(), lobby=screen is LobbyScreen).result()
        open_battle(self.window, JoinedBattle(seats[0], to_offer=(seats[1], watch)))
        client = self.driver.screen.visit.client
        while not (client.terms or client.has_given_up):
            time.sleep(0.002)
            self._frame()
        self._go(*buttons)

    def _fight(self, round, *buttons, battle=None, brief=False):
        """From the start of that round, or from the end of a short battle."""
        chance = self.chance
        name, *armies = battle or chance.choice(BATTLES if round is not None else BATTLES[::2])
        players = chance.choice((("human", "human"), ("human", "rush"), ("random", "human")))
        rounds = 1 if round is None else 4
        setup = BattleSetup(_load_map(name), tuple(map(load_army, armies)), players, chance.randrange(1000), rounds)
        engine, sides = setup.start(), [registry.make_player("rush", setup.seed, side) for side in (0, 1)]
        while engine.decision and (round is None or engine.battle.round < round):
            engine.give(sides[engine.decision.side].decide(engine.battle, engine.decision))
        self.window.settings.speed = chance.choice(
            (AnimationSpeed.INSTANT, AnimationSpeed.INSTANT, AnimationSpeed.FAST)
        )
        if brief:
            start_battle(self.window, setup, engine)
        else:
            self.window.push(BattleScreen(self.window, setup, engine))
        self._frame()
        self._go(*buttons)

    def _with_broken_ranks(self):
        """Every regiment broke ranks in the first round, and one of them is about to form up."""
        name, *armies = BATTLES[1]
        setup = BattleSetup(
            _load_map(name), tuple(map(load_army, armies)), ("human", "human"), self.chance.randrange(1000), 4
        )
        engine, sides = setup.start(), [registry.make_player("rush", setup.seed, side) for side in (0, 1)]
        while engine.battle.round < 2 or not isinstance(engine.decision, Act):
            battle, decision = engine.battle, engine.decision
            breaks = (order for unit in battle.units if not engine.check(order := BreakRanks(unit.id)))
            ending = EndPhase() if isinstance(decision, Act) else None
            engine.give(next(breaks, None) or ending or sides[decision.side].decide(battle, decision))
        self.window.push(BattleScreen(self.window, setup, engine))
        self._frame()
        loose = [id for id in engine.decision.units if engine.battle.units[id].out_of_ranks]
        self._go(f"Unit {self.chance.choice(loose)}", "Form up")

    def act(self, astray):
        """One input. If it is `astray` it soon backs out, or the rulebook would get most of them."""
        self.seen[type(self.driver.screen)] += 1
        gestures = {
            self._press: 24, self._point_and_click: 30, self._drag: 10, self._key: 20, self._wheel: 4,
            self._type: 4, self._shift: 2, self._half_click: 2, self._wander: 3.7, self._resize: 0.3,
            self._drop: 0.2, partial(self._key, (pygame.KSCAN_ESCAPE,)): 25 * astray,
        }  # fmt: skip
        self.chance.choices(list(gestures), list(gestures.values()))[0]()
        self._frame(self.chance.choice((FRAME, 0.5)))

    def return_to_main_menu(self):
        """By the buttons on the screen alone."""
        for scancode in (pygame.KSCAN_LSHIFT, pygame.KSCAN_LCTRL):
            self.driver.release(scancode)
        self._frame()
        for _ in range(_LONGEST_WAY):
            buttons = self.driver.buttons()
            ways = [name for name in buttons if name.startswith("Dismiss")]
            if isinstance(self.driver.screen, MainMenu) and not ways:
                return
            ways += [name for way in _WAYS_OUT for name in buttons if name.startswith(way)]
            # Any question can be answered with no, whatever that button is called.
            ways += {"no"} & {spot.id for spot in buttons.values()}
            assert ways, f"no way out of {self.window.screens} among {list(buttons)}"
            self._go("Close" if "Close" in ways else ways[0])
        raise AssertionError(f"a dead end at {self.window.screens}")

    def _frame(self, seconds=FRAME):
        self.window.step(seconds)
        if not self.window.screens:
            # It has quit, and starts the game again.
            self.window.push(MainMenu(self.window))
            self.window.step(0)

    def _place(self):
        chance, screen, (width, height) = self.chance, self.driver.screen, self.window.frame.size
        if (highlight := getattr(screen, "highlight", None)) and chance.random() < 0.5:
            return tuple(map(round, highlight.pixel))
        if isinstance(screen, BattleScreen) and chance.random() < 0.7:
            battle, chosen = screen.match.queue.battle, screen.tool.unit
            if units := [chosen] if chosen and chosen.on_table and chance.random() < 0.4 else battle.standing():
                x, y = chance.choice(chance.choice(units).models).at
                stray = chance.choice((0, 0, 15, 60))
                return self.driver.pixel((chance.gauss(x, stray), chance.gauss(y, stray)))
        return chance.randrange(-8, width + 8), chance.randrange(-8, height + 8)

    def _move(self, pixel):
        self.driver.post(pygame.MOUSEMOTION, pos=pixel, rel=(0, 0), buttons=(0, 0, 0))

    def _click(self, pixel, button=pygame.BUTTON_LEFT):
        self._move(pixel)
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.driver.post(kind, pos=pixel, button=button)

    def _press(self):
        hotspots = [spot for spot in self.window.painter.hotspots if spot.id]
        # It lingers, or it would see little of any screen.
        spot = self.chance.choice(hotspots)
        if (spot.label or spot.id).startswith((*_WAYS_OUT, "Rules", "Quit")):
            spot = self.chance.choice(hotspots)
        self._click(spot.rect.center)

    def _point_and_click(self):
        self._click(self._place(), self.chance.choice((1, 1, 1, 1, 1, 1, 2, 3)))

    def _half_click(self):
        kind = self.chance.choice((pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP))
        self.driver.post(kind, pos=self._place(), button=self.chance.randint(1, 5))

    def _drag(self):
        start, end, button = self._place(), self._place(), self.chance.choice((1, 1, 1, 3))
        self._move(start)
        self.driver.post(pygame.MOUSEBUTTONDOWN, pos=start, button=button)
        self._move(end)
        if self.chance.random() < 0.1:
            self._key()
        self.driver.post(pygame.MOUSEBUTTONUP, pos=end, button=button)

    def _key(self, among=_KEYS):
        scancode, control = self.chance.choice(among), self.chance.random() < 0.15
        if control:
            scancode = self.chance.choice((pygame.KSCAN_Z, pygame.KSCAN_Z, pygame.KSCAN_Y, scancode))
        scancodes = [pygame.KSCAN_LCTRL, scancode] if control else [scancode]
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            for each in scancodes:
                self.driver.post(kind, scancode=each, key=0, mod=pygame.KMOD_LCTRL * control)

    def _shift(self):
        self.chance.choice((self.driver.hold, self.driver.release, self.driver.release))(pygame.KSCAN_LSHIFT)

    def _wheel(self):
        self._move(self._place())
        self.driver.post(pygame.MOUSEWHEEL, x=0, y=self.chance.randint(-5, 4))

    def _type(self):
        self.driver.post(pygame.TEXTINPUT, text=self.chance.choice(_TEXTS))

    def _wander(self):
        self._move(self._place())
        if self.chance.random() < 0.2:
            self.driver.post(self.chance.choice((pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST, pygame.QUIT)))

    def _drop(self):
        self.window.save_store.flush()
        saves = saves_in(self.window.save_store.folder)[:1]
        self.driver.post(pygame.DROPFILE, file=str(self.chance.choice((*self.files, *saves))))

    def _resize(self):
        odd = self.chance.randint(1280, 1700), self.chance.randint(720, 1100)
        self.window.frame.size = self.chance.choice((*SIZES, SIZES[0], SIZES[0], odd))
