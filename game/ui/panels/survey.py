"""The table as a player sees it while deciding: with the ruler, the threat ranges, and whatever is pointed at."""

from pygame import Surface

from game.model.battlefield import Terrain
from game.model.units import Unit
from game.ui.hands.hand import Desk, Hand, Pointer
from game.ui.hands.measuring import Ruler, draw_threat, threat_rows
from game.ui.kit import keys
from game.ui.kit.cards import Divider, Rows
from game.ui.kit.theme import BAD, BRASS, TEXT
from game.ui.kit.widgets import Button
from game.ui.panels import floating
from game.ui.table.view import TableView

_THREAT = "How far the enemy could move and charge over open ground. Point at a unit to see its guns' reach too."
_LEGEND = "Threat range over open ground: terrain may shorten it"


class Survey:
    """`note` is the card beside the pointer."""

    def __init__(self, desk: Desk, table: TableView) -> None:
        self._desk, self._table = desk, table
        self.ruler: Ruler | None = None
        self.note: Rows = ()
        self.pointed: Unit | None = None
        self._terrain: list[Terrain] = []
        self._threats = False

    def buttons(self) -> tuple[Button, Button]:
        return (
            Button("Ruler", self._toggle_ruler, keys.RULER, lit=self.ruler is not None),
            Button("Threat", self._toggle_threats, keys.THREAT, lit=self._threats, tip=_THREAT),
        )

    def _toggle_ruler(self) -> None:
        self.ruler = None if self.ruler else Ruler(self._desk)

    def _toggle_threats(self) -> None:
        self._threats = not self._threats

    def point(self, hand: Hand, pointer: Pointer | None, side: int) -> None:
        """The ruler, if it is out, takes the hand's place."""
        battle, table, hand = self._desk.match.queue.battle, self._table, self.ruler or hand
        hand.note, hand.shown, hand.later.behind = (), (), False
        hand.point(pointer)
        self.note, self.pointed, self._terrain = hand.note, pointer.unit if pointer else None, []
        if pointer and pointer.resting and hand.unit:
            self.pointed = None
        if not pointer or self.ruler:
            return
        extra: Rows = ()
        if pointer.unit:
            extra = threat_rows(pointer.unit) if self._threats and pointer.unit.side != side else ()
        elif (objective := table.objective_at(battle, pointer.at)) is not None:
            extra = floating.objective_rows(battle, objective, table.claims(battle)[objective])
        else:
            self._terrain = table.terrain_at(battle, pointer.at)
            extra = floating.terrain_rows(self._terrain)
        self.note = (*self.note, Divider(), *extra) if self.note and extra else self.note or extra

    def draw(self, surface: Surface, hand: Hand, pointed: Unit | None, side: int) -> None:
        queue, table, holding = self._desk.match.queue, self._table, self.ruler or hand
        battle, poses, ink = queue.battle, queue.poses(), table.ink
        table.draw_ground(surface, battle, queue.fallen, queue.craters)
        if not queue.playing:
            ink.wash([piece.area for piece in self._terrain], BRASS, 28, 1)
        if self._threats:
            draw_threat(ink, battle, side, pointed)
        holding.draw_under(ink)
        chosen = None if self._desk.selected is None else battle.units[self._desk.selected]
        for unit, colour, width in ((pointed, TEXT, 1), (chosen, BRASS, 2)):
            if unit and unit.on_table and not queue.playing:
                ink.lay_rims(unit, colour, width)
        table.draw_models(battle, poses, queue.turrets())
        holding.draw_among(ink)
        table.tags.draw(surface, battle, hand.ready, {unit for unit, _ in poses}, holding.shown)
        holding.draw_over(ink)
        if self._threats:
            camera = table.camera
            ink.label(_LEGEND, camera.point((camera.view.centerx, camera.view.bottom - round(24 * camera.scale))), BAD)
