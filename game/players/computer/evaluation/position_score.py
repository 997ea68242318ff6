"""What it is worth for a unit to stand at each of many places: its move, its shot and its charge, taken together."""

import math
from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from game.cache import cached_property
from game.geometry.formations.squad_formation import BASE_SPACING, hex_grid
from game.geometry.paths.courses import offset_positions
from game.geometry.shapes.arcs import right_and_ahead
from game.geometry.shapes.points import Bools, Floats, Ints, as_array, as_point, bearing, distances
from game.model.units import Unit
from game.players.computer.evaluation.firing_states import allowing_for_snap_shots
from game.players.computer.evaluation.mobility import MEAN_RUN
from game.players.computer.evaluation.poses import contact_poses, pose_of
from game.players.computer.evaluation.shooting_estimate import SIDES, FiringState
from game.players.computer.evaluation.situation import AttackIntent, Situation
from game.players.computer.evaluation.threat_table import ThreatTable
from game.players.computer.goals.errands import errands_of, worth_on_arrival
from game.players.computer.movement.distance_field import COMPASS, distance_field_for
from game.players.computer.strategy.assignments import Assignment
from game.rules.dice import PIP
from game.rules.eligibility import cannot_charge, cannot_run
from game.rules.melee.ranks_and_flanks import FULL_RANK, counting_ranks
from game.rules.morale.leadership import INSPIRING_RANGE
from game.rules.movement.move_distances import FLIGHT, allowances, flat_out
from game.rules.shooting.targeting import as_firer
from game.rules.shooting.volleys import FORBIDS_CHARGE, guns

_PROBE = 30.0
# A short run, a middling one and a long one.
_RUNS = np.array([[1.5 * PIP], [MEAN_RUN], [5.5 * PIP]])
_LONGEST_RUN = 12 * PIP
# So many degrees off its route are not worth a wheel.
_ON_COURSE = 12.0
# A second roll is worth so many points of Ld: with one, Ld 7 passes as often as Ld 9.
_SECOND_ROLL = 2
# A unit that makes for an exit heeds only this share of its danger, since it fails as surely by hanging back.
_DASHING = 0.35


class PositionScorer:
    """Scores a unit at each of its centre's `poses`, in points, with one entry for each pose in every result.

    `placed` holds the unit as it would stand at the first few poses, where that is known exactly.
    """

    def __init__(
        self, situation: Situation, unit: Unit, assignment: Assignment, poses: Floats, placed: Sequence[Unit] = ()
    ) -> None:
        if unit.holds and not (placed and placed[0].holds):
            # A garrison is weighing up where to come out.
            unit = replace(unit, holds=None)
        self.situation, self.unit, self.assignment = situation, unit, assignment
        self.poses, self._placed = poses, placed
        self._stats, self._points = situation.stats(unit), poses[:, :2]
        self._nothing = np.zeros(len(poses))
        self._shares = self._shots = self._charges = np.zeros((len(poses), 1))
        self._runs = self._nothing
        # Passengers are weighing up where to get out.
        self._on_foot = unit if unit.aboard is None else replace(unit, aboard=None)

    @cached_property
    def threat_table(self) -> ThreatTable:
        return ThreatTable(self.situation, self.unit, self.poses)

    @cached_property
    def to_go(self) -> Floats:
        """The metres that are left to the unit's goal."""
        if self.unit.holds:
            return self._nothing + self.assignment.to_go_from_walls(self.situation.battle, self.unit)
        return self.assignment.to_go(self.situation.battle, self.unit, self._points)

    @cached_property
    def _wheeling(self) -> Floats:
        """The metres that a regiment must still spend on turning to its route."""
        if not self.unit.block:
            return self._nothing
        probes = (self._points[:, None] + _PROBE * COMPASS).reshape(-1, 2)
        around = self.assignment.to_go(self.situation.battle, self.unit, probes).reshape(len(self.poses), -1)
        x, y = (np.clip(self.to_go[:, None] - around, 0, 3 * _PROBE) ** 2 @ COMPASS).T
        battle, unit, courses = self.situation.battle, self.unit, np.degrees(np.arctan2(x, -y))
        across, move = math.hypot(self._stats.width, self._stats.depth), max(allowances(unit))

        def metres_to_turn(degrees: Floats) -> Floats:
            angles = np.maximum(np.abs((degrees + 180) % 360 - 180) - _ON_COURSE, 0)
            # Turning right round takes one reform, which is the most that any facing can cost.
            return np.asarray(np.minimum(np.radians(angles) * across * 0.65, move) + angles / 12)

        # Where it has no room to turn, it must first go on until it has.
        ground = distance_field_for(battle, unit)
        metres = metres_to_turn(courses - self.poses[:, 2]) * (1 + ground.cramped(self._points, 0.35 * across))
        if ground.cramped(as_array([unit.centre]), 0.6 * across)[0]:
            # The turn beyond a gap counts inside it too, or to stay there would seem to save that turn.
            near, far = (self.assignment.waypoint(battle, unit, unit.centre, moves * move) for moves in (1, 1.5))
            if math.dist(near, far) > 1:
                metres += metres_to_turn(bearing(near, far) - courses)
        return np.asarray(metres * np.clip(self.to_go / 60, 0, 1))

    def _models(self) -> Floats:
        """Roughly where each model's centre would be, by pose and model."""
        stats = self._stats
        if block := self.unit.block:
            return offset_positions(self.poses, block.offsets + np.array((0, stats.depth / 2)))
        return self._points[:, None] + hex_grid((0.0, 0.0), stats.base + BASE_SPACING, stats.width)[: stats.count]

    @cached_property
    def _ranges(self) -> Floats:
        """The distance from each model's base to each objective, by pose, model and objective."""
        sites, stats = self.situation.sites, self._stats
        known = [sites.ranges(each.bases) for each in self._placed if len(each.models) == stats.count]
        if len(known) == len(self.poses):
            return np.array(known)
        models = self._models()
        ranges = distances(models.reshape(-1, 2), sites.points_at).reshape(len(self.poses), -1, len(sites))
        ranges = sites.with_areas(ranges - stats.base / 2, models)
        if known and len(known) == len(self._placed):
            ranges[: len(known)] = known
        return ranges

    @cached_property
    def _errands(self) -> list[tuple[float, Floats]]:
        """The errands that are within a run: what each is worth, and how far the nearest model is at each pose."""
        battle, found = self.situation.battle, []
        for errand in () if self.unit.holds else errands_of(battle, self.unit.side):
            points, place = worth_on_arrival(battle, errand, self.unit), errand.place
            if points is not None and place.outside(self._points).min() < self._stats.width + _LONGEST_RUN:
                gaps = place.outside(self._models()).min(axis=1)
                gaps[: len(self._placed)] = [place.outside(each.bases.centres).min() for each in self._placed]
                found.append((self.situation.errand_value(errand, self.unit, points), gaps))
        return found

    def _arriving(self, nearer: Floats) -> Floats:
        """The value of the errands that it would finish, if it were so many metres nearer. The last axis is by pose."""
        values = np.zeros(nearer.shape)
        for value, gaps in self._errands:
            values += value * (gaps <= nearer)
        return values

    @cached_property
    def arriving(self) -> Floats:
        """What the unit gains, or loses, by finishing errands."""
        return self._arriving(self._nothing)

    def _holding(self, nearer: Floats) -> Floats:
        """The value of holding objectives, if the unit were so many metres nearer. The last axis is by pose."""
        if self.unit.flyer or not self.situation.control.matters:
            return np.zeros(nearer.shape)
        counts = (self._ranges <= self.situation.sites.radii + nearer[..., None, None]).sum(axis=-2, dtype=np.float64)
        return self.situation.control.holding(self.unit, counts) if counts.any() else np.zeros(nearer.shape)

    @cached_property
    def holding(self) -> Floats:
        """What the unit adds to its side's hold on the objectives."""
        return self._holding(self._nothing)

    @cached_property
    def progress(self) -> Floats:
        """The cost, as a negative score, of the way that is left to the goal."""
        return -self.assignment.cost_per_metre * (self.to_go + self._wheeling)

    @cached_property
    def danger(self) -> Floats:
        """What the unit can expect to lose in the enemy's turn."""
        if not self.situation.enemies:
            return self._nothing
        marching = self.assignment.cost_per_metre * max(allowances(self.unit)) * (0.5 if self.unit.block else 0.9)
        work = marching + 2 * self.situation.firepower(self.unit) + self.situation.survival_values[self.unit.id]
        work += self.situation.weights.wariness * self.situation.bounties[self.unit.id]
        return self.threat_table.danger(work + 0.02 * self._stats.worth) * (_DASHING if self.assignment.leaves else 1)

    @cached_property
    def cohesion(self) -> Floats:
        """The value of having the general and an army banner near, and of a regiment's line, ranks and facing."""
        situation, unit, weights, stats = self.situation, self.unit, self.situation.weights, self._stats
        friends = [each for each in situation.battle.standing(unit.side) if each.id != unit.id and not each.vehicle]
        values = self._nothing.copy()
        if unit.flyer and situation.enemies:
            # It must fly on in its next turn, so it wants targets that will still be ahead of it then.
            waiting = (self.threat_table.apart > FLIGHT[0] + 45) & (self.threat_table.own_sides < len(SIDES) - 1)
            values += weights.facing * stats.worth * np.sqrt(waiting.mean(axis=1))
        if unit.vehicle or situation.enemy_has_no_turn_left:
            return values
        if weights.general:
            values += weights.general * self._leadership_bonus(friends)
        if not unit.block:
            return values
        if stats.count >= 2 * FULL_RANK and not counting_ranks(unit):
            values -= 2 * weights.facing * stats.worth
        if weights.line and (others := as_array(friend.centre for friend in friends if friend.block)).size:
            x, y = (others - self._points[:, None]).transpose(2, 0, 1)
            right, ahead = right_and_ahead(x, y, self.poses[:, 2])
            beside = np.clip(1 - np.abs(ahead) / 120, 0, 1) * np.clip(2 - np.abs(right) / 150, 0, 1)
            flanks_covered = np.sum([(beside * (side * right > 0)).max(axis=1) for side in (1, -1)], axis=0)
            values += weights.line * stats.worth * flanks_covered
        if weights.facing and situation.enemies:
            menace = np.clip(1.5 - self.threat_table.apart / 300, 0, 1) * ~situation.foes.hull
            turned = (menace * (self.threat_table.own_sides > 0)).sum(axis=1) / np.maximum(menace.sum(axis=1), 1)
            values -= weights.facing * stats.worth * turned
        return values

    def _leadership_bonus(self, friends: list[Unit]) -> Floats:
        """The Ld that the general and an army banner lend, times the worth of the borrower: to this unit or from it."""
        loans = []
        for friend in friends:
            its = self.situation.stats(friend)
            for leader, led in ((self._stats, its), (its, self._stats)):
                if leader.general_Ld > led.victim.Ld and not led.never_tests:
                    lent = leader.general_Ld - led.victim.Ld
                    loans.append((*friend.centre, INSPIRING_RANGE + led.width / 2, lent * led.worth))
                if leader.steadies and not led.steadies and not led.never_tests:
                    loans.append((*friend.centre, leader.steadies_within + led.width / 2, _SECOND_ROLL * led.worth))
        table = np.array(loans).reshape(-1, 4)
        near = (table[:, 2] - distances(self._points, table[:, :2])) / 40 + 0.5
        return np.asarray(np.minimum(np.maximum(near, 0), 1) @ table[:, 3])

    def running(self, eager: Bools) -> Floats:
        """What a run toward the goal would add. At a pose that is not `eager`, the unit runs only to score."""
        if self.unit.flyer or cannot_run(self._on_foot):
            return self._nothing
        metres = 0.85 * (np.array([[flat_out(self.unit)]]) if self.unit.hull else _RUNS)
        gains = eager * self.assignment.cost_per_metre * np.minimum(metres, self.to_go + self._wheeling)
        nearer = np.maximum(metres - self._wheeling, 0)
        gains += np.maximum(self._holding(nearer) - self.holding + self._arriving(nearer) - self.arriving, 0)
        return np.asarray(self.situation.weights.running * gains.sum(axis=0) / len(metres))

    def charge_gains(self, now: bool = False) -> Floats:
        """What a charge that reached would bring, by pose and enemy, with the ground that it wins or gives up.

        `now` is for a unit that has moved, and so must charge or be charged where it is.
        """
        situation, threat_table = self.situation, self.threat_table
        gains = threat_table.charge_gains()
        if len(near := np.flatnonzero(threat_table.charge_chances.any(axis=0))):
            start, targets = self._points.mean(axis=0), situation.foes.centres[near]
            for row, enemy in enumerate(situation.enemies[column] for column in near.tolist()):
                if enemy.holds:
                    targets[row] = enemy.holds.walls.nearest_to(as_point(start))
            ends = contact_poses(start, targets, situation.foes.depth[near] + self._stats.depth, 0.45)
            after = PositionScorer(situation, self.unit, self.assignment, ends)
            farther = after.to_go - self.to_go[:, None]
            moved = after.holding - self.holding[:, None] - self.assignment.cost_per_metre * farther
            # Nobody can shoot into a fight, or be charged by the unit that they have just charged.
            spared = 0.5 * self.danger[:, None]
            if now and situation.weights.preemptive_charge and not situation.enemy_has_no_turn_left:
                spared = np.maximum(spared, situation.weights.preemptive_charge * threat_table.threats[1][:, near])
            if situation.weights.pinning:
                spared = spared + situation.weights.pinning * situation.control.pinned(situation.foes.ids[near])
            # To charge a hull that it cannot scratch, only for the ground, would look foolish.
            gains[:, near] += np.where(situation.foes.hull[near], moved * (gains[:, near] > 0), moved + spared)
        return gains

    def charging(self, now: bool = False) -> Floats:
        """What it is worth to declare a charge, by pose and enemy, allowing for failure and for overwatch."""
        if not (chances := self.threat_table.charge_chances).any():
            return chances
        near = zip(self.situation.enemies, chances.max(axis=0).tolist(), strict=True)
        overwatch_costs = [self.situation.overwatch_cost(self.unit, enemy) if close else 0.0 for enemy, close in near]
        return chances * self.charge_gains(now) - overwatch_costs

    def standing(self) -> Floats:
        """The score of each pose if the unit does nothing more in this turn."""
        situation, values = self.situation, self.holding + self.progress + self.cohesion - self.danger
        values += self.arriving
        charges_next = not (situation.last_turn or self.unit.hull or self.unit.out_of_ranks or self.unit.holds)
        if situation.weights.next_turn_charge and situation.enemies and charges_next:
            next_turn_charge = self.threat_table.next_turn_charge()
            if situation.predicted:
                # The reply is only a guess, but a better one than that the enemy will stand still.
                foreseen = ThreatTable(situation.predicted(), self.unit, self.poses).next_turn_charge()
                next_turn_charge += situation.weights.anticipation * (1.3 * foreseen - next_turn_charge)
            values += situation.weights.next_turn_charge * next_turn_charge
        return values

    def total(self, firing_states: Ints, may_charge: Bools) -> Floats:
        """The score of each pose with the best that the unit can still do there: shoot, charge, both, or run."""
        battle, unit, weights = self.situation.battle, self.unit, self.situation.weights
        now = self.assignment.to_go(battle, unit, as_array([battle.carrier_of(unit).centre]))
        self._runs = self.running(np.not_equal(firing_states, FiringState.STILL) & (self.to_go < now + 1))
        if self.situation.enemies and weights.fire and self._stats.range:
            self._shares = self.threat_table.fire(allowing_for_snap_shots(unit, firing_states))
            self._shots = weights.fire * self.threat_table.worth_of_fire(self._shares)
        if self.situation.enemies and weights.melee and not cannot_charge(self._on_foot):
            self._charges = weights.melee * np.maximum(self.charging(), 0) * may_charge[:, None]
        shot, charge = self._shots.max(axis=1), self._charges.max(axis=1)
        both = charge if any(gun.type in FORBIDS_CHARGE for gun in guns(unit)) else charge + shot
        return np.asarray(self.standing() + np.maximum.reduce((shot, both, self._runs)))

    def intent(self, row: int) -> AttackIntent:
        """The attacks that `total` counted on at this pose."""
        enemies, intent = self.situation.enemies, AttackIntent()
        shot, charge = int(self._shots[row].argmax()), int(self._charges[row].argmax())
        if self._shots[row, shot] + self._charges[row, charge] <= self._runs[row]:
            return intent
        if self._shots[row, shot] > 0:
            intent = AttackIntent(enemies[shot].id, float(self._shares[row, shot]))
        if self._charges[row, charge] > 0:
            face = SIDES[self.threat_table.their_sides[row, charge] * bool(enemies[charge].block)]
            chance = float(self.threat_table.charge_chances[row, charge])
            intent = intent._replace(charge=enemies[charge].id, face=face, chance=chance)
        return intent

    def holds_objective(self, row: int) -> bool:
        """Whether the unit makes a real difference to an objective at this pose."""
        return bool(self.holding[row] > 0.1 * self.situation.control.victory_point)

    def escapes_danger(self, row: int) -> bool:
        """Whether this pose gains more in safety than in progress, against the first."""
        return bool(self.danger[0] - self.danger[row] > max(self.progress[row] - self.progress[0], 0))


def scorer_in_place(situation: Situation, unit: Unit, assignment: Assignment) -> PositionScorer:
    """A scorer for the one place where the unit is, or for passengers where their transport is."""
    firer = as_firer(situation.battle, unit)
    return PositionScorer(situation, unit, assignment, np.array([pose_of(firer)]), [firer])
