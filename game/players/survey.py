"""What a unit could do to each enemy, and each enemy to it, from each of many places at once."""

from functools import cached_property

import numpy as np

from game.geometry.arcs import by_corners, by_diagonals
from game.geometry.bodies import Base, Body
from game.geometry.points import Bools, Floats, Ints, distances
from game.geometry.sight import clear_lines
from game.model.units import Face, Unit
from game.odds.chances import of_charge
from game.players.firepower import BAND, BANDS, COVER_ROWS, SIDES, Gait, fire_table, hampered
from game.players.outlook import Outlook
from game.rules.dice import PIP
from game.rules.onsets import LONGEST_CHARGE
from game.rules.sight import cover_from
from game.rules.speeds import COMBAT_SPEED, allowances

_CHARGE_CHANCES = np.array([of_charge(needs) for needs in range(14)])
_SIDE_OF_QUARTER = np.array([SIDES.index(Face.of(quarter)) for quarter in range(4)])
# How much of its move a regiment has left after turning to something on each side of it.
_AFTER_WHEELING = np.array((0.85, 0.0, -2.0))
_EYES = 3


def _reaches(gaps: Floats) -> Floats:
    return _CHARGE_CHANCES[np.clip(np.ceil(gaps / PIP), 0, 13).astype(np.intp)]


def _bands(metres: Floats) -> Ints:
    return np.clip(metres / BAND, 0, BANDS - 1).astype(np.intp)


def _sides(unit: Unit, body: Body, points: Floats) -> Ints:
    return _SIDE_OF_QUARTER[(by_corners if unit.block else by_diagonals)(body, points)]


def outline(unit: Unit) -> Body:
    return unit.block.outline if unit.block else unit.models[0].body


class Survey:
    """`poses` are of the unit's centre. Every table is by pose (rows) and enemy (columns)."""

    def __init__(self, outlook: Outlook, unit: Unit, poses: Floats) -> None:
        self.outlook, self.unit, self.points = outlook, unit, poses[:, :2]
        self._enemies, self._kit = outlook.enemies, outlook.kit(unit)
        self._kits = [outlook.kit(enemy) for enemy in self._enemies]
        self._columns = np.arange(len(self._enemies))
        self._stakes = outlook.stakes[[enemy.id for enemy in self._enemies]]
        angles = np.radians(poses[:, 2:])
        x, y = (outlook.enemy_centres - self.points[:, None]).transpose(2, 0, 1)
        self._right, self._ahead = x * np.cos(angles) + y * np.sin(angles), x * np.sin(angles) - y * np.cos(angles)
        self.apart: Floats = np.maximum(np.hypot(x, y), 1.0)

    @cached_property
    def _to_edge(self) -> Floats:
        """From the unit's centre to the nearest base of each enemy."""
        centres = np.concatenate([enemy.crowd.centres for enemy in self._enemies])
        firsts = np.cumsum([0, *(kit.count for kit in self._kits[:-1])])
        nearest: Floats = np.minimum.reduceat(distances(self.points, centres), firsts, axis=1)
        return nearest - [kit.base / 2 for kit in self._kits]

    @cached_property
    def gaps(self) -> Floats:
        kit = self._kit
        box = (np.abs(self._right) * kit.width + np.abs(self._ahead) * kit.depth) / self.apart
        return np.asarray(np.maximum(self._to_edge - (box if kit.files else kit.width) / 2, PIP))

    @cached_property
    def seen(self) -> Floats:
        """The share of the enemy that is in sight."""
        if self.unit.flyer:
            return np.ones(self.apart.shape)
        marks = [e.crowd.centres[[0, len(e.models) // 2, -1]] for e in self._enemies]
        lines = clear_lines(self.outlook.battle.field.sight_blockers, self.points, np.concatenate(marks))
        shares: Floats = lines.reshape(len(self.points), -1, _EYES).mean(axis=2)
        shares[:, [enemy.flyer for enemy in self._enemies]] = 1.0
        return shares

    @cached_property
    def _cover(self) -> Ints:
        """The cover row of each enemy, and then of the unit against each."""
        here, there = np.broadcast_arrays(self.points[:, None], self.outlook.enemy_centres)
        armed = np.array([[self._kit.range > 0] * len(self._kits), [kit.range > 0 for kit in self._kits]])
        flying = np.array([[enemy.flyer for enemy in self._enemies], [self.unit.flyer] * len(self._kits)])
        wanted = (armed & ~flying)[:, None] & (self.seen > 0)
        wanted[1] |= armed[1] & ~flying[1] & (self.gaps < 2 * LONGEST_CHARGE)
        rows = np.zeros(wanted.shape, dtype=np.intp)
        if wanted.any():
            firers, targets = np.stack((here, there))[wanted], np.stack((there, here))[wanted]
            rows[wanted] = COVER_ROWS[cover_from(self.outlook.battle.field, firers, targets)]
        return rows

    @cached_property
    def their_sides(self) -> Ints:
        """Which side of each enemy the unit is on, as an index into SIDES."""
        sides = np.zeros(self.apart.shape, dtype=np.intp)
        for column, enemy in enumerate(self._enemies):
            if enemy.block or enemy.vehicle:
                sides[:, column] = _sides(enemy, outline(enemy), self.points)
        return sides

    @cached_property
    def own_sides(self) -> Ints:
        """Which side of the unit each enemy is on."""
        if not self.unit.block and not self.unit.vehicle:
            return np.zeros(self.apart.shape, dtype=np.intp)
        local = np.column_stack((self._right.ravel(), -self._ahead.ravel()))
        return _sides(self.unit, Body(outline(self.unit).base, (0.0, 0.0)), local).reshape(self.apart.shape)

    @cached_property
    def _in_front(self) -> Bools:
        if self.unit.block:
            return np.equal(self.own_sides, 0)
        local = np.column_stack((self._right.ravel(), -self._ahead.ravel()))
        return np.equal(by_corners(Body(Base.square(1.0), (0.0, 0.0)), local), 0).reshape(self.apart.shape)

    def fire(self, gaits: Ints) -> Floats:
        """The share of each enemy that a volley would take, after moving to each pose at its gait."""
        shares = np.zeros(self.apart.shape)
        if not self._kit.range:
            return shares
        cells = self._columns, self._cover[0], self.their_sides, _bands((self._to_edge + self.gaps) / 2)
        for gait in map(Gait, set(gaits.tolist())):
            for ahead in (True, False) if self.unit.vehicle else (True,):
                tables = np.stack([fire_table(self._kit, kit, gait, ahead) for kit in self._kits])
                bears = (self._in_front == ahead) | self.unit.squad
                shares += tables[cells] * bears * (gaits == gait)[:, None]
        return np.asarray(shares * np.sqrt(self.seen) * [not enemy.locked for enemy in self._enemies])

    def worth_of_fire(self, shares: Floats) -> Floats:
        """In points. Losses count for more once they add up to a morale test, and for nothing after the last."""
        outlook = self.outlook
        lost = np.array([enemy.lost_this_phase / len(enemy.models) for enemy in self._enemies])
        flight = np.array([outlook.flight(e) if shares[:, n].any() else 0 for n, e in enumerate(self._enemies)])
        coming = outlook.fire_coming(self.unit)

        def toll(share: Floats) -> Floats:
            gone = np.minimum(share, 1)
            # Half a tank still fires, so the last hull point is the one to take.
            finish = gone * (0.75 + 0.25 * gone) / 0.85
            return np.asarray(finish + flight * (1 - gone) * np.clip((share + lost - 0.1) / 0.3, 0, 1))

        values: Floats = (toll(coming + shares) - toll(coming)) * self._stakes
        return np.asarray(values * (self.gaps.min(axis=1, keepdims=True) / self.gaps) ** outlook.weights.tunnel_vision)

    @cached_property
    def charge_chances(self) -> Floats:
        bears = (self._in_front | (not self.unit.block)) & (self.seen > 0) & [not e.flyer for e in self._enemies]
        share = max(max(allowances(self.unit, 1.0)), 0.01)
        # Terrain in the way makes most charges a little longer than the gap.
        return _reaches(1.1 * self.gaps / share) * bears

    def charge_gains(self) -> Floats:
        """What each charge would bring if it reached."""
        gains = np.zeros(self.apart.shape)
        for column in np.flatnonzero(self.charge_chances.any(axis=0)).tolist():
            enemy = self._enemies[column]
            sides = self.their_sides[:, column] * bool(enemy.block)
            for side in set(sides[self.charge_chances[:, column] > 0].tolist()):
                gains[sides == side, column] = self.outlook.charge(self.unit, enemy, SIDES[side])
        return gains + self.outlook.weights.bravado * self._kit.worth

    @cached_property
    def threats(self) -> tuple[Floats, Floats]:
        """What each enemy could gain in its next turn by shooting the unit, and by charging it."""
        outlook, unit = self.outlook, self.unit
        active = np.array([not enemy.locked and not enemy.fleeing for enemy in self._enemies])
        moves = np.array([0.0 if enemy.grounded else max(allowances(enemy)) for enemy in self._enemies])
        blocks = np.array([bool(enemy.block) for enemy in self._enemies])
        closing = moves * np.where(blocks, _AFTER_WHEELING[self.their_sides], 0.9)
        fire = np.zeros(self.apart.shape)
        for gait, nearer in ((Gait.STILL, 0.0), (Gait.MOVED, np.minimum(closing, COMBAT_SPEED))):
            gaits = [Gait.SNAP if hampered(enemy) else gait for enemy in self._enemies]
            tables = np.stack([fire_table(kit, self._kit, g) for kit, g in zip(self._kits, gaits, strict=True)])
            shares = tables[self._columns, self._cover[1], self.own_sides, _bands(self.gaps + PIP - nearer)]
            # One that moves may find a line of sight that it has not got now.
            fire = np.maximum(fire, shares * (self.seen if gait is Gait.STILL else 0.35 + 0.65 * self.seen))
        fire *= outlook.stakes[unit.id] * (1 + 2 * outlook.flight(unit))
        chances = _reaches(self.gaps - closing) * (0.5 + 0.5 * self.seen) * active * (not unit.flyer)
        charges = np.zeros(self.apart.shape)
        for column in np.flatnonzero(chances.any(axis=0)).tolist():
            if not (enemy := self._enemies[column]).hull:
                sides = self.own_sides[:, column] * bool(unit.block)
                for side in set(sides.tolist()):
                    charges[sides == side, column] = max(outlook.fight(unit, [(enemy, SIDES[side], True)]), 0.0)
        return fire * active, charges * chances

    def danger(self, use: float) -> Floats:
        """By pose: what the unit can expect to lose in the enemy's turn. `use` is what a turn of its work is worth."""
        outlook, weights = self.outlook, self.outlook.weights
        if outlook.last_word or not (weights.fear_of_fire or weights.fear_of_charges):
            return np.zeros(len(self.points))
        fire, charges = self.threats
        heed = np.ones(fire.shape)
        if outlook.lures is not None:
            # An enemy takes its best target, so only what this one offers beyond the others is a loss to the army.
            other = np.delete(outlook.lures, self.unit.id, axis=0).max(axis=0)[[enemy.id for enemy in self._enemies]]
            offered = (fire + charges) ** 2
            heed = 0.15 + 0.85 * offered / (offered + 1.5 * other**2 + 1e-9)
        shot = weights.fear_of_fire * (heed * fire).sum(axis=1)
        charged = weights.fear_of_charges * (heed * charges).sum(axis=1)
        # A unit that hides all battle is as good as lost, so fire can never outweigh its work.
        most = min(outlook.stakes[self.unit.id], (1.5 if self.unit.hull else 5) * use)
        return np.asarray(shot * use / (shot + use) + most * np.tanh(charged / most))
