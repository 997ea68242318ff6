"""Plans for models on round bases: squads and walkers."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from msgspec.structs import replace

from game.cache import cached_property
from game.geometry.formations.reach_outline import reach_outline
from game.geometry.formations.squad_formation import BASE_SPACING, file_squad, gather_squad
from game.geometry.formations.squad_mover import SquadMover
from game.geometry.formations.squad_route import SquadRoute
from game.geometry.formations.straight_moves import move_in_step, move_straight
from game.geometry.paths.landing_space import LandingSpace
from game.geometry.shapes.areas import Area
from game.geometry.shapes.points import EPSILON, Bools, Floats, Path, Point, first_minimum, path_length, truncate_path
from game.model.battle import Battle
from game.model.orders import Move
from game.model.units import Unit
from game.rules.movement import movement_phase
from game.rules.movement.climbing_and_danger import (
    climb_tests,
    danger_tests,
    final_facing,
    landing_tests,
)
from game.rules.movement.leading_edge import paths_with_flames_ahead
from game.rules.movement.move_checks import check_paths
from game.rules.movement.move_distances import allowances
from game.rules.movement.planners.plan import Plan, Planner
from game.rules.movement.spacing import LINK, placed_at, squad_mover
from game.rules.movement.unit_ground import jumps
from game.rules.vehicles.embarking import EMBARKING_RANGE, enclosure, nothing_between


class SquadPlanner(Planner):
    """Plans a squad's move. Its outline holds every model's centre, and a plan from `toward` is always legal."""

    def __init__(self, battle: Battle, unit: Unit, rolled: float | None = None, so_far: Plan | None = None) -> None:
        super().__init__(battle.with_unit(unit), unit, rolled, so_far)
        self._allowances = allowances(unit, rolled)
        self._behind = so_far.paths if so_far else tuple((model.at,) for model in unit.models)
        self._way = so_far.way if so_far else ()
        spent = so_far.costs if so_far else [0.0] * len(unit.models)
        left = [max(allowance - cost, 0.0) for allowance, cost in zip(self._allowances, spent, strict=True)]
        self._squad = squad_mover(battle, so_far.unit if so_far else unit, left)

    def reach(self) -> list[Area]:
        self._route.prepare()
        self._squad.prepare()
        # The first plan on a battlefield would otherwise wait for these.
        _ = self.battle.field.cover, self.battle.field.dangerous, self.battle.field.climbable, self._squad.ground.risks
        return reach_outline(self._squad)

    @cached_property
    def _route(self) -> SquadRoute:
        return SquadRoute(self._squad)

    @property
    def start(self) -> Point:
        return self._route.start

    def can_reach(self, points: Floats) -> Bools:
        """Whether the unit as a whole could get to each point."""
        return self._route.can_reach(points) & self._squad.space.free(points, float(self.unit.bases.radii.min()))

    def stay(self) -> Plan:
        return self._plan(self._behind, self._way)

    def toward(self, point: Point, facing: float | None = None) -> Plan:
        way = self._route.toward(point)
        plan = self._along(way, facing)
        if jumps(self.unit) and any(plan.dangers) and not any(landing_tests(self.battle.field, way[-1:])):
            return self._landing_safely(way, facing) or plan
        return plan

    def _landing_safely(self, way: Path, facing: float | None) -> Plan | None:
        """A jump that keeps every model out of difficult ground, if there is room for that about the end of the way."""
        squad, field = self._squad, self.battle.field
        space = LandingSpace(squad.space, field.open_ground)
        wary = SquadMover(squad.ground, squad.bases, squad.limits, squad.blockers, space)
        return self._legal(gather_squad(wary, way, LINK, field.cover[0]), way, facing)

    def _along(self, way: Path, facing: float | None) -> Plan:
        # Only the search can find the ways round risky ground.
        plan = None if self._squad.ground.risks.areas_on(way) else self._quickly(way, facing, 1.0)
        if plan and math.dist(plan.unit.centre, way[-1]) <= 2 * self.unit.bases.extent + BASE_SPACING:
            return plan
        for share in (1.0, 0.7, 0.4, 0.0):
            part = truncate_path(way, share * path_length(way))
            if plan := self._legal(gather_squad(self._squad, part, LINK, self.battle.field.cover[0]), part, facing):
                return plan
        return self._plan(self._behind, self._way, facing)

    def in_file(self, spots: Floats, to_go: Callable[[Floats], Floats]) -> Plan | None:
        """A legal plan that strings the squad out over these spots, each model with as little `to_go` as it can."""
        paths = file_squad(self._squad, spots, to_go, LINK)
        return self._legal(paths, max(paths, key=path_length), None) if paths else None

    def straight(self, point: Point, facing: float | None = None) -> Plan | None:
        """A legal plan of straight lines, if there is one. It is far quicker than `toward`."""
        way = self._route.straight(point)
        return self._quickly(way, facing, path_length(way) / 25)

    def _quickly(self, way: Path, facing: float | None, short: float) -> Plan | None:
        squad, cover = self._squad, self.battle.field.cover[0]
        plan = self._legal(move_in_step(squad, way, cover, short), way, facing)
        return plan or self._legal(move_straight(squad, way, LINK, cover), way, facing)

    def _legal(self, paths: tuple[Path, ...] | None, way: Path, facing: float | None) -> Plan | None:
        if paths and path_length(way) > 1:
            paths = paths_with_flames_ahead(self.battle, self.unit, self._squad, paths)
        if paths and self.so_far:
            paths = tuple((*behind, *path[1:]) for behind, path in zip(self._behind, paths, strict=True))
        if not paths or check_paths(self.battle, self.unit.id, paths, self.rolled):
            return None
        return self._plan(paths, (*self._way, *way), facing)

    def aboard(self, transport: Unit) -> Plan:
        """A plan to reach the transport or the building and get in. Its `refusal` says if the squad cannot."""
        ways = self._ways_aboard(transport)
        if not ways:
            plan = self.toward(transport.centre)
        else:
            paths = tuple((*behind, *way[1:]) for behind, way in zip(self._behind, ways, strict=True))
            plan = self._plan(paths, (*self._way, self.start, transport.centre))
        order = Move(self.unit.id, plan.paths, embark=transport.id)
        return replace(plan, order=order, refusal=movement_phase.check(self.battle, order, self.rolled))

    def _ways_aboard(self, transport: Unit) -> tuple[Path, ...] | None:
        """Each model's cheapest way to a place from which it could get in. None if one has no way."""
        squad, hull = self._squad, enclosure(self.battle, transport)
        ways = list(squad.still)
        for (radius, models), reach in zip(squad.sizes, squad.reaches, strict=True):
            starts, far = squad.bases.centres[models], EMBARKING_RANGE + radius
            rings = (hull.ring(metres, 4.0) for metres in (far, (far + radius) / 2, radius))
            spots = np.concatenate((starts, hull.touching(starts, far), *rings))
            spots = spots[hull.distances(spots) <= far + EPSILON / 2]
            if not len(spots := spots[nothing_between(self.battle, self.unit, hull, spots)]):
                return None
            routes = reach.to(spots, squad.allowances[models])
            if not np.isfinite(routes.costs.min(axis=1)).all():
                return None
            for source, spot in enumerate(map(first_minimum, routes.costs)):
                ways[models[source]] = routes.path(source, spot)
        return squad.safest(ways)

    def alone(self, plan: Plan, model: int, point: Point) -> Plan:
        """The plan with one model sent toward the point instead. Its `refusal` says if the whole is then illegal."""
        index = [each.id for each in self.unit.models].index(model)
        paths = list(plan.paths)
        limits = [limit if each == index else 0.0 for each, limit in enumerate(self._allowances)]
        if not any(limits):
            return plan
        others_moved = placed_at(self.unit, [path[0 if each == index else -1] for each, path in enumerate(paths)])
        squad = squad_mover(self.battle, others_moved, limits)
        alone = [*squad.still[:index], SquadRoute(squad).toward(point), *squad.still[index + 1 :]]
        paths[index] = squad.halt(squad.safest(alone))[index]
        return self._plan(paths, paths[index])

    def _plan(self, paths: Sequence[Path], way: Path, facing: float | None = None) -> Plan:
        field = self.battle.field
        turned = final_facing(way) if facing is None and path_length(way) > 1 else facing
        return Plan(
            order=Move(self.unit.id, tuple(paths), turned if self.unit.vehicle else facing),
            unit=placed_at(self.unit, [path[-1] for path in paths], turned),
            way=way,
            paths=tuple(paths),
            costs=self._squad.ground.costs(paths),
            allowances=tuple(self._allowances),
            dangers=tuple(danger_tests(field, self.unit, paths)),
            climbs=len(climb_tests(field, self.unit, paths)),
            refusal=check_paths(self.battle, self.unit.id, tuple(paths), self.rolled),
        )
