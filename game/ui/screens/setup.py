"""Battle set-up: the map, the armies, the players, the rounds and the seed."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import Generic, TypeVar

import pygame
from pygame import Event, Rect

from game.files.armies import built_in_armies, load_army
from game.files.maps import Map, built_in_maps, load_map
from game.files.problems import BadFile
from game.model.words.terms import count
from game.players.roster import HUMAN, PLAYER_NAMES
from game.rules.engine import Refused
from game.ui.art.figures import portrait
from game.ui.art.preview import preview
from game.ui.kit.pen import Pen
from game.ui.kit.theme import BAD, BODY, BRASS, DIM, EDGE, FAINT, HEADING, NIGHT, PANEL, SMALL, STRONG, TEXT, TITLE
from game.ui.kit.widgets import ENTER, ESCAPE, Button, caption, columns, side_mark, stepper
from game.ui.match import USUAL_ARMIES, USUAL_MAP, USUAL_PLAYERS, Setup, fresh_seed
from game.ui.screens import opening
from game.ui.window import Screen, Window

T = TypeVar("T")
_MOST_ROUNDS = 100
_SEED_DIGITS = 9
_MOST_UNITS = 8
_preview = lru_cache(maxsize=4)(preview)


class Shelf(Generic[T]):
    """Files to choose among. The chosen one gives a `value`, or else the `trouble` with it."""

    def __init__(self, load: Callable[[str], T], names: list[str], first: str) -> None:
        self._load, self._names = load, names
        self.choose(first)

    def choose(self, name: str) -> None:
        if name not in self._names:
            self._names.append(name)
        self.name, self.trouble = name, ""
        self.value: T | None = None
        try:
            self.value = self._load(name)
        except BadFile as error:
            self.trouble = str(error)

    def step(self, by: int) -> None:
        self.choose(self._names[(self._names.index(self.name) + by) % len(self._names)])


class SetupScreen(Screen):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._map: Shelf[Map] = Shelf(load_map, built_in_maps(), USUAL_MAP)
        self._armies = [Shelf(load_army, built_in_armies(), name) for name in USUAL_ARMIES]
        self._players = list(USUAL_PLAYERS)
        self._rounds, self._seed, self._refusal = 1, "", ""
        self._second_side = Rect(0, 0, 0, 0)
        self._named: tuple[str | None, str | None] = (None, None)
        self._follow_map()

    @property
    def trouble(self) -> str:
        return self._map.trouble or self._armies[0].trouble or self._armies[1].trouble or self._refusal

    def _follow_map(self) -> None:
        self._refusal = ""
        if map := self._map.value:
            self._rounds = map.field.rounds
            for shelf, name, last, usual in zip(self._armies, map.armies, self._named, USUAL_ARMIES, strict=True):
                # An army that came with the last map leaves with it.
                if name or shelf.name == last:
                    shelf.choose(name or usual)
            self._named = map.armies

    def _step_map(self, by: int) -> None:
        self._map.step(by)
        self._follow_map()

    def _step_army(self, side: int, by: int) -> None:
        self._armies[side].step(by)
        self._refusal = ""

    def _step_player(self, side: int, by: int) -> None:
        self._players[side] = PLAYER_NAMES[(PLAYER_NAMES.index(self._players[side]) + by) % len(PLAYER_NAMES)]

    def _step_rounds(self, by: int) -> None:
        self._rounds = min(max(self._rounds + by, 1), _MOST_ROUNDS)

    def _start(self) -> None:
        map, first, second = self._map.value, self._armies[0].value, self._armies[1].value
        assert map and first and second
        seed = int(self._seed) if self._seed else fresh_seed()
        setup = Setup(map, (first, second), (self._players[0], self._players[1]), seed, self._rounds)
        try:
            opening.begin(self.window, setup, setup.start())
        except Refused as refused:
            self._refusal = str(refused)

    def handle(self, event: Event) -> None:
        # The seed is the only thing to type here, so it needs no click first.
        if event.type == pygame.TEXTINPUT and event.text.isascii() and event.text.isdigit():
            self._seed = (self._seed + event.text)[:_SEED_DIGITS]
        elif event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_BACKSPACE:
            self._seed = self._seed[:-1]
        elif event.type == pygame.DROPFILE and Path(event.file).suffix.lower() == ".toml":
            self._armies[self._second_side.collidepoint(self.window.pointer)].choose(event.file)
            self._refusal = ""
        elif event.type == pygame.DROPFILE:
            self._map.choose(event.file)
            self._follow_map()

    def draw(self, pen: Pen) -> None:
        pen.surface.fill(NIGHT)
        room = Rect(0, 0, 1216, 672).move_to(center=pen.area.center)
        pen.text("Set up a battle", room.left, room.top + 16, TITLE)
        own = "Drop a Tiled map or an army file on the window to use your own."
        pen.text(own, room.right, room.top + 20, SMALL, DIM, "right")
        self._draw_map(pen, Rect(room.left, room.top + 56, 592, 552))
        sides = columns(Rect(room.left + 608, room.top + 56, 608, 448), 2, 16)
        self._second_side = pen.pixels(sides[1])
        for side, rect in enumerate(sides):
            self._draw_side(pen, rect, side)
        self._draw_terms(pen, Rect(room.left + 608, room.top + 520, 608, 88))
        Button("Back", self.window.pop, ESCAPE).draw(pen, Rect(room.left, room.bottom - 48, 144, 48))
        start = Button("Start the battle", None if self.trouble else self._start, ENTER, lit=True)
        start.draw(pen, Rect(room.right - 296, room.bottom - 48, 296, 48))
        message = Rect(room.left + 160, room.bottom - 48, room.width - 472, 48)
        pen.paragraph(self.trouble, message, SMALL, BAD)
        pen.spot(message, tip=self.trouble)

    def _draw_map(self, pen: Pen, rect: Rect) -> None:
        pen.box(rect, PANEL, EDGE, 8)
        room, map = rect.inflate(-32, -32), self._map.value
        name = map.field.title if map else Path(self._map.name).name
        stepper(pen, Rect(room.topleft, (room.width, 32)), "Map", name, self._step_map)
        frame = Rect(room.left, room.top + 40, room.width, 376)
        if not map:
            pen.text("This map cannot be read.", *frame.center, HEADING, FAINT, "centre")
            return
        width, height = map.field.size
        pen.image(_preview(map, int(min(frame.width, frame.height * width / height) * pen.scale)), *frame.center)
        facts = f"{width:.0f} × {height:.0f} m · {count(len(map.field.objectives), 'objective')}"
        pen.text(facts, room.left, frame.bottom + 14, STRONG, BRASS)
        pen.paragraph(map.field.briefing, Rect(room.left, frame.bottom + 28, room.width, 80), BODY, DIM)

    def _draw_side(self, pen: Pen, rect: Rect, side: int) -> None:
        pen.box(rect, PANEL, EDGE, 8)
        room, shelf, player = rect.inflate(-32, -32), self._armies[side], self._players[side]
        side_mark(pen, side, room.left + 8, room.top + 10)
        pen.text(f"Side {side + 1}", room.left + 24, room.top + 10, HEADING)
        who = "Human" if player == HUMAN else f"Computer: {player}"
        place = Rect(room.left, room.top + 32, room.width, 32)
        stepper(pen, place, f"Player {side + 1}", who, partial(self._step_player, side))
        army = shelf.value
        name = army.name if army else Path(shelf.name).name
        stepper(pen, place.move(0, 40), f"Army {side + 1}", name, partial(self._step_army, side))
        if not army:
            pen.text("This army cannot be read.", *room.center, STRONG, FAINT, "centre")
            return
        pen.text(f"{army.points} points · {count(army.models, 'model')}", room.left, room.top + 124, STRONG, BRASS)
        shown = army.units if len(army.units) <= _MOST_UNITS else army.units[: _MOST_UNITS - 1]
        pitch = min(44, 272 // len(army.units[:_MOST_UNITS]))
        for row, entry in enumerate(shown):
            y = room.top + 144 + pitch * (row + 0.5)
            pen.image(portrait(entry.models[0], army, side, round((pitch - 4) * pen.scale)), room.left + 20, y)
            pen.text(entry.name, room.left + 48, y, BODY, width=room.width - 88)
            pen.text(f"× {len(entry.models)}", room.right, y, BODY, DIM, "right")
        if more := len(army.units) - len(shown):
            pen.text(f"and {more} more units", room.left + 48, room.bottom - 16, BODY, DIM)

    def _draw_terms(self, pen: Pen, rect: Rect) -> None:
        pen.box(rect, PANEL, EDGE, 8)
        rounds, seed = columns(Rect(rect.left + 16, rect.top + 40, rect.width - 32, 32), 2, 48)
        caption(pen, "Rounds", rounds.left, rect.top + 24)
        stepper(pen, rounds, "Rounds", str(self._rounds), self._step_rounds)
        caption(pen, "Seed", seed.left, rect.top + 24)
        pen.box(seed, NIGHT, BRASS if self._seed else EDGE)
        pen.spot(seed, tip="The same seed and the same orders give the same dice.")
        text, colour = (self._seed, TEXT) if self._seed else ("Random, or type a number", FAINT)
        width = pen.text(text, seed.left + 12, seed.centery, BODY, colour)
        pen.fill(Rect(seed.left + (13 + width if self._seed else 9), seed.top + 8, 1, 16), BRASS)
