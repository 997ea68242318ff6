"""The editors for vehicles: driving at a speed, a tank shock or a ram, and a flyer's move."""

import math
from functools import partial

import shapely
from msgspec.structs import replace

from game.geometry.paths.courses import pose_ahead, turn_between
from game.geometry.shapes.areas import Area, polygons_in
from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import bearing, path_length
from game.geometry.shapes.points import heading as unit_vector
from game.i18n import tr, tr_name, translatable
from game.model.orders import Fly, Shock
from game.model.refusals import Refusal
from game.rules.movement.move_distances import COMBAT_SPEED, Speed, speed
from game.rules.movement.planners import FlyerPlanner, Plan, VehiclePlanner
from game.rules.special.vehicle_types import Tank
from game.rules.vehicles.driving import at_end, terrain_tests
from game.rules.vehicles.shock_path import RUN_UP, ShockPath, shock_path
from game.rules.vehicles.tank_shock import ram_attacks
from game.text.descriptions.vehicle_speed import speed_and_fire_text
from game.text.quantities import metres_text
from game.ui.graphics.pixels import Colour
from game.ui.odds_cards.losses import tank_shock_rows, terrain_tests_row
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import draw_front
from game.ui.tools.async_result import pending_rows, searching_rows
from game.ui.tools.movement.editor import MoveEditor
from game.ui.tools.pointer import Pointer
from game.ui.tools.tool import refusal_rows
from game.ui.widgets import keys
from game.ui.widgets.buttons import Button
from game.ui.widgets.cards import CardRow, Rows, TextRow, remark
from game.ui.widgets.theme import ACCENT, BAD, GOOD, HEADING, TEXT

# The pointer may stray this many metres past combat speed before the vehicle cruises.
_SPEED_SLACK = 12.0


class VehicleMoveEditor(MoveEditor[VehiclePlanner]):
    def _bands(self) -> list[tuple[Speed, list[Area]]]:
        """The ground that the vehicle can reach at each speed, the farthest first. A rolled move has no speeds."""
        planner = self.planner
        if planner.rolled is not None:
            return []
        if planner.allowance <= COMBAT_SPEED:
            return [(Speed.COMBAT, self.reach())]
        inner = self.results.get((planner, Speed.COMBAT), partial(planner.reach, COMBAT_SPEED))
        return [(Speed.CRUISING, self.reach()), (Speed.COMBAT, inner or [])]

    def point(self, pointer: Pointer | None) -> Rows:
        # Like the outline, the bands go ahead of the lines of sight.
        self._bands()
        return super().point(pointer)

    def toward(self, planner: VehiclePlanner, pointer: Pointer) -> Plan:
        plan = super().toward(planner, pointer)
        if planner.rolled is None and COMBAT_SPEED < plan.costs[0] <= COMBAT_SPEED + _SPEED_SLACK:
            return planner.toward(pointer.at, most=COMBAT_SPEED)
        return plan

    def headline(self, plan: Plan) -> Rows:
        if self.planner.rolled is not None:
            return super().headline(plan)
        at = speed(replace(self.unit, metres=plan.costs[0]))
        rows = [remark(speed_and_fire_text(self.unit, at), ACCENT if at is Speed.CRUISING else GOOD)]
        if at is Speed.CRUISING and self.battle.passengers(self.unit):
            rows.append(remark(tr("Its passengers could not get out, and would fire snap shots."), ACCENT))
        return *super().headline(plan), *rows

    def draw_reach(self, canvas: TableCanvas) -> None:
        if not (bands := self._bands()):
            super().draw_reach(canvas)
        for at, areas in bands:
            canvas.tint(areas, GOOD if at is Speed.COMBAT else TEXT, 64 if at is Speed.COMBAT else 36)

    def draw_over(self, canvas: TableCanvas) -> None:
        super().draw_over(canvas)
        # Each band is named toward the middle of the table and the unit's own edge, where the pointer seldom is.
        field = self.battle.field
        x, y = unit_vector(field.zones[self.unit.side].home_edge.inward)
        middle = unit_vector(bearing(self.unit.centre, (field.size[0] / 2, field.size[1] / 2)))
        aside = 2 if middle[0] * y - middle[1] * x > 0 else -2
        way = aside * y - x, -aside * x - y
        for at, areas in self._bands():
            if points := [point for area in areas for point in area.outline if canvas.shows(point)]:
                place = max(points, key=lambda point: way[0] * point[0] + way[1] * point[1])
                words = speed_and_fire_text(self.unit, at)
                canvas.label(words, place, GOOD if at is Speed.COMBAT else TEXT, self.battle.standing(self.unit.side))


class TankMoveEditor(VehicleMoveEditor):
    """The editor for a tank, which can be switched from driving to a tank shock."""

    _shocking = False
    _order: Shock | None = None
    _shock_path: ShockPath | None = None

    @staticmethod
    def suits(planner: VehiclePlanner) -> bool:
        return planner.rolled is None and planner.unit.has(Tank.name)

    def _toggle_shock(self) -> None:
        while super().back():
            pass
        self._shocking, self._order, self._shock_path, self.plan = not self._shocking, None, None, None

    def action_buttons(self) -> list[Button]:
        tip = tr(
            "Drive through enemy infantry, or ram a vehicle or a building, after a clear run of {distance}.",
            distance=metres_text(RUN_UP),
        )
        return [Button("tank shock", tr("Tank shock"), self._toggle_shock, keys.MANOEUVRE, lit=self._shocking, tip=tip)]

    def back(self) -> bool:
        if not self._shocking:
            return super().back()
        self._toggle_shock()
        return True

    def grab(self, pointer: Pointer) -> bool:
        return not self._shocking and super().grab(pointer)

    def click(self, pointer: Pointer) -> None:
        if not self._shocking:
            super().click(pointer)
        elif self._order:
            self.give(self._order)

    def instruction(self) -> str:
        if self._shocking:
            return tr("Click how far to drive: through infantry, or into a vehicle or a building.")
        return super().instruction()

    def point(self, pointer: Pointer | None) -> Rows:
        if not self._shocking:
            return super().point(pointer)
        self._order = self._shock_path = None
        if not pointer or not self.takes(pointer):
            return ()
        start = self.unit.centre
        distance = min(math.dist(start, pointer.at), self.planner.allowance)
        self._order = Shock(self.unit.id, bearing(start, pointer.at), distance)
        if not (
            way := self.results.aim((self, "shock path"), self._order, partial(shock_path, self.battle, self._order))
        ):
            return searching_rows()
        if isinstance(way, Refusal):
            return refusal_rows(way)
        self._shock_path = way
        return self._shock_rows(self._order, way)

    def _shock_rows(self, order: Shock, way: ShockPath) -> Rows:
        battle, distance = self.battle, path_length(way.course.path)
        at = speed(replace(self.unit, metres=max(distance, 1.0)))
        rows: list[CardRow] = [
            TextRow(tr("Tank shock: {distance}", distance=metres_text(distance)), HEADING),
            remark(speed_and_fire_text(self.unit, at)),
        ]
        if tests := len(terrain_tests(battle, self.unit, way.course)):
            rows.append(terrain_tests_row(self.unit, tests))
        rammed = None if way.rammed is None else battle.target(way.rammed)
        ram = ram_attacks(battle, at_end(self.unit, way.course), rammed) if rammed else []
        odds = self.results.follow((self, "shock"), order, partial(tank_shock_rows, battle, order, ram))
        return *rows, *(odds or pending_rows())

    def draw_under(self, canvas: TableCanvas) -> None:
        if not self._shocking:
            super().draw_under(canvas)
        elif self._shock_path:
            end = at_end(self.unit, self._shock_path.course).models[0].body
            corners = (*end.corners, *replace(end, at=self.unit.centre).corners)
            canvas.tint([Area.of(part) for part in polygons_in(shapely.MultiPoint(corners).convex_hull)], BAD, 96, 2)

    def draw_over(self, canvas: TableCanvas) -> None:
        if not self._shocking:
            super().draw_over(canvas)
            return
        if self._order:
            self._draw_run_up(canvas, self._order.facing, TEXT if self._shock_path else BAD)
        if way := self._shock_path:
            after = at_end(self.unit, way.course)
            canvas.arrow(way.course.path, TEXT)
            canvas.ghosts(self.battle, after, TEXT)
            draw_front(canvas, after.models[0].body, TEXT)
            for _, id in way.met:
                canvas.brackets(self.battle.units[id], BAD)
            if way.rammed is not None:
                canvas.target(self.battle, self.battle.target(way.rammed), ACCENT)

    def _draw_run_up(self, canvas: TableCanvas, facing: float, colour: Colour) -> None:
        """Outlines the ground in front of the tank that must be clear."""
        hull = self.unit.models[0].body.base
        x, y, _ = pose_ahead((*self.unit.centre, facing), (hull.length + RUN_UP) / 2)
        canvas.rim(Body(replace(hull, length=RUN_UP), (x, y), facing), colour, 1.5)


class FlyerMoveEditor(MoveEditor[FlyerPlanner]):
    @property
    def turns(self) -> bool:
        return self.unit.away

    def hover_text(self) -> str:
        return tr("With no order, it flies straight on by the least that it may.")

    def takes(self, pointer: Pointer) -> bool:
        return not self.own(pointer) and (self.unit.away or super().takes(pointer))

    def headline(self, plan: Plan) -> Rows:
        assert isinstance(plan.order, Fly)
        limits = self.planner.envelope
        turn = turn_between(limits.facing, plan.order.facing)
        if abs(turn) < 1:
            turning = tr("Straight on.")
        elif turn > 0:
            turning = tr("Turns {degrees}° right.", degrees=round(turn))
        else:
            turning = tr("Turns {degrees}° left.", degrees=round(-turn))
        rule = tr("It must fly from {least} to {most}.", least=metres_text(limits.least), most=metres_text(limits.most))
        rows = [
            TextRow(tr("Flies {distance}", distance=metres_text(plan.costs[0])), HEADING),
            remark(f"{turning} {rule}"),
        ]
        if plan.unit.away:
            rows.append(remark(tr("It leaves the table, and comes back next turn."), ACCENT))
        return tuple(rows)

    def instruction(self) -> str:
        if self.unit.away:
            return tr(
                "Click where {unit} should fly in to, or press there and drag to come in at a slant.",
                unit=tr_name(self.unit.name),
            )
        return tr("Click where {unit} should fly. It turns once, and then goes straight.", unit=tr_name(self.unit.name))

    def draw_over(self, canvas: TableCanvas) -> None:
        limits, start = self.planner.envelope, self.planner.start
        if not self.unit.away:
            for turn in {-limits.turn, limits.turn}:
                canvas.dashes(start, pose_ahead((*start, limits.facing + turn), limits.least)[:2], TEXT, 1, dash=4)
        ends = {limits.most: translatable("Longest: {distance}"), limits.least: translatable("Shortest: {distance}")}
        for distance, message in ends.items():
            place = pose_ahead((*start, limits.facing), distance)[:2]
            if canvas.camera.table.collidepoint(canvas.camera.pixel(place)):
                canvas.label(tr(message, distance=metres_text(distance)), place)
        super().draw_over(canvas)
