"""Battle set-up: the map, mission and armies, the players and their names, the rounds, skirmish rules and seed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

import pygame
from msgspec.structs import replace
from pygame import Event, Rect, Surface

from game.files.armies.reader import ArmySource, load_army_source
from game.files.armies.regularity import irregularities
from game.files.disk import display_path
from game.files.errors import BadFile
from game.files.maps import limits
from game.files.maps.generator.recipe import RANDOM_MAPS
from game.files.maps.loader import Map, load_map
from game.files.matchup import DEFAULT_ARMIES, DEFAULT_MAP, unknown_placed_units
from game.files.missions.reader import is_mission_file
from game.files.saves.save_file import is_save
from game.files.settings import LastSetup
from game.i18n import cached_per_language, tr, tr_name, tr_plural, translatable
from game.model.temper import Temper
from game.players.registry import LEVELS, PLAYER_NAMES, player_label
from game.rules.dice import fresh_seed
from game.rules.engine import Refused
from game.text.scenario_words import scenario_text
from game.text.scenarios.goals import role_name
from game.ui.art.map_preview import map_preview
from game.ui.art.saved_map import AnyMap
from game.ui.battle import start
from game.ui.forms.form import Scroll
from game.ui.forms.layout import page, panel
from game.ui.forms.screen import FormScreen
from game.ui.forms.text_field import TextField
from game.ui.graphics.surface_cache import SurfaceCache
from game.ui.match_setup import DEFAULT_PLAYERS, BattleSetup
from game.ui.menus.army_list import draw_army_size, draw_army_units
from game.ui.menus.pickers import ArmyPicker, MapPicker, MissionPicker, fitted_width
from game.ui.menus.summaries import irregular_text, map_facts
from game.ui.widgets.buttons import ENTER, ESCAPE, Button, badge, caption, columns, radio_buttons, stepper
from game.ui.widgets.painter import Painter
from game.ui.widgets.side_marks import side_mark
from game.ui.widgets.theme import (
    ACCENT,
    BACKGROUND,
    BAD,
    BODY,
    DIM,
    HEADING,
    PANEL,
    SMALL,
    STRONG,
    TITLE,
    wrapped,
)
from game.ui.window import Window

T = TypeVar("T")
_FAR_APART = 1.15
_SKIRMISH = translatable(
    "Every wound strikes a part of the body, not only those of heroes and monsters. It suits a few models a side."
)
_HANDICAP = translatable(
    "This role takes only a share of its points: the general's unit, and then each other unit that still fits."
)
_TEMPER = translatable("A bold enemy presses on and shrugs off its losses. A wary one keeps out of harm's way.")
_SEED = translatable("The same seed and the same orders give the same dice. It also makes the random map.")


@cached_per_language
def _kept_previews() -> Callable[[AnyMap, int], Surface]:
    """A preview has words and a distance on it, so those that are kept go when the way of writing them changes."""
    return SurfaceCache(pictures=4)(map_preview)


def _preview(map: AnyMap, width: int) -> Surface:
    return _kept_previews()(map, width)


def draw_map_preview(painter: Painter, frame: Rect, map: AnyMap) -> None:
    painter.box(frame, BACKGROUND)
    painter.image(_preview(map, fitted_width(map, painter.pixels(frame).size)), *frame.center)


class FileChoice(Generic[T]):
    """A choice among files. The chosen one is loaded into `value`, or else `error_text` says why it cannot be."""

    def __init__(self, load: Callable[[str], T], names: list[str], first: str) -> None:
        self._load, self._names = load, names
        self.choose(first)

    def choose(self, name: str) -> None:
        if name not in self._names:
            self._names.append(name)
        self.name, self.error_text = name, ""
        self.value: T | None = None
        try:
            self.value = self._load(name)
        except BadFile as error:
            self.error_text = str(error).replace(name, Path(name).name)

    def try_to_choose(self, name: str) -> bool:
        """Chooses the file only if it can be read. Returns whether it could."""
        try:
            self._load(name)
        except BadFile:
            return False
        self.choose(name)
        return True

    def beside(self, by: int) -> str:
        """The name so many places along the list from the chosen one."""
        return self._names[(self._names.index(self.name) + by) % len(self._names)]


class SetupScreen(FormScreen):
    """The screen on which a battle is set up. `army` is for the first side.

    It opens as it was last used. A map brings its own armies, rounds and skirmish rules, unless the player has chosen
    them since, and a map that has a mission or triggers of its own starts with those. A scenario, which has both
    triggers and armies, always starts as its author made it.
    """

    def __init__(self, window: Window, map: str = "", army: str | None = None, mission: str = "") -> None:
        super().__init__(window)
        last = window.settings.last_setup
        self._seed = TextField("Seed", hint=tr("Random"), longest=9, digits=True)
        # The seed to use if none is typed, and the one from which the map was last loaded.
        self._spare_seed = self._map_seed = fresh_seed()
        maps = [*self.catalog.maps(), *self.catalog.scenarios()]
        self._map: FileChoice[Map] = FileChoice(self._load_map, maps, map or last.map or DEFAULT_MAP)
        if not map and not self._map.value:
            self._map.choose(DEFAULT_MAP)
        # Its value is the map with the mission on it. The empty name is the map's own mission.
        self._mission: FileChoice[Map | None] = FileChoice(self._with_mission, ["", *self.catalog.missions()], "")
        self._armies = [FileChoice(load_army_source, self.catalog.armies(), name) for name in DEFAULT_ARMIES]
        self._players, self._lists = list(DEFAULT_PLAYERS), (Scroll(), Scroll())
        # None leaves a side the temper that the scenario gives it.
        self._tempers: list[Temper | None] = [None, None]
        self._names = [TextField(f"Name {side + 1}", hint=tr("Player's name"), longest=24) for side in (0, 1)]
        self._rounds, self._skirmish, self._refusal = 1, False, ""
        self._second_side = Rect(0, 0, 0, 0)
        self._chosen_armies: set[int] = set()
        self._chose_rounds = self._chose_skirmish = False
        self._usual_armies = list(DEFAULT_ARMIES)
        self._follow_map()
        self._recall(last, same_map=self._map.name == last.map)
        if army:
            self._choose_army(0, army)
        if mission:
            self._choose_mission(mission)

    def _recall(self, last: LastSetup, same_map: bool) -> None:
        """Goes back to the last choices, but for any file that can no longer be read."""
        for side, (army, player, name) in enumerate(zip(last.armies, last.players, last.names, strict=True)):
            self._players[side] = player if player in PLAYER_NAMES else self._players[side]
            self._names[side].insert(name)
            if army and same_map and self._armies[side].try_to_choose(army):
                self._usual_armies[side] = army
        if same_map:
            self._tempers = list(last.tempers)
            self._mission.try_to_choose(last.mission)
            self._rounds = min(max(last.rounds or self._rounds, 1), limits.ROUNDS)
            self._skirmish = self._skirmish if last.skirmish is None else last.skirmish

    def _remember(self) -> None:
        map = self._mission.value
        assert map
        first, second = (
            "" if choice.name == (own or usual) else choice.name
            for choice, own, usual in zip(self._armies, map.armies, DEFAULT_ARMIES, strict=True)
        )
        self.window.settings.last_setup = LastSetup(
            map=self._map.name,
            mission=self._mission.name,
            armies=(first, second),
            players=(self._players[0], self._players[1]),
            tempers=(self._tempers[0], self._tempers[1]),
            names=(self._names[0].text, self._names[1].text),
            rounds=None if self._rounds == map.field.rounds else self._rounds,
            skirmish=None if self._skirmish == map.field.skirmish else self._skirmish,
        )
        self.window.store.save()

    @property
    def _battle_seed(self) -> int:
        return int(self._seed.text) if self._seed.text else self._spare_seed

    def _load_map(self, name: str) -> Map:
        self._map_seed = self._battle_seed
        return load_map(name, seed=self._map_seed)

    def _follow_seed(self) -> None:
        """Keeps the random map on show the one that the battle's seed makes."""
        if self._map.name in RANDOM_MAPS and self._map_seed != self._battle_seed:
            self._choose_map(self._map.name)

    def _roll_another(self) -> None:
        self._seed.show("")
        self._spare_seed = fresh_seed()

    def _with_mission(self, name: str) -> Map | None:
        map = self._map.value
        return map.with_mission(name) if map and name else map

    @property
    def error_text(self) -> str:
        errors = (choice.error_text for choice in (self._map, self._mission, self._armies[0], self._armies[1]))
        return next(filter(None, errors), self._refusal)

    @property
    def note(self) -> str:
        """A warning if an army lacks a unit that a scenario places, or if the armies are far apart in points."""
        map, (first, second) = self._mission.value, (choice.value for choice in self._armies)
        if map and not self._mission.name and _is_scenario(map):
            if tuple(choice.name for choice in self._armies) == map.armies:
                return ""
            if first and second and unknown_placed_units(map, (first.army, second.army)):
                return tr("This scenario needs units of its own armies, and may not work with these.")
        armies = sorted((choice.value.army for choice in self._armies if choice.value), key=lambda army: army.points)
        if len(armies) < 2 or armies[1].points <= _FAR_APART * armies[0].points:
            return ""
        return tr_plural(
            "An uneven battle: {larger} has {count} point more than {smaller}.",
            "An uneven battle: {larger} has {count} points more than {smaller}.",
            armies[1].points - armies[0].points,
            larger=tr_name(armies[1].name),
            smaller=tr_name(armies[0].name),
        )

    def _follow_map(self) -> None:
        self._refusal = ""
        if map := self._map.value:
            self._rounds = self._rounds if self._chose_rounds else map.field.rounds
            self._skirmish = self._skirmish if self._chose_skirmish else map.field.skirmish
            for side in {0, 1} - self._chosen_armies:
                self._armies[side].choose(map.armies[side] or self._usual_armies[side])

    def _choose_map(self, name: str) -> None:
        self._map.choose(name)
        if self._map.value and _is_scenario(self._map.value):
            self._chosen_armies, self._chose_rounds, self._chose_skirmish = set(), False, False
            self._tempers = [None, None]
        self._follow_map()
        designed = (map := self._map.value) and (map.mission or map.field.scenario.triggers)
        self._mission.choose("" if designed else self._mission.name)

    def _choose_mission(self, name: str) -> None:
        self._mission.choose(name)
        self._refusal = ""

    def _swap_sides(self) -> None:
        """The players change sides. Their armies go with them, unless the map has places for each side's units."""
        self._players.reverse()
        self._tempers.reverse()
        names = [field.text for field in self._names]
        for field, name in zip(self._names, reversed(names), strict=True):
            field.select_all()
            field.insert(name)
        if not (self._mission.value and self._mission.value.field.placements):
            for side, name in enumerate([choice.name for choice in reversed(self._armies)]):
                self._choose_army(side, name)

    def _choose_army(self, side: int, name: str) -> None:
        self._armies[side].choose(name)
        self._chosen_armies.add(side)
        self._refusal, self._lists[side].first = "", 0

    def _pick_map(self, scenarios: bool = False) -> None:
        self.window.push(MapPicker(self.window, self._map.name, self._choose_map, self._battle_seed, scenarios))

    def _pick_mission(self) -> None:
        field = self._map.value.field if self._map.value else None
        own = (scenario_text(field.scenario.about) or tr(field.briefing)) if field else ""
        self.window.push(MissionPicker(self.window, self._mission.name, own, self._choose_mission))

    def _pick_army(self, side: int) -> None:
        title, choose = tr("Choose the army of side {number}", number=side + 1), partial(self._choose_army, side)
        self.window.push(ArmyPicker(self.window, title, side, self._armies[side].name, choose))

    def _step_player(self, side: int, by: int) -> None:
        self._players[side] = PLAYER_NAMES[(PLAYER_NAMES.index(self._players[side]) + by) % len(PLAYER_NAMES)]

    def _set_temper(self, side: int, temper: Temper) -> None:
        self._tempers[side] = temper

    def _step_rounds(self, by: int) -> None:
        self._rounds, self._chose_rounds = min(max(self._rounds + by, 1), limits.ROUNDS), True

    def _set_skirmish(self, choice: str) -> None:
        self._skirmish, self._chose_skirmish = choice == "on", True

    def _chosen(self) -> BattleSetup:
        self._follow_seed()
        map, first, second = self._mission.value, self._armies[0].value, self._armies[1].value
        assert map and first and second
        names = [field.text.strip() for field in self._names]
        armies = replace(first.army, player=names[0]), replace(second.army, player=names[1])
        players, tempers = (self._players[0], self._players[1]), (self._tempers[0], self._tempers[1])
        return BattleSetup(map, armies, players, self._battle_seed, self._rounds, self._skirmish, tempers=tempers)

    def _start(self) -> None:
        setup = self._chosen()
        self._remember()
        try:
            start.start_battle(self.window, setup, setup.start())
            self._spare_seed = fresh_seed()
        except Refused as refused:
            self._refusal = str(refused)

    def handle_dropped_file(self, path: str) -> bool:
        if Path(path).suffix.lower() == ".toml" and is_mission_file(Path(path)):
            self._choose_mission(path)
        elif Path(path).suffix.lower() == ".toml":
            self._choose_army(self._second_side.collidepoint(self.window.pointer), path)
        elif is_save(path):
            return False
        else:
            self._choose_map(path)
        return True

    def handle(self, event: Event) -> None:
        # A number can be meant for only one field, so it needs no click first.
        field, *_ = self._number_field()
        if event.type == pygame.TEXTINPUT:
            field.insert(event.text)
        elif event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_BACKSPACE:
            field.key(event)

    def draw_form(self, painter: Painter) -> None:
        self._follow_seed()
        painter.surface.fill(BACKGROUND)
        room = page(painter)
        self._draw_heading(painter, room)
        left, right = columns(Rect(room.left, room.top + 56, room.width, room.height - 120), 2, 16)
        self._draw_map(painter, panel(painter, left))
        sides = columns(right.move_to(height=right.height - 104), 2, 16)
        self._second_side = painter.pixels(sides[1])
        for side, rect in enumerate(sides):
            self._draw_side(painter, panel(painter, rect), side)
        self._draw_options(painter, panel(painter, Rect(right.left, right.bottom - 88, right.width, 88)))
        Button("back", tr("Back"), self.window.pop, ESCAPE).draw(painter, Rect(room.left, room.bottom - 48, 144, 48))
        self._start_button().draw(painter, Rect(sides[1].left, room.bottom - 48, sides[1].width, 48))
        message = Rect(room.left + 160, room.bottom - 48, sides[1].left - room.left - 176, 48)
        if self.error_text:
            painter.paragraph(self.error_text, message, SMALL, BAD)
            painter.spot(message, tip=self.error_text)
        else:
            painter.text(self.note, message.right, message.centery, BODY, ACCENT, "right", message.width)

    def _start_button(self) -> Button:
        action = None if self.error_text else self._start
        return Button("start the battle", tr("Start the battle"), action, ENTER, lit=True)

    def _draw_heading(self, painter: Painter, room: Rect) -> None:
        painter.text(tr("Set up a battle"), room.left, room.top + 20, TITLE)
        own = tr(
            "Your own maps, missions and armies go in {folder}, or drop one on the window.",
            folder=display_path(self.catalog.folder),
        )
        painter.text(own, room.right, room.top + 24, SMALL, DIM, "right", room.width - 240)

    def _draw_map(self, painter: Painter, room: Rect) -> None:
        choice, map = self._map, self._map.value
        name = tr_name(map.field.title) if map else Path(choice.name).name
        if choice.name in RANDOM_MAPS:
            name = tr("Random: {title}", title=name)
        line = Rect(room.topleft, (room.width - 128, 32))
        stepper(
            painter, line.move_to(width=line.width - 112), "Map", name, lambda by: self._choose_map(choice.beside(by))
        )
        Button("all maps", tr("All maps"), self._pick_map).draw(painter, Rect(line.right - 104, line.top, 104, 32))
        scenarios = Button("scenarios", tr("Scenarios"), partial(self._pick_map, scenarios=True))
        scenarios.draw(painter, Rect(line.right + 8, line.top, 120, 32))
        self._draw_mission(painter, line.move(0, 40))
        frame = Rect(room.left, room.top + 84, room.width, min(room.width * 2 // 3, room.height - 184))
        if not map:
            _draw_unreadable(painter, frame, tr("This map cannot be read."), choice.error_text)
            return
        if not (map := self._mission.value):
            _draw_unreadable(painter, frame, tr("This mission cannot be read."), self._mission.error_text)
            return
        draw_map_preview(painter, frame, map)
        painter.text(map_facts(map), room.left, frame.bottom + 20, STRONG, ACCENT)
        if choice.name in RANDOM_MAPS:
            tip = tr("This map comes from the seed {seed}. Type a seed to see its map.", seed=self._map_seed)
            another = Button("roll another", tr("Roll another"), self._roll_another, tip=tip)
            another.draw(painter, Rect(room.right - 136, frame.bottom + 6, 136, 28))
        words = Rect(room.left, frame.bottom + 36, room.width, room.bottom - frame.bottom - 36)
        about = scenario_text(map.field.scenario.about)
        text = about if self._mission.name else tr(map.field.briefing) or about
        painter.paragraph(text, words, BODY, DIM)
        if len(wrapped(text, BODY, painter.scale, words.width)) > words.height // BODY.leading:
            painter.spot(words, tip=text)

    def _draw_mission(self, painter: Painter, line: Rect) -> None:
        choice = self._mission
        title = tr_name(choice.value.field.scenario.title) if choice.value else Path(choice.name).name
        if not choice.name:
            title = tr("The map's own mission: {title}", title=title) if title else tr("The map's own mission")
        stepper(painter, line, "Mission", title, lambda by: self._choose_mission(choice.beside(by)))
        Button("all missions", tr("Missions"), self._pick_mission).draw(
            painter, Rect(line.right + 8, line.top, 120, 32)
        )

    def _draw_side(self, painter: Painter, room: Rect, side: int) -> None:
        choice, line = self._armies[side], room.move_to(height=32)
        side_mark(painter, side, room.left + 8, line.centery)
        field = self._mission.value.field if self._mission.value else None
        role = role_name(field, side) if field else tr("Side {number}", number=side + 1)
        taken = max(88, 34 + painter.text(role, room.left + 24, line.centery, HEADING, width=line.width // 2 - 24))
        name = Rect(line.left + taken, line.top, line.width - taken, 32)
        source, place = choice.value, line.move_to(top=self._draw_player(painter, name, line.move(0, 40), side))
        stepper(painter, place, f"Army {side + 1}", "", lambda by: self._choose_army(side, choice.beside(by)))
        painter.fill(place.inflate(-64, 0), PANEL)
        pick = Button(
            f"Armies {side + 1}",
            tr_name(source.army.name) if source else Path(choice.name).name,
            partial(self._pick_army, side),
            tip=tr("All armies"),
        )
        pick.draw(painter, place.inflate(-72, 0))
        rest = Rect(room.left, place.bottom + 12, room.width, room.bottom - place.bottom - 12)
        if source:
            self._draw_army(painter, rest, side, source)
        else:
            _draw_unreadable(painter, rest, tr("This army cannot be read."), choice.error_text)

    def _draw_player(self, painter: Painter, name: Rect, line: Rect, side: int) -> int:
        """Draws who plays the side, with their name in its own place. Returns the top of the room below."""
        player, map = self._players[side], self._mission.value
        self.form.field(painter, name, self._names[side])
        stepper(painter, line, f"Player {side + 1}", player_label(player), partial(self._step_player, side))
        if player not in LEVELS:
            return line.bottom + 8
        temper = self._tempers[side] or (map.field.scenario.tempers[side] if map else Temper.STEADY)
        labels = {Temper.BOLD: tr("Bold"), Temper.STEADY: tr("Steady"), Temper.WARY: tr("Wary")}
        row, choose = Rect(line.left, line.bottom + 4, line.width, 26), partial(self._set_temper, side)
        radio_buttons(painter, row, f"Temper {side + 1}", labels, temper, choose, tr(_TEMPER))
        return row.bottom + 8

    def _draw_army(self, painter: Painter, room: Rect, side: int, source: ArmySource) -> None:
        army = source.army
        draw_army_size(painter, room, army)
        if self._mission.value and (share := self._mission.value.field.scenario.strength[side]) < 100:
            room = Rect(room.left, room.top + 24, room.width, room.height - 24)
            mark = badge(painter, tr("Fields {share}%", share=share), room.left, room.top + 8, ACCENT)
            painter.spot(mark, f"Handicap {side + 1}", tip=tr(_HANDICAP))
        if broken := irregularities(source.listed):
            room = Rect(room.left, room.top + 24, room.width, room.height - 24)
            mark = badge(painter, tr("Irregular list"), room.left, room.top + 8, BAD)
            painter.spot(mark, f"Irregular {side + 1}", tip=irregular_text(broken))
        rows = Rect(room.left, room.top + 28, room.width, room.height - 20)
        longest = max(len(choice.value.army.units) for choice in self._armies if choice.value)
        pitch = max(22, min(44, rows.height // longest))
        places = self.form.rows(painter, rows, self._lists[side], len(army.units), pitch)
        draw_army_units(painter, places, army, side, self._mission.value)

    def _draw_options(self, painter: Painter, room: Rect) -> None:
        rounds, skirmish, number, sides = columns(Rect(room.left, room.top + 24, room.width, 32), 4, 16)
        Button("swap sides", tr("Swap sides"), self._swap_sides).draw(painter, sides)
        field, title, tip = self._number_field()
        for text, place in ((tr("Rounds"), rounds), (tr("Skirmish rules"), skirmish), (title, number)):
            caption(painter, text, place.left, room.top + 8)
        stepper(painter, rounds, "Rounds", str(self._rounds), self._step_rounds)
        labels, chosen = {"off": tr("Off"), "on": tr("On")}, "on" if self._skirmish else "off"
        radio_buttons(painter, skirmish, "Skirmish", labels, chosen, self._set_skirmish, tr(_SKIRMISH))
        self.form.field(painter, number, field, tip)

    def _number_field(self) -> tuple[TextField, str, str]:
        """The field among the options, with its title and its tip."""
        return self._seed, tr("Seed"), tr(_SEED)


def _is_scenario(map: Map) -> bool:
    return all(map.armies) and bool((map.drawn or map).field.scenario.triggers)


def _draw_unreadable(painter: Painter, rect: Rect, heading: str, error_text: str) -> None:
    painter.box(rect, BACKGROUND)
    room = rect.inflate(-32, -32)
    painter.text(heading, room.left, room.top + 10, STRONG, BAD)
    painter.paragraph(error_text, Rect(room.left, room.top + 28, room.width, room.height - 28), BODY, DIM)
