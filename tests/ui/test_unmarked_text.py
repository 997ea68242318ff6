"""In the pseudo-language, no English is left on any screen of the window."""

import random
import sys
from types import SimpleNamespace
from typing import get_args

import pygame
import pytest

from game.campaign.campaign_match import CampaignMatch
from game.campaign.files.loader import load_campaign
from game.campaign.files.reader import built_in_campaigns, read_campaign
from game.campaign.headless import take_step
from game.files.exercises.lessons import lessons
from game.files.languages import language_name, languages
from game.files.maps.loader import Map, built_in_scenarios, load_map
from game.files.maps.tiled.scenery import Scenery
from game.files.matchup import armies_for
from game.files.settings import AnimationSpeed
from game.i18n import tr_name
from game.match.standing_answers import always_ask, standing_order
from game.model import decisions as ask
from game.players.registry import make_player
from game.rules import dice
from game.rules.engine import Engine
from game.rules.special.registry import RULES
from game.ui.battle.screen import BattleScreen
from game.ui.battle.start import start_battle
from game.ui.launch import run_guarded
from game.ui.match_setup import BattleSetup
from game.ui.menus.campaign.screen import open_campaign
from game.ui.menus.error_screen import ErrorScreen
from game.ui.settings import game_page
from game.ui.tools.look_ahead import LookAheadTool
from game.ui.tools.tool import Tool
from game.ui.tutorial.screen import ReadingTool
from game.ui.widgets import theme
from game.ui.widgets.painter import Painter
from game.ui.window import Screen
from tests.conftest import FULL
from tests.support.builders import Table, squad, vehicle, weapon
from tests.support.generators import crowded_battle
from tests.support.network import small_terms
from tests.support.pseudo_language import pseudo_language, translate_names, unaccented, unmarked
from tests.support.rare_decisions import rare_decisions
from tests.ui.random_input import FakeOsWindow, InputFuzzer, kinds_of
from tests.ui.sample_battles import skirmish

pytestmark = pytest.mark.usefixtures("cheap")

# What is the same in every language: paths, files' names, colours' codes, and keys that bear a letter or a number.
UNTRANSLATED = (r"#[0-9a-f]{6}\b", r"\S*/\S+", r"\S+\.(?:tmx|toml|py|steadfast|json|zip)\b", r"\b(?:[A-Z]|F\d+)\b")
# And so is an invitation.
UNTRANSLATED += (r"steadfast-\S*",)
# Of a crowded battle's table, where its objective is.
MIDDLE = (330, 240)


def is_kept(text, place):
    """The game's own name on its menu, or a name in a field, which the player edits as it is stored."""
    return ("main_menu" in place and text == "Steadfast") or ("text_field" in place and tr_name(text) != text)


def is_a_key(text, place):
    """A special rule as an army file spells it, which the rulebook lists."""
    return "page_layout" in place and text.removesuffix(" N") in {rule.name for rule in RULES}


class Recorder:
    """Notes each text that the window draws or would show as a tip, and the code that asked for it."""

    def __init__(self, monkeypatch):
        self.texts, self._lines = {}, set()
        render_text, wrapped, spot = theme.render_text, theme.wrapped, Painter.spot

        def noting_render_text(text, *given):
            # The lines of a paragraph may split a name, and the paragraph has been noted whole.
            if text.removesuffix(" …") not in self._lines and sys._getframe(1).f_code is not Painter.width.__code__:
                self._note(text)
            return render_text(text, *given)

        def noting_wrapped(text, *given):
            self._note(text)
            self._lines.update(lines := wrapped(text, *given))
            return lines

        def noting_spot(painter, *given, **named):
            under_pointer = spot(painter, *given, **named)
            self._note(painter.hotspots[-1].tip)
            return under_pointer

        monkeypatch.setattr(Painter, "spot", noting_spot)
        for module in [module for name, module in sys.modules.items() if name.startswith("game.ui.")]:
            for name, replacement in (("render_text", noting_render_text), ("wrapped", noting_wrapped)):
                if hasattr(module, name):
                    monkeypatch.setattr(module, name, replacement)

    def _note(self, text):
        if text not in self.texts:
            frame = sys._getframe(2)
            while frame.f_globals["__name__"].startswith("game.ui.widgets"):
                frame = frame.f_back
            self.texts[text] = f"{frame.f_globals['__name__']}:{frame.f_lineno}"

    def check(self, names=()):
        texts = {text: place for text, place in self.texts.items() if not is_kept(text, place)}
        texts = {text: place for text, place in texts.items() if not is_a_key(text, place)}
        found = unmarked(texts, [*names, *map(language_name, languages())], UNTRANSLATED)
        assert not found, "\n".join(found)


@pytest.fixture
def recorder(monkeypatch):
    monkeypatch.setattr(game_page, "use_language", lambda code: None)
    with pseudo_language():
        yield Recorder(monkeypatch)


@pytest.fixture
def driver(recorder, driver, monkeypatch):
    """It finds a button by its id or its English label."""

    def buttons():
        spots = [spot for spot in driver.window.painter.hotspots if spot.action]
        return {spot.id: spot for spot in spots} | {unaccented(spot.label): spot for spot in spots if spot.label}

    monkeypatch.setattr(driver, "buttons", buttons)
    return driver


class Visitor(InputFuzzer):
    """A monkey that types nothing, so that every name stays one that the catalog has."""

    # The others would be answered with an army's keys or a parser's own words, which stay in English.
    files = tuple(file for file in InputFuzzer.files if file.name not in ("pyproject.toml", "run.py"))

    def _type(self):
        pass

    def _key(self, among=(pygame.KSCAN_SPACE, pygame.KSCAN_TAB, pygame.KSCAN_RETURN, pygame.KSCAN_F1, pygame.KSCAN_H)):
        super()._key(among)


def test_every_screen(recorder, driver, monkeypatch):
    monkeypatch.setattr(dice.random, "randrange", random.Random(0).randrange)
    # The names in the campaign's own army.
    translate_names(names=["Command", "Rifles", "Aid", "Mob"])
    translate_names(small_terms().armies, [small_terms().field])
    visitor = Visitor(driver, 0)
    visitor.tour(60 if FULL else 2)
    assert set(visitor.seen) == kinds_of(Screen) - {ErrorScreen}
    recorder.check()


@pytest.mark.parametrize("name", built_in_campaigns())
def test_the_shipped_campaigns(recorder, driver, name):
    driver.window.frame = FakeOsWindow(driver.window.frame)
    match = CampaignMatch(load_campaign(read_campaign(name), 1, "rush").save)
    while not match.progress.past:
        take_step(match, "rush", "rush")
    open_campaign(driver.window, match.save)
    driver.settle()
    for id in ("show all", "go on", "choose for me", "Page: dead", "Page: roster", "Page: camp", "Page: road"):
        if id in driver.buttons():
            driver.press(id)
    for id in (f"Place {match.progress.open[0]}", "march", "choose who fights"):
        driver.press(id)
    recorder.check()


@pytest.mark.parametrize("name", built_in_scenarios())
def test_the_briefing_and_the_table_of_each_scenario(recorder, driver, name):
    driver.window.frame, map = FakeOsWindow(driver.window.frame), load_map(name)
    setup = BattleSetup(map, armies_for(map, None), ("human", "human"), 1, map.field.rounds)
    start_battle(driver.window, setup, setup.start())
    driver.settle()
    driver.press("To battle")
    areas = [area.inside for trigger in map.field.scenario.triggers for area in trigger.areas]
    point_at(driver, driver.battle.standing(), (*map.field.objectives, *areas))
    recorder.check()


def situations():
    """Yields a position each time that random play reaches a new kind of decision for a new kind of unit."""
    seen, unseen = set(), set(get_args(ask.Decision))
    for table in rare_decisions():
        unseen.discard(type(table.decision))
        yield table
    for seed in range(150):
        engine = Engine.start(*crowded_battle(seed, (None, "tank", "flyer")[seed % 3]), seed)
        players = [make_player("random", seed, side) for side in (0, 1)]
        while decision := engine.decision:
            kind = type(decision), getattr(decision, "kind", None) or getattr(decision, "phase", None)
            if isinstance(decision, ask.Act):
                kind += seed % 3, FULL and engine.battle.round > 1
            # A question that can gain nothing is answered for the player, and so shows no card.
            if kind not in seen and not standing_order(engine.battle, decision, always_ask):
                seen.add(kind)
                unseen.discard(type(decision))
                record = engine.record()
                yield SimpleNamespace(opening=next(record.battles()), engine=Engine.resume(record))
            engine.give(players[decision.side].decide(engine.battle, decision))
        if seed >= 2 and not unseen:
            return
    raise AssertionError(f"no battle came to {unseen}")


def point_at(driver, units, places=()):
    for place in (*(unit.models[0].at for unit in units), *places):
        driver.hover(driver.pixel(place))


def test_every_tool_prompt_and_card(recorder, driver, sit):
    driver.window.frame = FakeOsWindow(driver.window.frame)
    tools, pressed, tried = set(), set(), set()

    def is_new(engine, id):
        """Whether no such unit has been chosen in this phase. At the full count, every unit is."""
        if id is None or FULL:
            return True
        unit = engine.battle.units[id]
        kind = engine.battle.phase, bool(unit.entry.files), unit.aboard is None, unit.models[0].profile.rules
        return kind not in tried and not tried.add(kind)

    def sit_with(table, unit):
        driver.window.return_to_main_menu()
        sit(SimpleNamespace(opening=table.opening, engine=table.engine.copy(), retreats=True))
        if f"Unit {unit}" in driver.buttons():
            driver.press(f"Unit {unit}")

    def look_around(places=()):
        if isinstance(driver.screen, BattleScreen):
            tools.add(type(driver.screen.overlays.ruler or driver.screen.tool))
            point_at(driver, driver.battle.standing()[:: 1 if FULL else 2], (MIDDLE, *places))

    for table in situations():
        field = table.opening.field
        translate_names(table.opening.armies, [field])
        for number, unit in enumerate(getattr(table.engine.decision, "units", [None])):
            if not is_new(table.engine, unit):
                continue
            sit_with(table, unit)
            look_around(() if number else (piece.area.inside for piece in field.terrain))
            for id in [spot.id for spot in driver.window.painter.hotspots if spot.action]:
                if (kind := id.rstrip("0123456789")) not in pressed and id in driver.buttons():
                    pressed.add(kind)
                    driver.press(id)
                    look_around()
                    sit_with(table, unit)
    recorder.check()
    # A lesson's tool is met among the screens, and looking ahead has a test of its own.
    assert tools >= {kind for kind in kinds_of(Tool) if not kind.__subclasses__()} - {ReadingTool, LookAheadTool}


def test_looking_ahead(recorder, driver, sit):
    table = Table(squad(5, (260, 200)), [squad(5, (260, 300)), vehicle((900, 650))], phase="movement")
    translate_names(table.opening.armies)
    sit(table)
    driver.game.tool = LookAheadTool(driver.game.selection)
    for unit in range(3):
        driver.click(driver.on(unit))
        point_at(driver, driver.battle.standing())
    assert "In its next turn, if nobody moves." in map(unaccented, recorder.texts)
    recorder.check()


def test_the_steps_of_firing(recorder, driver, sit):
    guns = [
        weapon("heavy", key, range=400, min_range=30, S=5, rules=rules)
        for key, rules in (
            ("howitzer", ("blast 20",)),
            ("fumes", ("blast 40", "smoke", "one use")),
            ("torch", ("flame",)),
        )
    ]
    blue = [vehicle((300, 150), weapons=guns), squad(2, (430, 400))]
    table = Table(blue, squad(5, (260, 400)), phase="shooting")
    translate_names(table.opening.armies)
    sit(table)
    for step in (driver.on(2), "cancel", "smoke", "split fire", driver.on(2), "best place"):
        driver.press(step) if isinstance(step, str) else driver.click(step)
        point_at(driver, driver.battle.standing(), [(340, 410), (300, 300), (1000, 700)])
    recorder.check()


@pytest.mark.parametrize("seed", range(6 if FULL else 1))
def test_the_dice_and_callouts_of_a_whole_battle(recorder, driver, tmp_path, seed):
    field, armies = crowded_battle(seed, ("tank", "flyer", None)[seed % 3])
    translate_names(armies, [field])
    map = Map(name="test", path=tmp_path, field=field, scenery=Scenery(field.size, (16, 16)))
    setup, window = BattleSetup(map, armies, ("rush", "rush"), seed, 3), driver.window
    window.frame, window.settings.speed = FakeOsWindow(window.frame), AnimationSpeed.FAST
    window.push(BattleScreen(window, setup, setup.start()))
    while isinstance(driver.screen, BattleScreen):
        window.step(0.25)
    assert any("dice_tray" in place for place in recorder.texts.values())
    recorder.check()


def test_every_step_of_every_lesson(recorder):
    steps = [step for lesson in lessons().values() for step in lesson.steps]
    assert unmarked({text: step.title for step in steps for text in (step.title, step.say, step.ask)}) == []


def test_the_screen_after_an_error(recorder, driver, monkeypatch):
    driver.open(skirmish())
    monkeypatch.setattr(BattleScreen, "draw", lambda *_: 1 / 0)
    draw = ErrorScreen.draw
    monkeypatch.setattr(ErrorScreen, "draw", lambda *given: (draw(*given), driver.post(pygame.QUIT)))
    assert run_guarded(driver.window) == 1
    assert any("error_screen" in place for place in recorder.texts.values())
    recorder.check(["ZeroDivisionError: division by zero"])
