"""The galleries from which an army, a map, a scenario or a mission is chosen."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from game.files.armies.reader import ArmySource, load_army_source
from game.files.armies.regularity import irregularities
from game.files.catalog import ARMY_SIZES, army_lists_by_faction
from game.files.disk import display_path
from game.files.errors import BadFile
from game.files.maps.generator.recipe import RANDOM_MAP, RANDOM_SKIRMISH_MAP
from game.files.maps.loader import Map, load_map
from game.files.missions.reader import load_mission
from game.i18n import tr, tr_name, translatable_context
from game.model.profiles import Profile
from game.text.quantities import models_text, points_text
from game.text.scenario_words import scenario_text
from game.ui.art.emblem import title_picture
from game.ui.art.map_preview import map_preview
from game.ui.art.models.sprites import portrait
from game.ui.art.saved_map import AnyMap
from game.ui.background_tasks import in_background
from game.ui.forms.form import Scroll
from game.ui.forms.layout import panel
from game.ui.forms.screen import FormScreen
from game.ui.menus.summaries import map_facts, problem_text
from game.ui.widgets.buttons import ESCAPE, Button, caption, columns, radio_buttons
from game.ui.widgets.painter import Painter, Pixel
from game.ui.widgets.theme import (
    ACCENT,
    BACKGROUND,
    BAD,
    BODY,
    BORDER,
    DIM,
    FAINT,
    HEADING,
    PANEL,
    RAISED,
    SMALL,
    STRONG,
    TITLE,
    mixed,
)
from game.ui.window import Window

_ACROSS = 3
_ABOUT = 240
_MAPS_ACROSS = 4
_SIZE_LABELS = {
    "skirmish": translatable_context("size of an army", "Skirmish"),
    "standard": translatable_context("size of an army", "Standard"),
    "large": translatable_context("size of an army", "Large"),
}


def fitted_width(map: AnyMap, size: Pixel) -> int:
    """The width in pixels at which the map's picture just fits the size."""
    return max(1, int(min(size[0], size[1] * map.field.size[0] / map.field.size[1])))


def _draw_about(painter: Painter, rect: Rect, name: str, about: str) -> None:
    painter.text(name, rect.left, rect.top + 8, HEADING, width=rect.width)
    painter.paragraph(about, Rect(rect.left, rect.top + 20, rect.width, 48), SMALL, DIM)


class _Picker(FormScreen):
    """A gallery of files. Once it has closed, `choose` is given the name of the one that was picked."""

    def __init__(self, window: Window, title: str, chosen: str, choose: Callable[[str], object]) -> None:
        super().__init__(window)
        self._title, self._chosen, self._choose, self._scroll = title, chosen, choose, Scroll()

    def handle_dropped_file(self, path: str) -> bool:
        self.window.pop()
        return self.window.screens[-1].handle_dropped_file(path)

    def may_close(self) -> bool:
        self.window.pop()
        return self.window.screens[-1].may_close()

    def _pick(self, name: str) -> None:
        self.window.pop()
        self._choose(name)

    def _frame(self, painter: Painter, footnote: str, height: int = 680) -> Rect:
        """Draws the panel, with its title and footnote. Returns the room for the gallery."""
        painter.surface.blit(title_picture(painter.surface.size))
        painter.dim_background()
        room = panel(painter, Rect(0, 0, 1168, height).move_to(center=painter.area.center)).inflate(-32, -16)
        painter.text(self._title, room.left, room.top + 16, TITLE)
        Button("back", tr("Back"), self.window.pop, ESCAPE).draw(painter, Rect(room.left, room.bottom - 40, 144, 40))
        painter.text(footnote, room.right, room.bottom - 20, SMALL, DIM, "right", room.width - 168)
        return Rect(room.left, room.top + 56, room.width, room.height - 104)

    def _card(self, painter: Painter, rect: Rect, name: str, error_text: str) -> None:
        over = painter.spot(
            rect, f"Choose {Path(name).name}", None if error_text else partial(self._pick, name), error_text
        )
        chosen = name == self._chosen
        fill = BACKGROUND if error_text else mixed(PANEL, ACCENT, 0.2) if chosen else BORDER if over else RAISED
        painter.box(rect, fill, BORDER if error_text else ACCENT if chosen else DIM if over else None, 6)


class ArmyPicker(_Picker):
    def __init__(self, window: Window, title: str, side: int, chosen: str, choose: Callable[[str], object]) -> None:
        super().__init__(window, title, chosen, choose)
        self._side, self._factions, self._own = side, army_lists_by_faction(), self.catalog.own_armies()
        self.armies: dict[str, ArmySource | str] = {}

    def _army(self, name: str) -> ArmySource | str:
        """The army, or else why it cannot be read."""
        if name not in self.armies:
            try:
                self.armies[name] = load_army_source(name)
            except BadFile as error:
                self.armies[name] = problem_text(error.problems[0])
        return self.armies[name]

    def draw_form(self, painter: Painter) -> None:
        rows = -(-len(self._own) // _ACROSS)
        where = tr("Your own armies are the files in {folder}", folder=display_path(self.catalog.army_folder))
        room = self._frame(painter, where, 200 + 76 * len(self._factions) + 72 * max(1, min(rows, 2)) + 8)
        lists = Rect(room.left + _ABOUT, room.top, room.width - _ABOUT, room.height)
        for size, place in zip(ARMY_SIZES, columns(lists, _ACROSS), strict=True):
            caption(painter, tr(_SIZE_LABELS[size]), place.left, room.top + 8)
        for row, faction in enumerate(self._factions):
            line = Rect(lists.left, room.top + 24 + 76 * row, lists.width, 64)
            if isinstance(standard := self._army(faction[1]), ArmySource):
                _draw_about(
                    painter, Rect(room.left, line.top, _ABOUT - 16, 64), tr_name(standard.army.name), tr(standard.about)
                )
            pictured: set[Profile] = set()
            for name, place in zip(faction, columns(line, _ACROSS), strict=True):
                self._draw_army(painter, place, name, pictured)
        top = room.top + 48 + 76 * len(self._factions)
        painter.fill(Rect(room.left, top - 16, room.width, 1), BORDER)
        about = tr("Saved by the army builder, or written by hand.")
        _draw_about(painter, Rect(room.left, top, _ABOUT - 16, 64), tr("Your own"), about)
        own = Rect(lists.left, top, lists.width, room.bottom - top + 8)
        if not self._own:
            painter.box(place := own.move_to(height=64), BACKGROUND, radius=6)
            painter.text(tr("None yet."), *place.center, BODY, DIM, "centre")
        for row, line in self.form.rows(painter, own, self._scroll, rows, 72):
            for name, place in zip(self._own[row * _ACROSS :], columns(line.move_to(height=64), _ACROSS), strict=False):
                self._draw_army(painter, place, name, set())

    def _draw_army(self, painter: Painter, rect: Rect, name: str, pictured: set[Profile]) -> None:
        """Draws an army's card, with its costliest models that are not yet in `pictured`, and adds them to that set."""
        source = self._army(name)
        self._card(painter, rect, name, source if isinstance(source, str) else "")
        if isinstance(source, str):
            painter.text(Path(name).name, rect.left + 16, rect.top + 16, STRONG, DIM, width=rect.width - 32)
            painter.paragraph(source, Rect(rect.left + 16, rect.top + 26, rect.width - 32, 32), SMALL, BAD)
            return
        army = source.army
        kinds = list(dict.fromkeys(entry.models[0] for entry in army.units))
        for index, profile in enumerate(sorted(kinds, key=lambda kind: (kind in pictured, -kind.points))[:2]):
            pictured.add(profile)
            picture = portrait(profile, army, self._side, round(44 * painter.scale))
            painter.image(picture, rect.right - 30 - 46 * index, rect.centery)
        painter.text(tr_name(army.name), rect.left + 16, rect.top + 22, STRONG, width=rect.width - 116)
        taken = painter.text(points_text(army.points), rect.left + 16, rect.top + 43, SMALL._replace(bold=True), ACCENT)
        note, colour = (tr("irregular"), BAD) if irregularities(source.listed) else (models_text(army.models), DIM)
        painter.text(f"· {note}", rect.left + 20 + taken, rect.top + 43, SMALL, colour)


class MissionPicker(_Picker):
    """`own` says what the map is played for when no mission is chosen, which is the choice with an empty name."""

    def __init__(self, window: Window, chosen: str, own: str, choose: Callable[[str], object]) -> None:
        super().__init__(window, tr("Choose a mission"), chosen, choose)
        self._cards = [("", tr("The map's own"), own, "")]
        for name in self.catalog.missions():
            try:
                scenario = load_mission(name).scenario
                self._cards.append((name, tr_name(scenario.title), scenario_text(scenario.about), ""))
            except BadFile as error:
                self._cards.append((name, Path(name).name, "", problem_text(error.problems[0])))

    def draw_form(self, painter: Painter) -> None:
        where = tr("Your own missions are the files in {folder}", folder=display_path(self.catalog.mission_folder))
        room = self._frame(painter, where)
        for row, line in self.form.rows(painter, room, self._scroll, -(-len(self._cards) // _ACROSS), 176):
            places = columns(line.move_to(height=164), _ACROSS, 12)
            for (name, title, about, error_text), place in zip(self._cards[row * _ACROSS :], places, strict=False):
                self._card(painter, place, name, error_text)
                text = place.inflate(-32, -16)
                painter.text(title, text.left, text.top + 16, HEADING, width=text.width)
                words = Rect(text.left, text.top + 30, text.width, text.height - 28)
                painter.paragraph(error_text or about, words, BODY, BAD if error_text else DIM)


class MapPicker(_Picker):
    """It has a page of maps and one of `scenarios`. `seed` is that of the random maps that it shows."""

    def __init__(
        self, window: Window, chosen: str, choose: Callable[[str], object], seed: int, scenarios: bool = False
    ) -> None:
        super().__init__(window, "", chosen, choose)
        self._seed = seed
        self._show_page("scenarios" if scenarios else "maps")
        self.maps: dict[str, Map | str] = {}
        self.pictures: dict[tuple[str, Pixel], Future[Surface]] = {}

    def _show_page(self, page: str) -> None:
        self._page, self._scroll = page, Scroll()
        self._title = tr("Choose a map") if page == "maps" else tr("Choose a scenario")
        self._names = self.catalog.maps() if page == "maps" else self.catalog.scenarios()

    def _map(self, name: str) -> Map | str:
        """The map, or else why it cannot be read."""
        if name not in self.maps:
            try:
                self.maps[name] = load_map(name, seed=self._seed)
            except BadFile as error:
                self.maps[name] = problem_text(error.problems[0])
        return self.maps[name]

    def draw_form(self, painter: Painter) -> None:
        footnote = tr("Your own maps are the Tiled maps in {folder}", folder=display_path(self.catalog.map_folder))
        across = _MAPS_ACROSS
        if self._page == "scenarios":
            footnote, across = tr("Each has its own armies and its own way to win. You can play either side."), _ACROSS
        room, pages = self._frame(painter, footnote), {"maps": tr("Maps"), "scenarios": tr("Scenarios")}
        radio_buttons(
            painter, Rect(room.right - 288, room.top - 56, 288, 32), "Page", pages, self._page, self._show_page
        )
        for row, line in self.form.rows(painter, room, self._scroll, -(-len(self._names) // across), 256):
            places = columns(line.move_to(height=244), across, 12)
            for name, place in zip(self._names[row * across :], places, strict=False):
                self._draw_map(painter, place, name)

    def _draw_map(self, painter: Painter, rect: Rect, name: str) -> None:
        map, frame = self._map(name), Rect(rect.left + 8, rect.top + 8, rect.width - 16, 172)
        self._card(painter, rect, name, map if isinstance(map, str) else "")
        title, facts = (
            (Path(name).name, tr("It cannot be read"))
            if isinstance(map, str)
            else (tr_name(map.field.title), map_facts(map))
        )
        if name == RANDOM_MAP:
            title, facts = tr("Random"), tr("A new battlefield every time")
        elif name == RANDOM_SKIRMISH_MAP:
            title, facts = tr("Random skirmish"), tr("A new small table every time")
        elif self._page == "scenarios" and isinstance(map, Map):
            facts = scenario_text(map.field.scenario.goals[0])
        painter.text(title, frame.left + 4, frame.bottom + 18, STRONG, width=frame.width - 8)
        painter.text(facts, frame.left + 4, frame.bottom + 40, SMALL, DIM, width=frame.width - 8)
        if isinstance(map, str):
            painter.paragraph(map, frame.inflate(-8, -8), SMALL, BAD)
            return
        size = painter.pixels(frame).size
        # One at a time, so that little is left to paint when the gallery closes.
        if (name, size) not in self.pictures and all(picture.done() for picture in self.pictures.values()):
            self.pictures[name, size] = in_background(partial(map_preview, map, fitted_width(map, size)))
        picture = self.pictures.get((name, size))
        if picture and picture.done() and not picture.exception():
            painter.image(picture.result(), *frame.center)
        else:
            painter.box(frame, BACKGROUND)
            painter.text(
                tr("No picture") if picture and picture.done() else tr("Painting…"),
                *frame.center,
                BODY,
                FAINT,
                "centre",
            )
