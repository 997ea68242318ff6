"""Turns a pointer on the table into a move. The planner proposes, and the rules check."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from game.geometry.areas import Area
from game.geometry.formations import Lead, gather
from game.geometry.outline import outline
from game.geometry.points import Bools, Floats, Path, Point, as_point, cut, length
from game.model.battle import Battle
from game.model.orders import Move
from game.model.refusals import Refusal
from game.model.units import Unit
from game.rules.movement import allowances
from game.rules.spacing import LINK, check_paths, placed, squad_of
from game.rules.travel import climbs, dangers


class Plan(Struct, frozen=True, kw_only=True):
    """A move, with what it costs and risks, model by model. `unit` is the unit as it would stand afterwards.

    `way` is the line of march of the unit as a whole.
    """

    order: Move
    unit: Unit
    way: Path
    costs: tuple[float, ...]
    allowances: tuple[float, ...]
    dangers: tuple[int, ...]
    climbs: int
    refusal: Refusal | None


class Planner:
    """Plans moves for one unit as the battle stands. Keep it while the pointer moves: it remembers the ground.

    `rolled` is the distance of an extra move. `so_far` is a plan up to a waypoint, to go on from.
    """

    def __init__(self, battle: Battle, unit: Unit, rolled: float | None = None, so_far: Plan | None = None) -> None:
        self._battle, self._unit, self._rolled = battle, unit, rolled
        self._allowances = allowances(unit, rolled)
        self._behind = so_far.order.paths if so_far else tuple((model.at,) for model in unit.models)
        self._way = so_far.way if so_far else ()
        spent = so_far.costs if so_far else [0.0] * len(unit.models)
        left = [max(allowance - cost, 0.0) for allowance, cost in zip(self._allowances, spent, strict=True)]
        self._squad = squad_of(battle, so_far.unit if so_far else unit, left)

    @cached_property
    def outline(self) -> list[Area]:
        """Everywhere that the centre of one of its models can stop."""
        return outline(self._squad)

    @cached_property
    def _lead(self) -> Lead:
        return Lead(self._squad)

    @property
    def start(self) -> Point:
        """Where the unit's line of march begins."""
        return as_point(self._lead.start[0])

    def can_reach(self, points: Floats) -> Bools:
        """Whether the unit as a whole could get to each point."""
        return self._lead.can_reach(points) & self._squad.space.free(points, float(self._unit.crowd.radii.min()))

    def stay(self) -> Plan:
        return self._plan(self._behind, self._way)

    def toward(self, point: Point) -> Plan:
        """The unit gathers about the point, or as far that way as it can. The plan is always legal."""
        way = self._lead.toward(point)
        for share in (1.0, 0.7, 0.4, 0.0):
            part = cut(way, share * length(way))
            if paths := gather(self._squad, part, LINK, self._battle.field.cover[0]):
                whole = [(*behind, *path[1:]) for behind, path in zip(self._behind, paths, strict=True)]
                plan = self._plan(whole, (*self._way, *part))
                if not plan.refusal:
                    return plan
        return self.stay()

    def via(self, plan: Plan) -> "Planner":
        """A planner that goes on from the end of this plan, which becomes a waypoint."""
        return Planner(self._battle, self._unit, self._rolled, plan)

    def alone(self, plan: Plan, model: int, point: Point) -> Plan:
        """The plan with one model sent toward the point instead. Its `refusal` says if the whole is then illegal."""
        index = [each.id for each in self._unit.models].index(model)
        paths = list(plan.order.paths)
        limits = [limit if each == index else 0.0 for each, limit in enumerate(self._allowances)]
        squad = squad_of(
            self._battle, placed(self._unit, [p[0 if i == index else -1] for i, p in enumerate(paths)]), limits
        )
        alone = [*squad.still[:index], Lead(squad).toward(point), *squad.still[index + 1 :]]
        paths[index] = squad.halt(squad.safest(alone))[index]
        return self._plan(paths, paths[index])

    def _plan(self, paths: Sequence[Path], way: Path) -> Plan:
        field = self._battle.field
        return Plan(
            order=Move(self._unit.id, tuple(paths)),
            unit=placed(self._unit, [path[-1] for path in paths]),
            way=way,
            costs=tuple(field.ground.costs(paths)),
            allowances=tuple(self._allowances),
            dangers=tuple(dangers(field, paths)),
            climbs=len(climbs(field, paths)),
            refusal=check_paths(self._battle, self._unit, paths, self._allowances),
        )
