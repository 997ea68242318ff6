"""The galleries from which an army or a map is chosen."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from game.files.armies import Source, load_source
from game.files.maps import Map, load_map
from game.files.problems import BadFile
from game.files.shelves import SIZES, families, shown
from game.model.profiles import Profile
from game.model.words.terms import capitalised, count
from game.ui.art.emblem import title_picture
from game.ui.art.figures import portrait
from game.ui.art.preview import preview
from game.ui.background import in_background
from game.ui.kit.forms import Scroll
from game.ui.kit.pen import Pen, Pixel
from game.ui.kit.theme import (
    BAD,
    BODY,
    BRASS,
    DIM,
    EDGE,
    FAINT,
    HEADING,
    NIGHT,
    PANEL,
    RAISED,
    SMALL,
    STRONG,
    TITLE,
    mixed,
)
from game.ui.kit.widgets import ESCAPE, Button, caption, columns
from game.ui.screens.form import FormScreen, panel
from game.ui.window import Window

_ACROSS = 3
_ABOUT = 240
_MAPS_ACROSS = 4


def brief(error: BadFile) -> str:
    """Its first problem, without the file's name."""
    problem = error.problems[0]
    return capitalised(str(problem).removeprefix(f"{problem.file}: "))


def map_facts(map: Map) -> str:
    (width, height), objectives = map.field.size, count(len(map.field.objectives), "objective")
    return f"{width:.0f} × {height:.0f} m · {objectives}" + " · skirmish" * map.field.skirmish


def fitted_width(map: Map, size: Pixel) -> int:
    return max(1, int(min(size[0], size[1] * map.field.size[0] / map.field.size[1])))


def _draw_about(pen: Pen, rect: Rect, name: str, about: str) -> None:
    pen.text(name, rect.left, rect.top + 12, HEADING, width=rect.width)
    pen.paragraph(about, Rect(rect.left, rect.top + 26, rect.width, 32), SMALL, DIM)


class _Picker(FormScreen):
    """`choose` is given what to load, once the gallery has closed."""

    def __init__(self, window: Window, title: str, chosen: str, choose: Callable[[str], object]) -> None:
        super().__init__(window)
        self._title, self._chosen, self._choose, self._scroll = title, chosen, choose, Scroll()

    def take_file(self, path: str) -> bool:
        self.window.pop()
        return self.window.screens[-1].take_file(path)

    def may_close(self) -> bool:
        self.window.pop()
        return self.window.screens[-1].may_close()

    def _pick(self, name: str) -> None:
        self.window.pop()
        self._choose(name)

    def _frame(self, pen: Pen, own: str, height: int = 680) -> Rect:
        pen.surface.blit(title_picture(pen.surface.size))
        pen.veil()
        room = panel(pen, Rect(0, 0, 1168, height).move_to(center=pen.area.center)).inflate(-32, -16)
        pen.text(self._title, room.left, room.top + 16, TITLE)
        Button("Back", self.window.pop, ESCAPE).draw(pen, Rect(room.left, room.bottom - 40, 144, 40))
        pen.text(own, room.right, room.bottom - 20, SMALL, DIM, "right", room.width - 168)
        return Rect(room.left, room.top + 56, room.width, room.height - 104)

    def _card(self, pen: Pen, rect: Rect, name: str, trouble: str) -> None:
        over = pen.spot(rect, f"Choose {Path(name).name}", None if trouble else partial(self._pick, name), trouble)
        chosen = name == self._chosen
        fill = NIGHT if trouble else mixed(PANEL, BRASS, 0.2) if chosen else EDGE if over else RAISED
        pen.box(rect, fill, EDGE if trouble else BRASS if chosen else DIM if over else None, 6)


class ArmyPicker(_Picker):
    def __init__(self, window: Window, title: str, side: int, chosen: str, choose: Callable[[str], object]) -> None:
        super().__init__(window, title, chosen, choose)
        self._side, self._families, self._own = side, families(), self.shelves.own_armies()
        self.armies: dict[str, Source | str] = {}

    def _army(self, name: str) -> Source | str:
        if name not in self.armies:
            try:
                self.armies[name] = load_source(name)
            except BadFile as error:
                self.armies[name] = brief(error)
        return self.armies[name]

    def draw_form(self, pen: Pen) -> None:
        rows = -(-len(self._own) // _ACROSS)
        where = f"Your own armies are the files in {shown(self.shelves.army_folder)}"
        room = self._frame(pen, where, 200 + 76 * len(self._families) + 72 * max(1, min(rows, 2)) + 8)
        lists = Rect(room.left + _ABOUT, room.top, room.width - _ABOUT, room.height)
        for size, place in zip(SIZES, columns(lists, _ACROSS), strict=True):
            caption(pen, size, place.left, room.top + 8)
        for row, family in enumerate(self._families):
            line = Rect(lists.left, room.top + 24 + 76 * row, lists.width, 64)
            if isinstance(standard := self._army(family[1]), Source):
                _draw_about(pen, Rect(room.left, line.top, _ABOUT - 16, 64), standard.army.name, standard.about)
            pictured: set[Profile] = set()
            for name, place in zip(family, columns(line, _ACROSS), strict=True):
                self._draw_army(pen, place, name, pictured)
        top = room.top + 48 + 76 * len(self._families)
        pen.fill(Rect(room.left, top - 16, room.width, 1), EDGE)
        about = "Saved by the army builder, or written by hand."
        _draw_about(pen, Rect(room.left, top, _ABOUT - 16, 64), "Your own", about)
        own = Rect(lists.left, top, lists.width, room.bottom - top + 8)
        if not self._own:
            pen.box(place := own.move_to(height=64), NIGHT, radius=6)
            pen.text("None yet.", *place.center, BODY, DIM, "centre")
        for row, line in self.form.rows(pen, own, self._scroll, rows, 72):
            for name, place in zip(self._own[row * _ACROSS :], columns(line.move_to(height=64), _ACROSS), strict=False):
                self._draw_army(pen, place, name, set())

    def _draw_army(self, pen: Pen, rect: Rect, name: str, pictured: set[Profile]) -> None:
        """It pictures its dearest models that are not yet in `pictured`, and adds them to it."""
        source = self._army(name)
        self._card(pen, rect, name, source if isinstance(source, str) else "")
        if isinstance(source, str):
            pen.text(Path(name).name, rect.left + 16, rect.top + 16, STRONG, DIM, width=rect.width - 32)
            pen.paragraph(source, Rect(rect.left + 16, rect.top + 26, rect.width - 32, 32), SMALL, BAD)
            return
        army = source.army
        kinds = list(dict.fromkeys(entry.models[0] for entry in army.units))
        for index, profile in enumerate(sorted(kinds, key=lambda kind: (kind in pictured, -kind.points))[:2]):
            pictured.add(profile)
            picture = portrait(profile, army, self._side, round(44 * pen.scale))
            pen.image(picture, rect.right - 30 - 46 * index, rect.centery)
        pen.text(army.name, rect.left + 16, rect.top + 22, STRONG, width=rect.width - 116)
        taken = pen.text(f"{army.points} points", rect.left + 16, rect.top + 43, SMALL._replace(bold=True), BRASS)
        pen.text(f"· {count(army.models, 'model')}", rect.left + 20 + taken, rect.top + 43, SMALL, DIM)


class MapPicker(_Picker):
    def __init__(self, window: Window, chosen: str, choose: Callable[[str], object]) -> None:
        super().__init__(window, "Choose a map", chosen, choose)
        self._names = self.shelves.maps()
        self.maps: dict[str, Map | str] = {}
        self.pictures: dict[tuple[str, Pixel], Future[Surface]] = {}

    def _map(self, name: str) -> Map | str:
        if name not in self.maps:
            try:
                self.maps[name] = load_map(name)
            except BadFile as error:
                self.maps[name] = brief(error)
        return self.maps[name]

    def draw_form(self, pen: Pen) -> None:
        room = self._frame(pen, f"Your own maps are the Tiled maps in {shown(self.shelves.map_folder)}")
        for row, line in self.form.rows(pen, room, self._scroll, -(-len(self._names) // _MAPS_ACROSS), 256):
            places = columns(line.move_to(height=244), _MAPS_ACROSS, 12)
            for name, place in zip(self._names[row * _MAPS_ACROSS :], places, strict=False):
                self._draw_map(pen, place, name)

    def _draw_map(self, pen: Pen, rect: Rect, name: str) -> None:
        map, frame = self._map(name), Rect(rect.left + 8, rect.top + 8, rect.width - 16, 172)
        self._card(pen, rect, name, map if isinstance(map, str) else "")
        title, facts = (
            (Path(name).name, "It cannot be read") if isinstance(map, str) else (map.field.title, map_facts(map))
        )
        pen.text(title, frame.left + 4, frame.bottom + 18, STRONG, width=frame.width - 8)
        pen.text(facts, frame.left + 4, frame.bottom + 40, SMALL, DIM, width=frame.width - 8)
        if isinstance(map, str):
            pen.paragraph(map, frame.inflate(-8, -8), SMALL, BAD)
            return
        size = pen.pixels(frame).size
        # One at a time, so that little is left to paint when the gallery closes.
        if (name, size) not in self.pictures and all(picture.done() for picture in self.pictures.values()):
            self.pictures[name, size] = in_background(partial(preview, map, fitted_width(map, size)))
        picture = self.pictures.get((name, size))
        if picture and picture.done() and not picture.exception():
            pen.image(picture.result(), *frame.center)
        else:
            pen.box(frame, NIGHT)
            pen.text("No picture" if picture and picture.done() else "Painting…", *frame.center, BODY, FAINT, "centre")
