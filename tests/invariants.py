"""What must hold after every order, worked out with shapely alone and none of the game's own geometry."""

import cmath
import math
from itertools import combinations, pairwise

import numpy as np
import shapely

from game.model import events as ev
from game.model.apply import apply

SLACK = 1e-4
SLOW = ("difficult", "dangerous", "climbable", "woods", "ruins")
SOLID = ("impassable", "building")


def ground(field, kinds):
    return shapely.union_all([piece.area.polygon for piece in field.terrain if piece.kind.value in kinds])


def core(body):
    """A shape, and how far the base reaches beyond it."""
    if body.base.round:
        return shapely.Point(body.at), body.base.width / 2
    x, y = body.at
    half_width, half_length = body.base.width / 2 - 0.01, body.base.length / 2 - 0.01
    upright = shapely.box(x - half_width, y - half_length, x + half_width, y + half_length)
    return shapely.affinity.rotate(upright, body.facing), 0.01


def cores(models):
    shapes, reaches = zip(*(core(model.body) for model in models), strict=True)
    return np.array(shapes), np.array(reaches)


def gaps(models, others):
    (a, reach_a), (b, reach_b) = cores(models), cores(others)
    return shapely.distance(a[:, None], b) - reach_a[:, None] - reach_b


def swept(parts, poses):
    """The rectangles (left, back, right, front) at many moments of a course, each shrunk by a centimetre."""
    shapes = []
    for (x, y, facing), (to_x, to_y, to_facing) in pairwise(poses):
        turn = math.radians(to_facing - facing)
        start, end = complex(x, y), complex(to_x, to_y)
        pivot = (end - cmath.exp(1j * turn) * start) / (1 - cmath.exp(1j * turn)) if abs(turn) > 1e-7 else None
        for share in np.linspace(0, 1, 40):
            at = (
                start + (end - start) * share
                if pivot is None
                else pivot + (start - pivot) * cmath.exp(1j * turn * share)
            )
            spin = cmath.exp(1j * (math.radians(facing) + turn * share))
            for left, back, right, front in np.array(parts) + np.array((0.01, 0.01, -0.01, -0.01)):
                corners = [
                    at + spin * complex(a, -b) for a, b in ((left, back), (right, back), (right, front), (left, front))
                ]
                shapes.append([(corner.real, corner.imag) for corner in corners])
    return shapely.polygons(shapes) if shapes else np.array([])


def skims(unit):
    return unit.flyer or "skimmer" in unit.entry.models[0].rules


class Inspector:
    """Follows an engine's events on a battle of its own."""

    def __init__(self, engine):
        self.engine, self.battle, self.seen = engine, engine.opening, 0
        self.checked, self.field = {}, None

    def survey(self):
        if self.field is not self.battle.field:
            self.field = self.battle.field
            self.solid, self.steep = ground(self.field, SOLID), ground(self.field, (*SOLID, "climbable"))
            self.slow = ground(self.field, SLOW).buffer(-1e-6)

    def barred(self, unit):
        self.survey()
        return shapely.Polygon() if skims(unit) else self.steep if unit.block or unit.hull else self.solid

    def inspect(self):
        for event in self.engine.events[self.seen :]:
            if isinstance(event, ev.Moved):
                self.check_move(event)
            self.battle = apply(self.battle, event)
        self.seen = len(self.engine.events)
        assert self.battle == self.engine.battle, "the events do not add up to the battle"
        assert (self.engine.decision is None) == (self.battle.result is not None)
        self.check_places()
        for unit in self.battle.units:
            assert not (unit.foes and (unit.fleeing or not unit.on_table or unit.hull))
            assert all(unit.id in self.battle.units[foe].foes for foe in unit.foes)
            assert all(model.profile.W > 0 for model in unit.models)
            assert unit.aboard is None or not unit.models or self.battle.units[unit.aboard].models or self.battle.result
            assert not unit.block or sorted(model.place for model in unit.models) == list(range(unit.block.count))

    def in_the_way(self, unit, shocking):
        others = [other for other in self.battle.standing() if other.id != unit.id and not other.flyer]
        if shocking:
            others = [other for other in others if other.side == unit.side or other.vehicle or other.locked]
        else:
            others = [other for other in others if other.side != unit.side or other.vehicle]
        return [] if skims(unit) else [model for other in others for model in other.models]

    def check_move(self, event):
        unit = self.battle.units[event.unit]
        barred, others = self.barred(unit), self.in_the_way(unit, shocking=False)
        assert all(math.dist(step.path[0], unit.model(step.model).at) < SLACK for step in event.steps)
        # Reforming, closing flush and stepping aside are free, and only where they end matters.
        if event.kind is ev.MoveKind.STEP_ASIDE or (event.block and not event.poses):
            assert all(step.cost <= step.allowance + SLACK for step in event.steps)
            return
        unslowed = event.kind is ev.MoveKind.FALL_BACK or unit.hull
        for step in (step for step in event.steps if len(step.path) > 1):
            line, radius = shapely.LineString(step.path), unit.model(step.model).body.base.width / 2
            legs = shapely.linestrings(list(pairwise(step.path)))
            slowed = 0 if unslowed else shapely.length(shapely.intersection(legs, self.slow)).sum()
            assert line.length + slowed <= step.allowance + SLACK, f"{unit.name} overspent"
            if not event.poses:
                assert not line.dwithin(barred, radius - SLACK), f"{unit.name} crossed impassable ground"
                if others:
                    shapes, reaches = cores(others)
                    assert (shapely.distance(line, shapes) - reaches).min() > radius - SLACK, f"{unit.name} hit a body"
        for leg in pairwise(event.poses):
            moments = swept(unit.block.parts if unit.block else [unit.models[0].body.base.box], leg)
            assert not shapely.intersects(moments, barred).any(), f"{unit.name} clipped impassable ground"
            if event.kind is ev.MoveKind.SHOCK and leg[0][2] == leg[1][2]:
                others = self.in_the_way(unit, shocking=True)
            if others:
                shapes, reaches = cores(others)
                clipped = shapely.dwithin(shapely.multipolygons(moments), shapes, reaches - 0.01)
                assert not clipped.any(), f"{unit.name} clipped a body"

    def check_places(self):
        standing = self.battle.standing()
        changed = {unit.id for unit in standing if self.checked.get(unit.id) is not unit.models}
        self.checked = {unit.id: unit.models for unit in standing}
        width, height = self.battle.field.size
        for unit in (unit for unit in standing if unit.id in changed):
            shapes, reaches = cores(unit.models)
            bounds = shapely.bounds(shapes) + reaches[:, None] * (-1, -1, 1, 1)
            assert bounds.min() > -SLACK, f"{unit.name} is off the table"
            assert (bounds[:, 2:] < (width + SLACK, height + SLACK)).all(), f"{unit.name} is off the table"
            assert not shapely.dwithin(shapes, self.barred(unit), reaches - SLACK).any(), (
                f"{unit.name} is in impassable ground"
            )
            own = gaps(unit.models, unit.models)
            np.fill_diagonal(own, 0)
            assert own.min() > -SLACK, f"{unit.name} overlaps itself"
        for a, b in combinations(standing, 2):
            if changed & {a.id, b.id}:
                assert gaps(a.models, b.models).min() > -SLACK, f"{a.name} overlaps {b.name}"
