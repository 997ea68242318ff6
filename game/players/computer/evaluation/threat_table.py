"""What a unit could do to each enemy, and each enemy to it, from each of many places at once."""

import numpy as np

from game.cache import cached_property
from game.geometry.shapes.arcs import quarter_by_corners, quarter_by_diagonals, right_and_ahead
from game.geometry.shapes.bodies import Base, Body
from game.geometry.shapes.points import Bools, Floats, Ints, distances
from game.model.events import MoveKind
from game.model.units import Face, Unit
from game.odds.chances import reach_chance
from game.players.computer.evaluation.charge_room import has_room_to_charge
from game.players.computer.evaluation.enemy_arrays import SIGHT_SAMPLES
from game.players.computer.evaluation.poses import at_pose
from game.players.computer.evaluation.shooting_estimate import COVER_ROWS, RANGE_BAND, RANGE_BANDS, SIDES, FiringState
from game.players.computer.evaluation.situation import Situation
from game.rules.dice import PIP
from game.rules.distance_rolls import distance_roll
from game.rules.garrisons import GARRISON_COVER
from game.rules.high_ground import unit_level
from game.rules.melee.charge_path import LONGEST_CHARGE
from game.rules.movement.move_distances import COMBAT_SPEED, allowances
from game.rules.shooting.sight_and_cover import cover_from, lines_of_sight
from game.rules.special.registry import RULES

# No level declares a charge with less than this chance, so none counts on one that seems to have half of it.
LONG_ODDS = 0.2
_MOST_PIPS = 13
# By the charger's extra dice, and then by the pips that it needs.
_CHARGE_CHANCES = np.array(
    [
        [reach_chance(distance_roll(MoveKind.CHARGE)._replace(extra=extra), needs) for needs in range(_MOST_PIPS + 1)]
        for extra in range(1 + max(rule.extra_dice for rule in RULES))
    ]
)
_SIDE_OF_QUARTER = np.array([SIDES.index(Face.of(quarter)) for quarter in range(4)])
# How much of its move a regiment has left after turning to something on each side of it.
_AFTER_WHEELING = np.array((0.85, 0.0, -2.0))
_SQUARE = Body(Base.square(1.0), (0.0, 0.0))


def _charge_chances(gaps: Floats, extra_dice: int | Ints) -> Floats:
    needs = np.minimum(np.maximum(np.ceil(gaps / PIP), 0), _MOST_PIPS).astype(np.intp)
    return np.asarray(_CHARGE_CHANCES[extra_dice, needs])


def _bands(metres: Floats) -> Ints:
    found: Ints = np.minimum(np.maximum(metres / RANGE_BAND, 0), RANGE_BANDS - 1).astype(np.intp)
    return found


def _sides(unit: Unit, body: Body, points: Floats) -> Ints:
    return _SIDE_OF_QUARTER[(quarter_by_corners if unit.block else quarter_by_diagonals)(body, points)]


class ThreatTable:
    """Estimates attacks by and on a unit at each of its centre's `poses`. Rows are poses, and columns are enemies."""

    def __init__(self, situation: Situation, unit: Unit, poses: Floats) -> None:
        self.situation, self.unit, self.points = situation, unit, poses[:, :2]
        self._poses, self._relief = poses, situation.battle.field.relief
        self._foes, self._stats = situation.foes, situation.stats(unit)
        self._columns = np.arange(len(situation.enemies))
        x, y = self._foes.centres[:, 0] - poses[:, :1], self._foes.centres[:, 1] - poses[:, 1:2]
        self._right, self._ahead = right_and_ahead(x, y, poses[:, 2])
        self.apart: Floats = np.maximum(np.hypot(x, y), 1.0)

    @cached_property
    def _to_edge(self) -> Floats:
        """The distance from the unit's centre to the nearest base of each enemy."""
        centres, firsts = self._foes.models
        nearest: Floats = np.minimum.reduceat(distances(self.points, centres), firsts, axis=1) - self._foes.base / 2
        for column in self._foes.garrison.nonzero()[0].tolist():
            nearest[:, column] = self._foes.units[column].bases.from_points(self.points)[:, 0]
        return nearest

    @cached_property
    def gaps(self) -> Floats:
        """Roughly how far the unit's nearest base is from each enemy's."""
        stats = self._stats
        if self.unit.holds:
            return np.maximum([[self.unit.gap_to(enemy) for enemy in self._foes.units]], PIP).repeat(
                len(self.points), 0
            )
        if not stats.files:
            return np.maximum(self._to_edge - stats.width / 2, PIP)
        box = (np.abs(self._right) * stats.width + np.abs(self._ahead) * stats.depth) / self.apart
        return np.asarray(np.maximum(self._to_edge - box / 2, PIP))

    @cached_property
    def seen(self) -> Floats:
        """The share of the enemy that is in sight."""
        if self.unit.flyer:
            return np.ones(self.apart.shape)
        lines = lines_of_sight(self.situation.battle, self.points, self._foes.sight_points)
        shares: Floats = lines.reshape(len(self.points), -1, SIGHT_SAMPLES).sum(axis=2) / SIGHT_SAMPLES
        shares[:, self._foes.flyer] = 1.0
        return shares

    @cached_property
    def _levels(self) -> Ints:
        if self.unit.holds:
            return np.full(len(self.points), unit_level(self.situation.battle, self.unit))
        return self._relief.levels_at(self.points)

    def _ranks_gained(self, firing: bool) -> Floats | float:
        """How many times as many shots higher ground gives: to the unit if it is `firing`, or else to each enemy."""
        if self._relief.flat:
            return 1.0
        above = self._levels[:, None] - self._foes.levels
        if firing:
            return np.where((above > 0) & ~self._foes.flyer, self._stats.from_above, 1.0)
        return np.where((above < 0) & (not self.unit.flyer), self._foes.from_above, 1.0)

    def _cover(self, wanted: Bools, firing: bool) -> Ints:
        """The fire tables' row for cover: each enemy's if the unit is `firing`, and otherwise the unit's own."""
        found, (rows, columns) = np.zeros(wanted.shape, dtype=np.intp), wanted.nonzero()
        if len(rows):
            own, theirs = self.points[rows], self._foes.centres[columns]
            firers, targets = (own, theirs) if firing else (theirs, own)
            found[rows, columns] = COVER_ROWS[cover_from(self.situation.battle.field, firers, targets)]
        found[:, self._foes.garrison if firing else bool(self.unit.holds)] = COVER_ROWS[GARRISON_COVER]
        return found

    @cached_property
    def their_sides(self) -> Ints:
        """Which side of each enemy the unit is on, as an index into SIDES."""
        sides = np.zeros(self.apart.shape, dtype=np.intp)
        for column, enemy in enumerate(self._foes.units):
            if enemy.block or (enemy.vehicle and self._stats.range):
                sides[:, column] = _sides(enemy, enemy.outline, self.points)
        return sides

    @cached_property
    def _local(self) -> Floats:
        return np.array((self._right.ravel(), -self._ahead.ravel())).T

    @cached_property
    def own_sides(self) -> Ints:
        """Which side of the unit each enemy is on."""
        if not self.unit.block and not self.unit.vehicle:
            return np.zeros(self.apart.shape, dtype=np.intp)
        return _sides(self.unit, Body(self.unit.outline.base, (0.0, 0.0)), self._local).reshape(self.apart.shape)

    @cached_property
    def _in_front(self) -> Bools:
        if self.unit.block:
            return np.equal(self.own_sides, 0)
        return np.equal(quarter_by_corners(_SQUARE, self._local), 0).reshape(self.apart.shape)

    def fire(self, firing_states: Ints) -> Floats:
        """The share of each enemy that a volley would take, given the unit's firing state at each pose."""
        shares, foes, metres = np.zeros(self.apart.shape), self._foes, (self._to_edge + self.gaps) / 2
        if not (open_ := (metres < self._stats.range + RANGE_BAND) & ~foes.locked).any():
            return shares
        cover = self._cover(open_ & (self.seen > 0) & ~foes.flyer, firing=True)
        cells = self._columns, cover, self.their_sides, _bands(metres)
        for firing_state in map(FiringState, set(firing_states.tolist())):
            for forward in (True, False) if self.unit.vehicle else (True,):
                table = foes.fire_taken(self._stats, firing_state, forward)
                found = table[cells] * (firing_states == firing_state)[:, None]
                shares += found if self.unit.squad else found * (self._in_front == forward)
        shares *= self._ranks_gained(firing=True)
        # Those that are out of sight can be hit only by indirect fire.
        direct = np.minimum(shares * np.sqrt(self.seen), self.seen)
        return np.asarray(np.maximum(direct, shares * self._stats.blind_fire) * open_)

    def worth_of_fire(self, shares: Floats) -> Floats:
        """Turns those shares into points. Losses count for more as they add up to a morale test."""
        situation, foes = self.situation, self._foes
        lost = np.array([enemy.lost_this_phase / len(enemy.models) for enemy in foes.units])
        marked = zip(foes.units, shares.max(axis=0).tolist(), strict=True)
        morale_loss = np.array([situation.morale_loss(enemy) if fired_on else 0.0 for enemy, fired_on in marked])
        coming = situation.fire_coming(self.unit)

        def toll(share: Floats) -> Floats:
            gone, tests = np.minimum(share, 1), np.minimum(np.maximum((share + lost - 0.1) / 0.3, 0), 1)
            return np.asarray(damage_value(gone) + morale_loss * (1 - gone) * tests)

        values: Floats = (toll(coming + shares) - toll(coming)) * situation.unit_values[foes.ids]
        return values * self.nearness if situation.weights.tunnel_vision else values

    @property
    def nearness(self) -> Floats:
        """How much a player with tunnel vision values each enemy, against the nearest."""
        return np.asarray((self.gaps.min(axis=1, keepdims=True) / self.gaps) ** self.situation.weights.tunnel_vision)

    @cached_property
    def charge_chances(self) -> Floats:
        """Roughly the chance that a charge on each enemy would reach."""
        # Terrain in the way makes most charges a little longer than the gap.
        costs = 1.1 * self.gaps / max(max(allowances(self.unit, 1.0)), 0.01)
        chances = _charge_chances(costs, self._stats.extra_dice) * ~self._foes.flyer
        if not chances.any():
            return chances
        chances *= (self.seen > 0) & (chances > LONG_ODDS / 2)
        return self._where_it_fits(chances * self._in_front) if self.unit.block else chances

    def _where_it_fits(self, chances: Floats) -> Floats:
        """Rules out a regiment's charges on sides that have no room. The likeliest pose on a side stands for all."""
        for column in chances.max(axis=0).nonzero()[0].tolist():
            enemy, own = self._foes.units[column], chances[:, column]
            quarters = quarter_by_corners(enemy.outline, self.points) if enemy.block else np.zeros(len(own), np.intp)
            for quarter in set(quarters[own > 0].tolist()):
                x, y, facing = self._poses[(own * (quarters == quarter)).argmax()].tolist()
                if not has_room_to_charge(self.situation.battle, at_pose(self.unit, (x, y, facing)), enemy):
                    own[quarters == quarter] = 0.0
        return chances

    def charge_gains(self) -> Floats:
        """What each charge would bring if it reached."""
        gains = np.zeros(self.apart.shape)
        for column in self.charge_chances.max(axis=0).nonzero()[0].tolist():
            enemy = self._foes.units[column]
            sides = self.their_sides[:, column] * bool(enemy.block)
            for side in set(sides[self.charge_chances[:, column] > 0].tolist()):
                gains[sides == side, column] = self.situation.charge(self.unit, enemy, SIDES[side])
        return gains + self.situation.weights.charge_bias * self._stats.worth

    def next_turn_charge(self) -> Floats:
        """For each pose, the value of the best charge in the unit's next turn, if the enemy stood still."""
        unit, foes = self.unit, self._foes
        closing = max(allowances(unit)) * (_AFTER_WHEELING[self.own_sides] if unit.block else 0.9)
        chances = _charge_chances(self.gaps - closing, self._stats.extra_dice) * (0.5 + 0.5 * self.seen) * ~foes.flyer
        for column in chances.max(axis=0).nonzero()[0].tolist():
            enemy = foes.units[column]
            sides = self.their_sides[:, column] * bool(enemy.block)
            for side in set(sides.tolist()):
                chances[sides == side, column] *= max(self.situation.joining(unit, enemy, SIDES[side]), 0.0)
        return np.asarray(chances.max(axis=1))

    @cached_property
    def threats(self) -> tuple[Floats, Floats]:
        """What each enemy could gain in its next turn by shooting the unit, and by charging it."""
        foes = self._foes
        active = ~(foes.locked | foes.fleeing)
        closing = foes.moves * np.where(foes.block, _AFTER_WHEELING[self.their_sides], 0.9)
        return self._fire_threats(closing, active), self._charge_threats(closing, active & ~foes.hull & ~foes.garrison)

    def _fire_threats(self, closing: Floats, active: Bools) -> Floats:
        situation, unit, foes = self.situation, self.unit, self._foes
        armed = active & (foes.range > 0) & (self.gaps < foes.range + COMBAT_SPEED)
        if not armed.any():
            return np.zeros(self.apart.shape)
        exposed = armed & ((self.seen > 0) | (self.gaps < 2 * LONGEST_CHARGE)) & (not unit.flyer)
        cells = self._columns, self._cover(exposed, firing=False), self.own_sides
        still = foes.fire_given(self._stats, FiringState.STILL)[(*cells, _bands(self.gaps + PIP))]
        nearer = _bands(self.gaps + PIP - np.minimum(closing, COMBAT_SPEED))
        # An enemy that moves may find a line of sight that it has not got now.
        moved = foes.fire_given(self._stats, FiringState.MOVED)[(*cells, nearer)] * (0.35 + 0.65 * self.seen)
        unit_value = situation.unit_values[unit.id] * (1 + 2 * situation.morale_loss(unit))
        shares = np.maximum(still * np.maximum(self.seen, foes.blind_fire), moved) * self._ranks_gained(firing=False)
        return np.asarray(shares * armed * unit_value)

    def _charge_threats(self, closing: Floats, active: Bools) -> Floats:
        chances = _charge_chances(self.gaps - closing, self._foes.extra_dice) * active * (not self.unit.flyer)
        threats = np.zeros(self.apart.shape)
        if not len(near := chances.max(axis=0).nonzero()[0]):
            return threats
        sides, round_the_side = self.own_sides * bool(self.unit.block), self._outflanking(closing)
        for column in near.tolist():
            ways = sides[:, column] + len(SIDES) * self._above_charger(column)
            for way in set(ways.tolist()):
                above, side = divmod(way, len(SIDES))
                threats[ways == way, column] = self._charged(column, SIDES[side], above)
            threats[:, column] *= chances[:, column]
            if round_the_side[:, column].any():
                flanked = round_the_side[:, column] * self._charged(column, Face.FLANK)
                threats[:, column] = np.maximum(threats[:, column], flanked)
        return threats * (0.5 + 0.5 * self.seen)

    def _above_charger(self, column: int) -> Ints | int:
        """How many levels the unit would stand above this enemy, at each pose, once the enemy had charged it."""
        if self._relief.flat:
            return 0
        share = np.minimum((self._stats.depth + self._foes.depth[column]) / 2 / self.apart[:, column, None], 1.0)
        return self._levels - self._relief.levels_at(self.points + (self._foes.centres[column] - self.points) * share)

    def _charged(self, column: int, face: Face, above: int = 0) -> float:
        """What this enemy would gain by charging that face of the unit, which stands so many levels `above` it."""
        levels = () if self._relief.flat else (above, 0)
        gain = max(self.situation.fight(self.unit, [(self._foes.units[column], face, True)], levels=levels), 0.0)
        if face is not Face.FRONT and (dread := self.situation.weights.fear_of_flanks):
            # A fight to the front is often the price of an objective, but this much of it could be avoided.
            gain += dread * max(gain - self._charged(column, Face.FRONT, above), 0.0)
        return gain

    def _outflanking(self, closing: Floats) -> Floats:
        """The chance that an enemy in front of a regiment gets into its flank arc and charges home from there."""
        stats, foes, heed = self._stats, self._foes, self.situation.weights.outflanking
        if not stats.files or not heed:
            return np.zeros(self.apart.shape)
        beside, ahead = np.abs(self._right) - stats.width / 2, self._ahead - stats.depth / 2
        across, along = (ahead - beside) / np.sqrt(2), (ahead + beside) / np.sqrt(2)
        # A regiment spends part of its move on wheeling in again.
        move = np.maximum(closing, 0) * np.where(foes.block, 0.75, 1.0)
        gets_there = np.minimum(np.maximum((move - across) / (2 * PIP), 0), 1) * np.equal(self.own_sides, 0)
        onward = np.sqrt(np.maximum(move * move - across * across, 0))
        return np.asarray(heed * gets_there * _charge_chances(along - onward - foes.depth / 2, foes.extra_dice))

    def danger(self, use: float) -> Floats:
        """For each pose, what the unit can expect to lose in the enemy's turn. `use` is a turn's worth of its work."""
        situation, weights = self.situation, self.situation.weights
        if situation.enemy_has_no_turn_left or not (weights.fear_of_fire or weights.fear_of_charges):
            return np.zeros(len(self.points))
        fire, charges = self.threats
        if situation.threats_by_unit is not None:
            # An enemy takes its best target, so only what this one offers beyond the others is a loss to the army.
            other = np.delete(situation.threats_by_unit, self.unit.id, axis=0).max(axis=0)[self._foes.ids]
            offered = (fire + charges) ** 2
            heed = 0.15 + 0.85 * offered / (offered + weights.other_targets * other**2 + 1e-9)
            fire, charges = heed * fire, heed * charges
        shot = weights.fear_of_fire * fire.sum(axis=1)
        charged = weights.fear_of_charges * charges.sum(axis=1)
        # A unit that hides all battle is as good as lost, so fire can never outweigh its work.
        use *= weights.caution
        most = min(situation.unit_values[self.unit.id], (1.5 if self.unit.hull else 5) * use)
        return np.asarray(shot * use / (shot + use) + most * np.tanh(charged / most))


def damage_value(gone: Floats) -> Floats:
    """What it is worth to destroy this share of a unit. Half a tank still fires, so the last of it counts for most."""
    return gone * (0.75 + 0.25 * gone) / 0.85
