"""Aiming smoke at the ground."""

from collections.abc import Callable
from functools import partial

from game.geometry.shapes.points import Point
from game.geometry.shapes.templates import Circle
from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.orders import FireSmoke
from game.model.profiles import Weapon
from game.model.refusals import Refusal
from game.model.units import Unit
from game.rules.areas.sight_cut import sight_cut_by
from game.rules.shooting.shooting_phase import check_smoke
from game.rules.special.weapon_area import area_of
from game.text.refusals import explain
from game.ui.odds_cards.shot import sight_cut_rows, smoke_chain_rows
from game.ui.table.canvas import TableCanvas
from game.ui.tools.async_result import AsyncResults, pending_rows
from game.ui.tools.firing.ranges import draw_reach
from game.ui.tools.firing.shot_sketch import ShotSketch, sketch_of
from game.ui.tools.firing.step import FiringStep, Preview
from game.ui.tools.pointer import Pointer
from game.ui.tools.tool import refusal_rows
from game.ui.widgets.cards import Divider


class AimingSmoke(FiringStep):
    """`done` is given the order to fire the smoke at the place that is clicked."""

    def __init__(
        self, battle: Battle, unit: Unit, results: AsyncResults, weapon: Weapon, done: Callable[[FireSmoke], object]
    ) -> None:
        super().__init__(battle, unit, results)
        area = area_of(weapon)
        assert area
        self.weapon, self._radius, self._done = weapon, area.radius, done

    def _order(self, at: Point) -> FireSmoke:
        return FireSmoke(self.unit.id, self.weapon.key, at)

    def _measure(self, at: Point) -> tuple[Circle, Preview]:
        volley, circle = check_smoke(self.battle, self._order(at)), Circle(at, self._radius)
        if isinstance(volley, Refusal):
            return circle, Preview(refusal_rows(volley), ShotSketch(shapes=[circle], refused=True))
        return circle, Preview(smoke_chain_rows(volley.attacks), sketch_of(self.battle, volley.attacks))

    def point(self, pointer: Pointer | None) -> Preview:
        topic = self.unit.id, self.weapon.key
        if not pointer or not (measured := self.results.aim(topic, pointer.at, partial(self._measure, pointer.at))):
            return Preview()
        circle, preview = measured
        if preview.sketch.refused:
            return preview
        cut = self.results.follow((topic, "sight"), circle, partial(sight_cut_by, self.battle, self.unit.side, circle))
        lines = [(each.friend.centre, each.enemy.centre) for each in cut or () if each.wholly]
        rows = pending_rows() if cut is None else sight_cut_rows(cut)
        return Preview((*preview.rows, Divider(), *rows), preview.sketch._replace(sight_cut=lines))

    def click(self, pointer: Pointer) -> str:
        if isinstance(refusal := check_smoke(self.battle, order := self._order(pointer.at)), Refusal):
            return explain(refusal)
        self._done(order)
        return ""

    def instruction(self) -> str:
        return tr("Click the ground where the {weapon} should land.", weapon=tr_name(self.weapon.name))

    def draw_under(self, canvas: TableCanvas) -> None:
        draw_reach(canvas, self.battle, self.unit, self.weapon)
