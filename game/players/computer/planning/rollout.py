"""Plays many rough battles to their end at once, each with its own plan. It is an estimate, and holds no rules.

There are no dice. A unit loses what it would on average, and may be partly in a fight or partly at a site.
"""

import numpy as np

from game.model.battle import Phase
from game.players.computer.evaluation.shooting_estimate import RANGE_BAND, RANGE_BANDS
from game.players.computer.goals.trigger_worth import last_round
from game.players.computer.planning.arrays import TINY, Array, favouring, length, saturate
from game.players.computer.planning.forces import Forces
from game.players.computer.planning.rough_battle import RoughBattle
from game.players.computer.planning.routes import NO_CROSSING
from game.players.computer.planning.scoreboard import Scoreboard

# It plays no more turns than this. Whoever holds a site after them is taken to keep it.
_HORIZON = 12
# What a unit really gets out of its pace, its volley, and a round of its fight, against the estimates of them.
_PACE, _FIRE, _BLOWS = 0.82, 1.0, 0.42
# The share of its pace that a block loses besides, and what 100 m of friends in the way add to its time.
_WHEELING, _CROWDING = 0.1, 0.3
# A charge is sure over the first of these gaps, and hopeless over the second.
_SURE, _HOPELESS = 45.0, 165.0
# A unit never charges unless it stands to do more than this share of the harm.
_WILLING = 0.32
# The share of fights that go on into the next turn, if both sides still stand.
_LASTS = 0.55
# A unit moves on from a site only while the enemies within so many metres are worth less than this share of it.
_THREAT_RANGE, _SAFE = 220.0, 0.6


def play_out(rough: RoughBattle, forces: Forces) -> Scoreboard:
    """Plays these forces to the end of the battle."""
    battle = rough.battle
    forces.pace *= _PACE * _after_queuing(rough, forces.task) * _in_the_crowd(rough, forces.task)
    board = Scoreboard(rough, forces)
    for step, turn in enumerate(range(battle.turn, min(2 * last_round(battle), battle.turn + _HORIZON))):
        side = (battle.first + turn) % 2
        board.begin_turn(turn)
        _Turn(rough, forces, side, step).play(board.held)
        board.end_turn(turn)
    board.end_battle()
    return board


def _in_the_crowd(rough: RoughBattle, plans: Array) -> Array:
    """The share of its pace that each unit keeps among the friends that have the same place. Blocks suffer most."""
    bulk = rough.reach * (rough.strength > 0) * (plans != rough.hunt) * (1 / 100)
    crowds = [((plans[us, None] == plans[None, us]) * bulk[None, us]).sum(axis=1) - bulk[us] for us in rough.sides]
    return np.asarray(
        (1 - rough.block * _WHEELING) / (1 + (0.3 + 0.7 * rough.block) * _CROWDING * np.concatenate(crowds))
    )


def _after_queuing(rough: RoughBattle, plans: Array) -> Array:
    """The share of its pace that each unit keeps, when it waits at a crossing for the friends that get there first."""
    kept = np.ones(plans.shape, np.float32)
    if (rough.crossings == NO_CROSSING).all():
        return kept
    tables = rough.crossings, rough.queues_in, rough.passing, rough.turns
    crossings, arrivals, passing, turns = (np.take_along_axis(table, plans, axis=1) for table in tables)
    for us in rough.sides:
        lead = arrivals[us, None] - arrivals[None, us]
        ahead = (crossings[us, None] == crossings[None, us]) & (lead > 0)
        waits = (ahead * np.maximum(passing[None, us] - lead / 2, 0)).sum(axis=1) + passing[us] / 2
        queues = (crossings[us] != NO_CROSSING) & (plans[us] != rough.hunt)
        kept[us] -= queues * waits / (turns[us] + waits + TINY)
    return kept


class _Turn:
    """One side's turn, which is so many `steps` from now. Arrays of pairs have a row for each of its own units."""

    def __init__(self, rough: RoughBattle, forces: Forces, side: int, step: int) -> None:
        self._rough, self._forces, self._side, self._step = rough, forces, side, step
        self._us, self._them = rough.sides[side], rough.sides[1 - side]
        self._ours, self._theirs = rough.matchups[side], rough.matchups[1 - side]
        self._engaged = self._ours_first(forces.engaged)
        self._strength, self._standing = forces.strength * forces.present, forces.standing()
        self._free = (1 - saturate(self._engaged.sum(axis=1))) * forces.present[self._us]
        self._open = 1 - saturate(self._engaged.sum(axis=0))
        self._lure = rough.value[self._them] * forces.prized()[self._them] * self._standing[self._them]

    def _ours_first(self, pairs: Array) -> Array:
        return pairs.swapaxes(0, 1) if self._side else pairs

    def _yet_to_do(self, shares: Array) -> Array:
        return np.asarray(self._free * shares[self._us] if self._step < 2 else self._free)

    def play(self, held: Array) -> None:
        forces, apart = self._forces, self._ours_first(self._forces.apart)
        if self._step > 1 and len(held):
            self._move_on(-held if self._side else held, apart)
        metres = self._move(apart)
        forces.measure()
        apart, ran = self._ours_first(forces.apart), np.maximum(metres - self._rough.walk[self._us], 0)
        gaps = apart - (self._rough.reach[self._us, None] + self._rough.reach[None, self._them])
        self._fire(gaps, metres, ran)
        self._charge(gaps + ran[:, None], apart)
        # Part of the way through a Fight phase, about half of the fights have been fought.
        self._fight(0.5 if not self._step and self._rough.battle.phase is Phase.FIGHT else 1.0)

    def _move_on(self, held: Array, apart: Array) -> None:
        """Sends units that are not needed where they are to the nearest site that their side does not hold."""
        rough, forces, us = self._rough, self._forces, self._us
        worths = self._strength * rough.worth * (1 - rough.flyer)
        threat = ((apart < _THREAT_RANGE) * worths[self._them]).sum(axis=1)
        # The cheapest unit at each site keeps it.
        claims = (forces.inside[:, us] * self._standing[us] > 0.5) / rough.worth[us]
        spare = ((claims > 0) & (claims < claims.max(axis=1, keepdims=True))).any(axis=0)
        hunting = (forces.task[us] == rough.hunt) & (self._ours.gunnery < 0.5) & (self._step > 3)
        leaving = (spare | hunting) & (threat < _SAFE * worths[us])
        if leaving.any():
            sites = (forces.to_sites[:, us] + 600 * saturate(2 * held)[:, None]).argmin(axis=0)
            forces.send(us, leaving & (sites != forces.task[us]), sites)

    def _move(self, apart: Array) -> Array:
        rough, forces, us = self._rough, self._forces, self._us
        at, goal = forces.at[:, us], forces.goal[:, us]
        if (hunting := forces.task[us] == rough.hunt).any():
            pull = favouring(self._ours.appeal * (self._lure / rough.worth[self._them]) / np.square(apart + 150))
            goal = np.where(hunting, (pull * forces.at[:, None, self._them]).sum(axis=2), goal)
        way = goal - at
        far = length(way) + TINY
        left = np.maximum(far - forces.near[us], 0)
        metres: Array = np.minimum(left, forces.pace[us] * self._yet_to_do(rough.moves))
        at += way * (metres / far)
        forces.arrived[us] = saturate(1 - (left - metres) / 50) * forces.present[us]
        return metres

    def _fire(self, gaps: Array, metres: Array, ran: Array) -> None:
        rough, forces, us, them = self._rough, self._forces, self._us, self._them
        bands = np.minimum(np.maximum(gaps * (1 / RANGE_BAND) + 1, 0), RANGE_BANDS - 1).astype(np.intp)
        volleys = self._ours.fire.take(self._ours.offsets + bands)
        volleys *= self._ours_first(rough.seen) if self._step < 2 else rough.sight
        volleys *= self._open * (1 + (forces.exposure[them] - 1) * forces.arrived[them])
        steady = 1 - (1 - self._ours.on_the_move) * saturate(metres / 30)
        firing = self._strength[us] * self._yet_to_do(rough.fires) * rough.has_target[us] * steady
        firing *= _FIRE * (1 - 0.6 * saturate(ran / 20))
        losses = (favouring(volleys * self._lure) * volleys * firing[:, None]).sum(axis=0)
        forces.lose(them, losses * forces.present[them])

    def _charge(self, gaps: Array, apart: Array) -> None:
        rough, forces, us, them = self._rough, self._forces, self._us, self._them
        gains = self._ours.blows * (self._strength[us, None] * self._lure)
        risks = self._theirs.blows.swapaxes(0, 1) * (forces.strength[them] * (0.4 + 0.6 * self._open))
        willing = saturate(3 * (gains / (gains + risks * rough.value[us, None] + 1) - _WILLING))
        charges = saturate((_HOPELESS - gaps) / (_HOPELESS - _SURE)) * willing * self._standing[them]
        charges *= (self._yet_to_do(rough.charges) * self._standing[us] / np.maximum(charges.sum(axis=1), 1))[:, None]
        self._engaged += charges
        closing = charges * saturate(gaps / (apart + 1))
        forces.at[:, us] += (closing * forces.at[:, None, them]).sum(axis=2) - closing.sum(axis=1) * forces.at[:, us]

    def _fight(self, share: float) -> None:
        forces, us, them, engaged = self._forces, self._us, self._them, self._engaged
        ours = forces.strength[us] / np.maximum(engaged.sum(axis=1), 1)
        theirs = forces.strength[them] / np.maximum(engaged.sum(axis=0), 1)
        forces.lose(them, share * _BLOWS * (engaged * self._ours.blows * ours[:, None]).sum(axis=0))
        forces.lose(us, share * _BLOWS * (engaged * self._theirs.blows.swapaxes(0, 1) * theirs).sum(axis=1))
        locks = forces.standing() * (1 - self._rough.hull)
        engaged *= _LASTS * locks[us, None] * locks[them]
