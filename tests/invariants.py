"""What must hold after every order, worked out with shapely alone and none of the game's own geometry."""

import math
from itertools import combinations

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


class Inspector:
    """Follows an engine's events on a battle of its own."""

    def __init__(self, engine):
        self.engine, self.battle, self.seen = engine, engine.opening, 0
        self.checked = {}
        self.solid = ground(self.battle.field, SOLID)
        self.slow = ground(self.battle.field, SLOW).buffer(-1e-6)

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
            assert not (unit.foes and (unit.fleeing or not unit.models))
            assert all(unit.id in self.battle.units[foe].foes for foe in unit.foes)
            assert all(model.profile.W > 0 for model in unit.models)

    def check_move(self, event):
        unit = self.battle.units[event.unit]
        enemies = [model for enemy in self.battle.enemies(unit) for model in enemy.models]
        for step in event.steps:
            body, line = unit.model(step.model).body, shapely.LineString(step.path)
            assert math.dist(step.path[0], body.at) < SLACK
            legs = [shapely.LineString(leg) for leg in zip(step.path, step.path[1:], strict=False)]
            slowed = (
                0 if event.kind is ev.MoveKind.FALL_BACK else sum(leg.intersection(self.slow).length for leg in legs)
            )
            assert line.length + slowed <= step.allowance + SLACK, f"{unit.name} overspent"
            assert not line.dwithin(self.solid, body.base.width / 2 - SLACK), f"{unit.name} crossed impassable ground"
            if enemies:
                shapes, reaches = cores(enemies)
                clearance = shapely.distance(line, shapes) - reaches - body.base.width / 2
                assert clearance.min() > -SLACK, f"{unit.name} passed through an enemy"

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
            assert not shapely.dwithin(shapes, self.solid, reaches - SLACK).any(), (
                f"{unit.name} is in impassable ground"
            )
            own = gaps(unit.models, unit.models)
            np.fill_diagonal(own, 0)
            assert own.min() > -SLACK, f"{unit.name} overlaps itself"
        for a, b in combinations(standing, 2):
            if changed & {a.id, b.id}:
                assert gaps(a.models, b.models).min() > -SLACK, f"{a.name} overlaps {b.name}"
