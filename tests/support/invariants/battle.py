"""What must hold after every order, worked out with shapely alone and none of the game's own geometry."""

import cmath
import math
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from msgspec.structs import replace

from game.model import events as ev
from game.model.apply import apply
from tests.support.invariants.areas import check_area_event
from tests.support.invariants.garrisons import check_garrisons
from tests.support.invariants.powers import PowerChecker
from tests.support.invariants.sight_oracle import level_at

TOLERANCE = 1e-4
SLOW = ("difficult", "dangerous", "climbable", "woods", "ruins")
SOLID = ("impassable", "building")
ON_FOOT = ("close in", "fall back", "reform", "combat reform", "form up", "step aside", "shock")


def ground(field, kinds):
    """The ground of these kinds, less what the roads and bridges clear."""

    def drawn(*kinds, debris=False):
        return shapely.union_all([p.area.polygon for p in field.terrain if p.kind in kinds and p.debris == debris])

    ways = dict.fromkeys(SLOW, ("road", "bridge")) | {"impassable": ("bridge",)}
    left = [drawn(kind) - drawn(*ways.get(kind, ())) for kind in kinds]
    return shapely.union_all([*left, drawn(*kinds, debris=True)])


def core(body):
    """A shape, and how far the base reaches beyond it."""
    if body.base.round:
        return shapely.Point(body.at), body.base.width / 2
    x, y = body.at
    half_width, half_length = body.base.width / 2 - 0.01, body.base.length / 2 - 0.01
    upright = shapely.box(x - half_width, y - half_length, x + half_width, y + half_length)
    return shapely.affinity.rotate(upright, body.facing), 0.01


def cores(models):
    return _cores(tuple(model.body for model in models))


@lru_cache(maxsize=256)
def _cores(bodies):
    shapes = shapely.points([body.at for body in bodies])
    if boxes := [index for index, body in enumerate(bodies) if not body.base.round]:
        shapes[boxes] = shapely.polygons([_corners(bodies[index]) for index in boxes])
    return shapes, np.array([body.base.width / 2 if body.base.round else 0.01 for body in bodies])


def _corners(body):
    at, spin = complex(*body.at), cmath.exp(1j * math.radians(body.facing))
    a, b = body.base.width / 2 - 0.01, body.base.length / 2 - 0.01
    corners = (at + spin * complex(x, y) for x, y in ((-a, -b), (a, -b), (a, b), (-a, b)))
    return [(corner.real, corner.imag) for corner in corners]


def gaps(models, others):
    (a, reach_a), (b, reach_b) = cores(models), cores(others)
    return shapely.distance(a[:, None], b) - reach_a[:, None] - reach_b


def overlapping(shapes, reaches, others, other_reaches):
    """Pairs of indices of those that overlap by more than the slack. Only those whose bounds meet are measured."""
    a, b = bounds_of(shapes, reaches)[:, None], bounds_of(others, other_reaches)
    rows, columns = ((a[..., :2] <= b[:, 2:]) & (b[:, :2] <= a[..., 2:])).all(axis=2).nonzero()
    over = shapely.distance(shapes[rows], others[columns]) - reaches[rows] - other_reaches[columns] <= -TOLERANCE
    return zip(rows[over].tolist(), columns[over].tolist(), strict=True)


def bounds_of(shapes, reaches):
    return shapely.bounds(shapes) + reaches[:, None] * (-1, -1, 1, 1)


def cores_of(units):
    """Of all their models."""
    return tuple(map(np.concatenate, zip(*(cores(unit.models) for unit in units), strict=True)))


def swept(parts, poses):
    """The rectangles (left, back, right, front) at many moments of a course, each shrunk by a centimetre."""
    shapes = []
    for (x, y, facing), (to_x, to_y, to_facing) in pairwise(poses):
        turn = math.radians(to_facing - facing)
        start, end = complex(x, y), complex(to_x, to_y)
        pivot = (end - cmath.exp(1j * turn) * start) / (1 - cmath.exp(1j * turn)) if abs(turn) > 1e-7 else None
        share = np.linspace(0, 1, 40)[:, None, None]
        at = start + (end - start) * share if pivot is None else pivot + (start - pivot) * np.exp(1j * turn * share)
        left, back, right, front = (np.array(parts) + np.array((0.01, 0.01, -0.01, -0.01))).T
        upright = np.column_stack((left - 1j * back, right - 1j * back, right - 1j * front, left - 1j * front))
        corners = (at + np.exp(1j * (math.radians(facing) + turn * share)) * upright).reshape(-1, 4)
        shapes += list(np.stack((corners.real, corners.imag), axis=-1))
    return shapely.polygons(np.array(shapes)) if shapes else np.array([])


def move_of(model):
    legs = sum("leg" in part for part in model.injuries.hit)
    return 0 if model.injuries.down else model.profile.move * (1, 0.5, 0)[legs]


def skims(unit):
    return unit.flyer or "skimmer" in unit.entry.models[0].rules


def all_have(unit, rule, characters=True):
    counted = [model for model in unit.models if characters or not model.character] or unit.models
    return all(rule in model.profile.rules for model in counted)


class InvariantChecker:
    """Follows an engine's events on a battle of its own."""

    def __init__(self, engine):
        self.engine, self.battle, self.seen = engine, engine.opening, 0
        self.checked, self.field, self.units, self.charged = {}, None, None, None
        self.splitting, self.targets = False, {}
        self.placed_on, self.levels = None, {}
        self.powers = PowerChecker()

    def survey(self):
        if self.field is not self.battle.field:
            self.field = self.battle.field
            self.solid, self.steep = ground(self.field, SOLID), ground(self.field, (*SOLID, "climbable"))
            self.slow = ground(self.field, SLOW).buffer(-1e-6)
            shapely.prepare([self.solid, self.steep, self.slow])

    def barred(self, unit):
        self.survey()
        return shapely.Polygon() if skims(unit) else self.steep if unit.block or unit.hull else self.solid

    def inspect(self):
        for event in self.engine.events[self.seen :]:
            if isinstance(event, ev.Moved):
                self.check_move(event)
            elif isinstance(event, ev.Disembarked):
                self.check_getting_out(event)
            elif isinstance(event, ev.ChargeDeclared):
                self.charged = event.target
            self.check_split_fire(event)
            self.check_high_ground(event)
            self.powers.check(event, self.battle, gaps)
            self.check_reserves(event)
            check_area_event(self.battle, event, cores)
            self.battle = apply(self.battle, event)
        self.seen = len(self.engine.events)
        assert self.battle == self.engine.battle, "the events do not add up to the battle"
        assert (self.engine.decision is None) == (self.battle.result is not None)
        if self.placed_on is not self.battle.field:
            # Those who have not moved may have lost the ground under them.
            self.placed_on, self.units, self.checked = self.battle.field, None, {}
        if self.units is self.battle.units and not self.battle.result:
            return
        self.units = self.battle.units
        self.check_places()
        check_garrisons(self.battle)
        carried = [objective for unit in self.battle.units for objective in unit.carries]
        assert len(carried) == len(set(carried)), "an objective has two bearers"
        for unit in self.battle.units:
            assert not unit.carries or (unit.models and not unit.fleeing and not unit.vehicle and unit.aboard is None)
            assert not (unit.foes and (unit.fleeing or not unit.on_table or unit.hull))
            assert all(unit.id in self.battle.units[foe].foes for foe in unit.foes)
            assert all(model.profile.W > 0 for model in unit.models)
            assert unit.aboard is None or not unit.models or self.battle.units[unit.aboard].models or self.battle.result
            assert not unit.block or sorted(model.place for model in unit.models) == list(range(unit.block.count))

    def check_split_fire(self, event):
        """A model on foot fires at one target in a phase, unless it has a pistol for each."""
        if isinstance(event, ev.PhaseBegan | ev.OpenedFire):
            self.splitting = getattr(event, "split", False)
            self.targets = self.targets if self.splitting else {}
        elif self.splitting and isinstance(event, ev.HitRolled) and event.weapon and event.weapon.type != "pistol":
            for model in () if self.battle.units[event.unit].vehicle else event.models:
                assert self.targets.setdefault((event.unit, model), event.target) == event.target, "fired two weapons"

    def check_high_ground(self, event):
        """A side scores for higher ground if one of its survivors began the round above all of the enemy's."""
        if isinstance(event, ev.FightBegan):
            field, units = self.battle.field, [self.battle.units[id] for id in event.units]
            levels = {unit.id: sorted(level_at(field, model.at) for model in unit.models) for unit in units}
            self.levels = {id: each[len(each) // 2] for id, each in levels.items()}
            for unit in (unit for unit in units if unit.holds):
                building = self.battle.building(unit.holds.id)
                self.levels[unit.id] = level_at(field, building.area.middle) + building.height
        elif isinstance(event, ev.FightScored) and not any(event.wiped_out):
            alive = [unit for id in event.units if (unit := self.battle.units[id]).models]
            tops = [max(self.levels[unit.id] for unit in alive if unit.side == side) for side in (0, 1)]
            scored = [any(part.why == "high ground" for part in score.parts) for score in event.scores]
            assert scored == [tops[0] > tops[1], tops[1] > tops[0]], "the wrong side has the higher ground"

    def check_reserves(self, event):
        battle = self.battle
        if isinstance(event, ev.Arrived):
            self.check_arrival(event)
        elif isinstance(event, ev.FirstChosen):
            for side, army in enumerate(battle.armies):
                away = [unit for unit in battle.army(side) if unit.away]
                if waiting := [unit for unit in away if unit.in_reserve]:
                    within_half = 2 * sum(unit.entry.points for unit in away) <= army.points
                    assert within_half or battle.field.scenario.reserves[side], "over half is in reserve"
                    assert not any(model.general for unit in waiting for model in unit.models), "the general waits"
        elif isinstance(event, ev.TurnBegan) and event.round > 4:
            assert not any(unit.in_reserve and not unit.revivals for unit in battle.units), "a reserve outlived round 4"
        elif isinstance(event, ev.Moved | ev.OpenedFire | ev.ChargeDeclared | ev.Wounded | ev.Tested):
            assert not battle.target(event.unit).in_reserve, "a unit in reserve took part"
            assert not battle.target(event.unit).absence, "a unit that is awaited or has left took part"

    def check_arrival(self, event):
        battle, unit = self.battle, apply(self.battle, event).units[event.unit]
        assert battle.units[event.unit].in_reserve and (2 <= battle.round <= 4 or unit.revivals)
        assert (battle.phase, battle.side) == ("movement", unit.side)
        if event.dropped:
            enemies = [model for enemy in battle.enemies(unit) if not enemy.flyer for model in enemy.models]
            assert not enemies or gaps(unit.models, enemies).min() > 135 - 0.02, f"{unit.name} dropped too near"
            return
        left, top, right, bottom = bounds_of(*cores(unit.models)).T
        width, height = battle.field.size
        depths = {"top": bottom, "left": right, "bottom": height - top, "right": width - left}
        assert abs(depths[battle.field.zones[unit.side].home_edge.value].max()) < 0.02, "not just off its home edge"

    def outdoors(self):
        return [unit for unit in self.battle.standing() if not unit.holds]

    def in_the_way(self, unit, shocking):
        others = [other for other in self.outdoors() if other.id != unit.id and not other.flyer]
        if shocking:
            others = [other for other in others if other.side == unit.side or other.vehicle or other.locked]
        else:
            others = [other for other in others if other.side != unit.side or other.vehicle]
        return [] if skims(unit) else others

    def check_move(self, event):
        unit = self.battle.units[event.unit]
        assert not (unit.holds and event.steps), "a garrison moved"
        barred, others = self.barred(unit), self.in_the_way(unit, shocking=False)
        jumped = all_have(unit, "jump") and event.kind.value not in ON_FOOT
        assert all(math.dist(step.path[0], unit.model(step.model).at) < TOLERANCE for step in event.steps)
        steps = [step for step in event.steps if len(step.path) > 1]
        # Reforming, closing flush and stepping aside are free.
        if event.kind is ev.MoveKind.STEP_ASIDE or (event.block and not event.poses):
            assert all(step.cost <= step.allowance + TOLERANCE for step in event.steps)
        elif steps:
            self.check_steps(unit, steps, unslowed=event.kind is ev.MoveKind.FALL_BACK or unit.hull or jumped)
        if jumped:
            return
        if event.kind is ev.MoveKind.STEP_ASIDE:
            others = [other for other in others if gaps(unit.models, other.models).min() > -TOLERANCE]
        if steps and not event.poses:
            self.check_tracks(unit, steps, others)
        if event.kind is ev.MoveKind.CHARGE and event.block:
            self.check_width(unit, event, others)
        for leg in pairwise(event.poses):
            moments = swept(unit.block.parts if unit.block else [unit.models[0].body.base.box], leg)
            assert not shapely.intersects(barred, moments).any(), f"{unit.name} clipped impassable ground"
            if event.kind is ev.MoveKind.SHOCK and leg[0][2] == leg[1][2]:
                others = self.in_the_way(unit, shocking=True)
            if others:
                (shapes, reaches), sweep = cores_of(others), shapely.multipolygons(moments)
                near = shapely.dwithin(sweep.envelope, shapes, reaches)
                clipped = shapely.dwithin(sweep, shapes[near], reaches[near] - 0.01)
                assert not clipped.any(), f"{unit.name} clipped a body"

    def check_tracks(self, unit, steps, others):
        lines = np.array([shapely.LineString(step.path) for step in steps])
        radii = np.array([unit.model(step.model).body.base.width / 2 for step in steps])
        crossed = shapely.dwithin(self.barred(unit), lines, radii - TOLERANCE)
        assert not crossed.any(), f"{unit.name} crossed impassable ground"
        assert not others or not list(overlapping(lines, radii, *cores_of(others))), f"{unit.name} hit a body"

    def check_width(self, unit, event, others):
        """A charging block does not pour through a gap that is narrower than it is."""
        bodies = [model.body for other in others if other.id != self.charged for model in other.models]
        things = [*shapely.get_parts(self.steep), *(shape.buffer(reach) for shape, reach in map(core, bodies))]
        blocks = shapely.union_all([core(body)[0] for body in (*unit.block.bodies, *event.block.bodies)])
        things = np.array([thing for thing in things if blocks.convex_hull.dwithin(thing, unit.block.width)])
        tracks = np.array([shapely.LineString(step.path) for step in event.steps])
        middles = [(shapely.Point(b.outline.at), min(b.width, b.ranks * b.size) / 2) for b in (unit.block, event.block)]
        for line in shapely.shortest_line(things[:, None], things).ravel() if len(things) else ():
            stands_in_it = any(line.dwithin(middle, radius + 0.1) for middle, radius in middles)
            if 0 < line.length < unit.block.width - 0.1 and not stands_in_it:
                assert not shapely.crosses(line, tracks).all(), f"{unit.name} charged through a narrow gap"

    def check_getting_out(self, event):
        unit, transport = self.battle.units[event.unit], self.battle.target(event.transport)
        assert event.spots == tuple(path[-1] for path in event.paths)
        others = self.in_the_way(unit, shocking=False)
        if not transport.models or unit.fleeing:
            # They scramble out of a wreck, or run from a building, by any crack.
            lines = shapely.linestrings(event.paths)
            assert not others or not list(overlapping(lines, np.zeros(len(lines)), *cores_of(others)))
            return
        starts = [
            replace(m, body=replace(m.body, at=path[0])) for m, path in zip(unit.models, event.paths, strict=True)
        ]
        shapes, reaches = cores(starts)
        apart = (
            shapely.distance(unit.holds.area.polygon, shapes) - reaches
            if unit.holds
            else gaps(starts, transport.models)
        )
        assert abs(apart).max() < 0.02, f"{unit.name} did not start from the hull"
        steps = [
            ev.ModelMove(m.id, path, 0.0, 0.0, min(move_of(m), 90)) for m, path in zip(starts, event.paths, strict=True)
        ]
        self.check_steps(unit, steps, unslowed=False)
        self.check_tracks(unit, steps, others)

    def check_steps(self, unit, steps, unslowed):
        legs = shapely.linestrings([leg for step in steps for leg in pairwise(step.path)])
        costs = shapely.length(legs)
        if not unslowed and not all_have(unit, "pathfinder", characters=False):
            met = shapely.intersects(self.slow, legs)
            whole = met & shapely.contains(self.slow, legs)
            costs[whole] *= 2
            if (partly := met & ~whole).any():
                left, top, right, bottom = shapely.total_bounds(legs)
                slow = self.slow.intersection(shapely.box(left - 1, top - 1, right + 1, bottom + 1))
                costs[partly] += shapely.length(shapely.intersection(legs[partly], slow))
        spent = np.bincount([row for row, step in enumerate(steps) for _ in step.path[1:]], costs)
        assert (spent <= [step.allowance + TOLERANCE for step in steps]).all(), f"{unit.name} overspent"

    def check_places(self):
        standing = self.outdoors()
        changed = {unit.id for unit in standing if self.checked.get(unit.id) is not unit.models}
        self.checked = {unit.id: unit.models for unit in standing}
        width, height = self.battle.field.size
        for unit in (unit for unit in standing if unit.id in changed):
            shapes, reaches = cores(unit.models)
            bounds = bounds_of(shapes, reaches)
            assert bounds.min() > -TOLERANCE, f"{unit.name} is off the table"
            assert (bounds[:, 2:] < (width + TOLERANCE, height + TOLERANCE)).all(), f"{unit.name} is off the table"
            assert not shapely.dwithin(self.barred(unit), shapes, reaches - TOLERANCE).any(), (
                f"{unit.name} is in impassable ground"
            )
            level = [other for other in standing if other.flyer == unit.flyer]
            owners = [(other, index) for other in level for index in range(len(other.models))]
            for row, column in overlapping(shapes, reaches, *cores_of(level)):
                other, index = owners[column]
                assert other is unit and index == row, f"{unit.name} overlaps {other.name}"
