"""What the battle screen adds to the table: the tool's preview, the aids and the pointer's card."""

from functools import partial

from pygame import Surface

from game.geometry.shapes.areas import Area
from game.i18n import tr
from game.model.units import Unit
from game.rules.missions.mission import claims
from game.ui.battle.table_screen import draw_battle
from game.ui.odds_cards.scenario import trigger_area_rows
from game.ui.panels.cards.terrain_and_objective_cards import objective_rows, smoke_rows, terrain_rows
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import template_area
from game.ui.table.marks.scenario_marks import triggers_at
from game.ui.table.view import TableView
from game.ui.tools.aids.danger import DangerAid
from game.ui.tools.aids.ruler import RulerTool
from game.ui.tools.aids.sight import SEEN, SightAid
from game.ui.tools.aids.threat_range import ThreatAid, threat_rows
from game.ui.tools.pointer import Pointer
from game.ui.tools.selection import Selection
from game.ui.tools.tool import Tool
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import Divider, Rows
from game.ui.widgets.theme import ACCENT, BAD, TEXT

# A card has room to explain so many of the marked areas that overlap under the pointer.
_MOST_AREAS = 3


class TableOverlays:
    """`hover_card` holds the rows of the card beside the pointer, and `pointed` is the unit under it."""

    def __init__(self, selection: Selection, table: TableView) -> None:
        self._selection, self._table = selection, table
        self.ruler: RulerTool | None = None
        self.hover_card: Rows = ()
        self.pointed: Unit | None = None
        self._outlined: list[Area] = []
        self._danger = DangerAid()
        self._threats: ThreatAid | None = None
        self._sight: SightAid | None = None

    def buttons(self) -> tuple[Button, Button]:
        tip = tr("Where the enemy could charge next turn, round the terrain. Point at a unit for its guns' reach too.")
        return (
            Button("ruler", tr("Ruler"), self._toggle_ruler, keys.RULER, lit=self.ruler is not None),
            Button("threat", tr("Threat"), self._toggle_threats, keys.THREAT, lit=bool(self._threats), tip=tip),
        )

    def sight_button(self) -> Button:
        tip = tr("Shades all that the chosen unit could see from the pointer.")
        return Button("sight", tr("Sight"), self._toggle_sight, keys.SIGHT, lit=self._sight is not None, tip=tip)

    def _toggle_ruler(self) -> None:
        self.ruler = None if self.ruler else RulerTool(self._selection)

    def _toggle_threats(self) -> None:
        self._threats = None if self._threats else ThreatAid()

    def _toggle_sight(self) -> None:
        self._sight = None if self._sight else SightAid()

    def update(self, tool: Tool, seconds: float) -> bool:
        """Lets time pass. Returns whether another frame is wanted."""
        return self._danger.update(self.ruler or tool, seconds)

    def point(self, tool: Tool, pointer: Pointer | None, side: int) -> None:
        """Works out the preview and the card for where the pointer is. The ruler, if it is out, replaces the tool."""
        battle, table, selected = self._selection.match.queue.battle, self._table, self._selection.selected
        if self._sight:
            chosen = None if selected is None else battle.units[selected]
            self._sight.point(tool.results, battle, chosen, pointer.at if pointer else None)
        if self._threats:
            self._threats.point(tool, side)
        tool = self.ruler or tool
        tool.hover_card, tool.preview_points, tool.results.behind = (), (), False
        tool.point(pointer)
        self.hover_card, self.pointed, self._outlined = tool.hover_card, pointer.unit if pointer else None, []
        if pointer and pointer.resting and tool.unit:
            self.pointed = None
        self.hover_card += self._danger.point(tool)
        if not pointer or self.ruler:
            return
        extra: Rows = ()
        if pointer.unit:
            extra = threat_rows(battle, pointer.unit) if self._threats and pointer.unit.side != side else ()
        elif (objective := table.objective_at(battle, pointer.at)) is not None:
            extra = objective_rows(battle, objective, claims(battle)[objective])
        else:
            terrain = table.terrain_at(battle, pointer.at)
            self._outlined, extra = (
                [piece.area for piece in terrain],
                terrain_rows(terrain, not battle.field.relief.flat),
            )
        smoke = table.smoke_at(battle, pointer.at)
        self._outlined += [template_area(cloud.circle) for cloud in smoke]
        areas = [] if pointer.unit else triggers_at(battle, pointer.at)[:_MOST_AREAS]
        marked = [trigger_area_rows(battle, index, brief=bool(self.hover_card)) for index in areas]
        for rows in (*marked, extra, smoke_rows(battle, smoke)):
            self.hover_card += (Divider(), *rows) if self.hover_card and rows else rows

    def draw(self, surface: Surface, tool: Tool, pointed: Unit | None, side: int) -> None:
        """Draws the battle with the overlays. The threat range is that of the enemies of `side`."""
        table, active = self._table, self.ruler or tool
        draw_battle(
            surface,
            table,
            self._selection.match.queue,
            under_models=partial(self._draw_under_models, active, pointed, side),
            over_models=active.draw_among,
            ready=tool.ready,
            keep_clear=active.preview_points,
        )
        active.draw_over(table.canvas)
        self._danger.draw(table.canvas)
        battle = self._selection.match.queue.battle
        captions = [(self._threats.caption(battle, side), BAD)] if self._threats and tool.at_rest else []
        if self._sight and self._sight.caption:
            captions.append((self._sight.caption, SEEN))
        for row, (caption, colour) in enumerate(captions, 1):
            camera = table.camera
            place = camera.point((camera.view.centerx, camera.view.bottom - round(24 * row * camera.scale)))
            table.canvas.label(caption, place, colour)

    def _draw_under_models(self, tool: Tool, pointed: Unit | None, side: int, canvas: TableCanvas) -> None:
        queue, selected = self._selection.match.queue, self._selection.selected
        if not queue.playing:
            canvas.tint(self._outlined, ACCENT, 28, 1)
        if self._sight:
            self._sight.draw(canvas)
        if self._threats:
            self._threats.draw(canvas, queue.battle, side, pointed)
        tool.draw_under(canvas)
        chosen = None if selected is None else queue.battle.units[selected]
        for unit, colour, width in ((pointed, TEXT, 1), (chosen, ACCENT, 2)):
            if unit and unit.on_table and not queue.playing:
                canvas.add_outline_layers(unit, colour, width)
