"""A battle boiled down to arrays, in which a unit is a point with a strength and a task.

A task is the index of a place to go to: first the sites, and then the places of errands. The last task is to hunt.
"""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace

from game.cache import cached, cached_by_identity
from game.geometry.shapes.line_of_sight import clear_lines
from game.geometry.shapes.points import Floats, as_array
from game.model.battle import TURN, Battle, Phase, fresh_unit
from game.model.battlefield import Battlefield
from game.model.units import Absence, TurnFlag, Unit
from game.players.computer.evaluation.mobility import distance_per_turn
from game.players.computer.evaluation.objective_control import MAX_MODELS_AT_OBJECTIVE, models_at_objectives
from game.players.computer.evaluation.unit_stats import stats_of
from game.players.computer.evaluation.unit_strength import starting_stats
from game.players.computer.goals.bounties import errand_stakes, unit_bounties
from game.players.computer.goals.errands import errands_of, has_stakes
from game.players.computer.goals.places import Place, place_of
from game.players.computer.goals.sites import sites_of
from game.players.computer.goals.trigger_worth import trigger_worths, win_worth
from game.players.computer.movement.distance_field import lasting_field
from game.players.computer.planning.arrays import TINY, Array, column, single
from game.players.computer.planning.matchups import matchups_of
from game.players.computer.planning.routes import routes_of
from game.rules.garrisons import GARRISON_COVER
from game.rules.melee.melee_attacks import hulls_touched
from game.rules.missions.arrivals import may_yet_arrive, placement_of
from game.rules.missions.mission import mission_of
from game.rules.movement.move_distances import allowances
from game.rules.reserves.waiting import FIRST_ROUND
from game.rules.shooting.sight_and_cover import NO_COVER, cover_from, lines_of_sight
from game.rules.vehicles.flying import on_home_edge

NEVER = 1e4
# What a fleeing unit counts for, since it may not rally.
_FLEEING = 0.55
# The share of a turn's march that is run, and of its fire that a unit keeps against an enemy that it must move to see.
_RUN, _UNSEEN = 0.3, 0.4
# A flyer has a target in about this share of its turns.
_PASSES = 0.6

# By value, so that the routes to them are kept for as long as they stay the same.
_shared_places = lru_cache(maxsize=16)(lambda *places: places)


def as_begun(battle: Battle, first: int) -> Battle:
    """A battle that is still in deployment, as it would be if this side had just been given the first turn."""
    head_start = 0 if any(battle.score) else mission_of(battle.field).head_start
    score = battle.score[0] + head_start * (first == 0), battle.score[1] + head_start * (first == 1)
    return replace(battle, round=1, side=first, first=first, phase=Phase.RALLY, score=score)


def _places(battle: Battle) -> tuple[Place, ...]:
    """The sites, the places of errands and of whatever will become one, and then a place for hunters to start for."""
    errands = [errand.place for side in (0, 1) for errand in errands_of(battle, side) if errand.most > 0]
    later = [place_of(live.trigger) for live in trigger_worths(battle) if live.trigger.areas and live.worth]
    sites, (width, height) = sites_of(battle).places, battle.field.size
    others = dict.fromkeys(place for place in (*errands, *later) if place not in sites)
    middle = Place("", (width / 2, height / 2), 0.0)
    places: tuple[Place, ...] = _shared_places(*sites, *others, next(iter((*sites, *others)), middle))
    return places


@cached
def _openness(field: Battlefield) -> float:
    """The share of lines across the middle of the table that are clear."""
    points = (np.indices((4, 3)).reshape(2, -1).T / (5, 4) + (0.2, 0.25)) * field.size
    return float(clear_lines(field.sight_blockers, points, points + 7.0).mean())


def _exposure(saves: Floats) -> Array:
    """The fire that gets through each cover save, against that in the light cover which the matchups assume."""
    return single(np.minimum(0.17 * saves, 1.05))


class RoughBattle:
    """A battle that has begun. Arrays have a row for each unit by id, and `sides` are the rows of each army.

    `starts`, `ends`, `near`, `turns`, `pace` and `exposure` have a column for each task.
    """

    def __init__(self, battle: Battle) -> None:
        self.battle, self.sites, self.places = battle, sites_of(battle), _places(battle)
        self.hunt, self.matchups = len(self.places) - 1, matchups_of(battle)
        split = len(battle.army(0))
        self.sides = slice(0, split), slice(split, len(battle.units))
        # The fallen are taken as they would come back, if a wave were to bring them.
        self._units = [unit if unit.models else _revived(battle, unit) for unit in battle.units]
        self._describe_units()
        self._lay_routes()
        self._note_turn()

    def _describe_units(self) -> None:
        battle, units = self.battle, self.battle.units
        whole = [starting_stats(battle, unit) for unit in units]
        self.worth, self.points = column([stats.worth for stats in whole]), column([u.entry.points for u in units])
        self.reach = column([(stats.width + stats.depth) / 4 for stats in whole])
        self.flyer, self.hull = column([unit.flyer for unit in units]), column([unit.hull for unit in units])
        self.carries, self.block = column([not u.vehicle for u in units]), column([bool(u.entry.files) for u in units])
        now = single([stats_of(battle, unit).worth if unit.models else 0.0 for unit in units])
        self.whole = np.minimum(now[:, None] / self.worth, 1) * column([u.absence is not Absence.EXITED for u in units])
        self.strength = self.whole * column([_FLEEING if unit.fleeing else 1 for unit in units])
        # A wounded model counts in full at an objective.
        counts = column([min(len(unit.models), MAX_MODELS_AT_OBJECTIVE) for unit in self._units])
        self.models = counts * (1 - self.flyer) / np.where(self.whole > 0, self.whole, 1)
        self.value = self.worth * (1 - 0.5 * self.flyer)
        if has_stakes(battle):
            bounties = (unit_bounties(battle) + errand_stakes(battle)) / win_worth(battle)
            self.value = self.value + column(bounties) * self.worth.sum() / 2
        pairs = np.zeros((len(units), len(units)))
        for unit in battle.standing():
            pairs[
                unit.id, [*unit.foes, *(hulls_touched(battle, unit) if TurnFlag.CHARGED in unit.turn_flags else ())]
            ] = 1
        self.engaged = column(np.maximum(pairs, pairs.T)[self.sides])

    def _lay_routes(self) -> None:
        battle, sites, units = self.battle, len(self.sites), self._units
        routes = [routes_of(battle, unit, self.places, sites) for unit in units]
        starts, ends, turns, self.crossings, queues_in, passing = (np.array(each) for each in zip(*routes, strict=True))
        self.starts, self.ends = single(starts.transpose(2, 0, 1)), single(ends.transpose(2, 0, 1))
        self.turns, self.queues_in, self.passing = single(turns), single(queues_in), single(passing)
        self.homes = column(as_array(on_home_edge(battle, unit, self.places[-1].at) for unit in units).T)
        self.speed = column([distance_per_turn(battle, unit) for unit in units])
        self.walk = column([max(allowances(battle.carrier_of(unit))) for unit in units])
        radii = np.array([place.radius * (index < sites) for index, place in enumerate(self.places)])
        self.near = single(np.tile(radii / 2, (len(units), 1)))
        self.near[:, -1] = np.concatenate([matchups.standoff for matchups in self.matchups])
        # The straight line stands for the route, so the pace along it is slower than the unit's own.
        metres = np.maximum(np.hypot(*(ends - starts).transpose(2, 0, 1)) - 0.8 * radii, 30)
        self.pace = single(metres / np.maximum(turns, 30 / (self.speed + TINY)))
        self.pace[:, -1] = 0.8 * self.speed[:, 0]
        marks = as_array(place.at for place in self.places)
        self.exposure = np.tile(_exposure(np.array(cover_from(battle.field, marks, marks))), (len(units), 1))
        self.exposure[:, -1] = _exposure(np.array(NO_COVER))
        self.inside = np.zeros((sites, len(units), 1), np.float32)
        for unit in (unit for unit in battle.standing() if sites and mission_of(battle.field).can_claim(unit)):
            self.inside[:, unit.id, 0] = models_at_objectives(battle, unit)[0] / len(unit.models)
            if unit.holds:
                held = self.inside[:, unit.id, 0].nonzero()[0]
                self.ends[:, unit.id, held] = self.starts[:, unit.id, held]
                self.exposure[unit.id, held] = _exposure(np.array(GARRISON_COVER))

    def _note_turn(self) -> None:
        """Notes who is on the table, who sees whom, and what each unit has yet to do in its first turn."""
        battle, phase = self.battle, TURN.index(self.battle.phase)
        self.appears = column([self._appears(battle.carrier_of(unit)) for unit in battle.units])
        moves, fires, charges = [], [], []
        for unit in battle.units:
            flags, passed = (unit.turn_flags, phase) if unit.side == battle.side else ((), 0)
            busy = TurnFlag.RAN in flags or TurnFlag.FIRED in flags or passed > TURN.index(Phase.SHOOTING)
            moved = TurnFlag.MOVED in flags or passed > TURN.index(Phase.MOVEMENT)
            spent = {TurnFlag.RAN, TurnFlag.DECLARED, TurnFlag.FIRED_UNWIELDY}.intersection(flags)
            able = 0.3 if unit.fleeing or unit.grounded else 1.0
            moves.append(able * ((1 - _RUN) * (not moved) + _RUN * (not busy)))
            fires.append(able * (not busy))
            charges.append(able * (not spent and passed <= TURN.index(Phase.CHARGE)))
        self.moves, self.fires, self.charges = column(moves), column(fires), column(charges)
        self.has_target = 1 - (1 - _PASSES) * self.flyer
        self.sight = 0.4 + 0.6 * _openness(lasting_field(battle))
        centres = self.starts[:, :, -1].T.astype(np.float64)
        seen = lines_of_sight(battle, centres[self.sides[0]], centres[self.sides[1]])
        self.seen = column(np.where(seen, 1.0, _UNSEEN))

    def _appears(self, unit: Unit) -> float:
        """The turn from which the unit is on the table. One that waits for a trigger may be later."""
        battle, second = self.battle, unit.side != self.battle.first
        if unit.absence is Absence.AWAITED:
            due = 2 * (placement_of(battle, unit).round or 1) - 2 + second
            return due if may_yet_arrive(battle, unit) else NEVER
        if unit.away and unit.models:
            return max(2 * FIRST_ROUND - 2 + second, battle.turn + (unit.side != battle.side))
        return 0


@cached_by_identity(200, lambda battle, unit: (unit.entry, unit.id, unit.side))
def _revived(battle: Battle, unit: Unit) -> Unit:
    fresh = fresh_unit(unit.id, unit.side, unit.name, unit.entry, battle.armies[unit.side])
    return replace(fresh, deployed=True, away=True, revivals=1)
