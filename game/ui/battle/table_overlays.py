"""The table as a player sees it while deciding: with the ruler, the threat ranges, and whatever is pointed at."""

from pygame import Surface

from game.model.battlefield import Terrain
from game.model.units import Unit
from game.ui.panels.terrain_and_objective_cards import objective_rows, terrain_rows
from game.ui.table.view import TableView
from game.ui.tools.aids.ruler import RulerTool
from game.ui.tools.aids.threat_range import draw_threat, threat_rows
from game.ui.tools.pointer import Pointer
from game.ui.tools.selection import Selection
from game.ui.tools.tool import Tool
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import Divider, Rows
from game.ui.widgets.theme import ACCENT, BAD, TEXT

_THREAT = "How far the enemy could move and charge over open ground. Point at a unit to see its guns' reach too."
_LEGEND = "Threat range over open ground: terrain may shorten it"


class TableOverlays:
    """`note` is the card beside the pointer."""

    def __init__(self, selection: Selection, table: TableView) -> None:
        self._selection, self._table = selection, table
        self.ruler: RulerTool | None = None
        self.hover_card: Rows = ()
        self.pointed: Unit | None = None
        self._terrain: list[Terrain] = []
        self._threats = False

    def buttons(self) -> tuple[Button, Button]:
        return (
            Button("ruler", "Ruler", self._toggle_ruler, keys.RULER, lit=self.ruler is not None),
            Button("threat", "Threat", self._toggle_threats, keys.THREAT, lit=self._threats, tip=_THREAT),
        )

    def _toggle_ruler(self) -> None:
        self.ruler = None if self.ruler else RulerTool(self._selection)

    def _toggle_threats(self) -> None:
        self._threats = not self._threats

    def point(self, tool: Tool, pointer: Pointer | None, side: int) -> None:
        """The ruler, if it is out, takes the hand's place."""
        battle, table, tool = self._selection.match.queue.battle, self._table, self.ruler or tool
        tool.hover_card, tool.shown, tool.results.behind = (), (), False
        tool.point(pointer)
        self.hover_card, self.pointed, self._terrain = tool.hover_card, pointer.unit if pointer else None, []
        if pointer and pointer.resting and tool.unit:
            self.pointed = None
        if not pointer or self.ruler:
            return
        extra: Rows = ()
        if pointer.unit:
            extra = threat_rows(pointer.unit) if self._threats and pointer.unit.side != side else ()
        elif (objective := table.objective_at(battle, pointer.at)) is not None:
            extra = objective_rows(battle, objective, table.claims(battle)[objective])
        else:
            self._terrain = table.terrain_at(battle, pointer.at)
            extra = terrain_rows(self._terrain)
        self.hover_card = (
            (*self.hover_card, Divider(), *extra) if self.hover_card and extra else self.hover_card or extra
        )

    def draw(self, surface: Surface, tool: Tool, pointed: Unit | None, side: int) -> None:
        queue, table, holding = self._selection.match.queue, self._table, self.ruler or tool
        battle, poses, canvas = queue.battle, queue.poses(), table.canvas
        table.draw_ground(surface, battle, queue.fallen, queue.craters)
        if not queue.playing:
            canvas.tint([piece.area for piece in self._terrain], ACCENT, 28, 1)
        if self._threats:
            draw_threat(canvas, battle, side, pointed)
        holding.draw_under(canvas)
        chosen = None if self._selection.selected is None else battle.units[self._selection.selected]
        for unit, colour, width in ((pointed, TEXT, 1), (chosen, ACCENT, 2)):
            if unit and unit.on_table and not queue.playing:
                canvas.add_outline_layers(unit, colour, width)
        table.draw_models(battle, poses, queue.turrets())
        holding.draw_among(canvas)
        table.unit_labels.draw(surface, battle, tool.ready, {unit for unit, _ in poses}, holding.shown)
        holding.draw_over(canvas)
        if self._threats:
            camera = table.camera
            canvas.label(
                _LEGEND, camera.point((camera.view.centerx, camera.view.bottom - round(24 * camera.scale))), BAD
            )
