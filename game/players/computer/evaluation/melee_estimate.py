"""How a fight is likely to go over its first two rounds. It is an estimate, quick enough to ask of every pair."""

import math
from functools import lru_cache
from typing import NamedTuple

from game.model.events import KindOfTest
from game.model.rolls import Reason
from game.model.units import Face
from game.odds.chances import break_chance, catch_chance, leadership_chance
from game.odds.estimates.duels import Striking
from game.players.computer.evaluation.blow_estimate import (
    KillsOf,
    kills_by_blows,
    kills_by_impact,
    striking_step,
)
from game.players.computer.evaluation.unit_stats import UnitStats
from game.rules.garrisons import MOST_FIGHTERS
from game.rules.melee.ranks_and_flanks import counting_ranks_in, disrupts
from game.rules.melee.score_and_break_test import Fighter, fight_score
from game.rules.morale.leadership import Leadership
from game.rules.special.registry import rules_of

# The share of a unit that is lost when it breaks and gets away: it loses turns, and may never rally.
ESCAPE_LOSS = 0.55
# So many of a regiment's models touch each round base that stands against it.
_AT_A_BASE = 1.7
# How much each of the first rounds counts.
_ROUNDS = (1.0, 0.7)
# The margins by which a round may be lost. The last stands for any greater one too.
_MARGINS = range(1, 9)


class Combatant(NamedTuple):
    """A unit in a fight, with the Ld that it tests on. `face` is the side of the defender that an attacker is on.

    `again` is the reason for which it rolls failed tests again, and one that `has_fought` is past its first round.
    """

    stats: UnitStats
    Ld: int
    face: Face = Face.FRONT
    charging: bool = False
    again: Reason | None = None
    has_fought: bool = False
    level: int = 0
    at_walls: bool = False  # It holds a building, or storms one.

    @property
    def leadership(self) -> Leadership | None:
        if self.stats.victim.armour:
            return None
        return Leadership(self.Ld, self.stats.leadership_rules, again=self.again or self.stats.steadies)

    def fear_of(self, foe: "Combatant") -> float:
        """The chance that it is afraid in a round against this foe."""
        if not foe.stats.causes_fear or self.stats.ignores_fear or not (leadership := self.leadership):
            return 0.0
        return 1 - leadership_chance(leadership.test(KindOfTest.FEAR))


def _in_contact(stats: UnitStats, left: float, edge: Face, foe: UnitStats, foe_edge: Face) -> tuple[float, ...]:
    """Of a unit with this share left, how many models touch the foe, how many strike in full, and how many support."""
    count = stats.count * left
    room = (foe.depth if foe_edge is Face.FLANK else foe.width) / stats.base + 2
    if stats.files:
        if not foe.files and not foe.victim.hull:
            room = min(room + 1, _AT_A_BASE * foe.count)
        # Blocks seldom meet so squarely that every file can strike.
        front = 0.9 * min(count, stats.depth / stats.base if edge is Face.FLANK else stats.files, room)
        behind = min(front * stats.supporting_ranks, max(count - stats.files, 0)) if edge is Face.FRONT else 0.0
        return front, front, behind
    # A model with several wounds fights at full strength until it falls.
    front = min(count * (0.95 if stats.count > 3 else 1.0), 3 * room) if stats.count > 1 else left**0.3
    return min(front, room), front, 0.0


def _share_slain(
    stats: UnitStats, edge: Face, foe: UnitStats, front: float, behind: float, how: Striking, kills: KillsOf
) -> float:
    """The share of the foe that falls to so many of a unit's models. Its characters are among those in `front`."""
    heroes = sum(number for profile, number in stats.groups if profile.character) if stats.count > 1 else 0
    leading = min(heroes, front) if edge is Face.FRONT else 0.0
    total = 0.0
    for profile, number in stats.groups:
        full = kills(profile, foe.victim, foe.hit_locations, how)
        if heroes and profile.character:
            total += full * leading * number / heroes
        else:
            support = behind and behind * kills(profile, foe.victim, foe.hit_locations, how._replace(supporting=True))
            total += (full * (front - leading) + support) * number / (stats.count - heroes)
    return total / foe.size


def _dealt(own: Combatant, left: float, edge: Face, foe: Combatant, foe_edge: Face, first_round: bool) -> float:
    """The share of the foe that falls to the blows of a unit with this share left, when they meet along these edges."""
    _, front, behind = _in_contact(own.stats, left, edge, foe.stats, foe_edge)
    if own.at_walls:
        front, behind = min(own.stats.count * left, MOST_FIGHTERS), 0.0
    how = Striking(own.charging and first_round, first_round and not own.has_fought)
    usual = _share_slain(own.stats, edge, foe.stats, front, behind, how, kills_by_blows)
    total = usual
    # The two seldom fear each other, so each one's fear is reckoned by itself.
    for chance, afraid in ((own.fear_of(foe), (True, False)), (foe.fear_of(own), (False, True))):
        if chance:
            changed = how._replace(afraid=afraid)
            total += chance * (_share_slain(own.stats, edge, foe.stats, front, behind, changed, kills_by_blows) - usual)
    return total


def _impact(own: Combatant, foe: UnitStats, foe_edge: Face) -> float:
    """The share of the foe that falls before any blow is struck."""
    if not (own.charging and own.stats.has_impact):
        return 0.0
    touching = _in_contact(own.stats, 1.0, Face.FRONT, foe, foe_edge)[0]
    return _share_slain(own.stats, Face.FRONT, foe, touching, 0.0, Striking(charging=True), kills_by_impact)


def _as_fighters(combatants: tuple[Combatant, ...], left: list[float], flankers: list[int]) -> list[Fighter]:
    """The units with these shares left, as the rules of a fight's result see them. `flankers` are indices."""
    ranks = [
        counting_ranks_in(max(round(each.stats.count * share), 1), 0 if each.at_walls else each.stats.files)
        for each, share in zip(combatants, left, strict=True)
    ]
    disrupted = any(disrupts(ranks[id], rules_of(combatants[id].stats.victim)) for id in flankers)
    return [
        Fighter(each.leadership, ranks[id], disrupted and id == 0, each.stats.banner)
        for id, each in enumerate(combatants)
    ]


def _flee_chance(fighter: Fighter, winners: list[Fighter], behind: float, spread: float) -> float:
    """The chance that a unit loses and runs, if the margin is normally distributed with a mean of `behind`."""
    ranks = max(winner.ranks for winner in winners)
    at_least = [0.5 * math.erfc((by - 0.5 - behind) / spread / math.sqrt(2)) for by in _MARGINS] + [0.0]
    return math.fsum((at_least[by - 1] - at_least[by]) * break_chance(fighter, ranks, by) for by in _MARGINS)


def _strikers_and_a_rank(stats: UnitStats) -> float:
    """The models that a unit needs for its blows to be none the fewer after the loss of a rank."""
    return (stats.supporting_ranks + 2) * (stats.files or math.inf)


def _exchange(fighters: tuple[Combatant, ...], left: list[float], first_round: bool) -> list[float]:
    """The share of each that is left after one round's blows."""
    defender, after = fighters[0].stats, list(left)
    for index, attacker in enumerate(fighters[1:], 1):
        stats, face = attacker.stats, attacker.face if defender.files else Face.FRONT
        sharing = sum(not defender.files or other.face is face for other in fighters[1:])
        crushed = _impact(attacker, defender, face) if first_round else 0.0
        standing = max(left[0] - crushed, 0.01)
        dealt = _dealt(attacker, left[index], Face.FRONT, fighters[0], face, first_round)
        taken = _dealt(fighters[0], standing, face, attacker, Face.FRONT, first_round) / sharing
        quicker = striking_step(stats.victim, defender.victim) - striking_step(defender.victim, stats.victim)
        # Whoever strikes first thins the other's blows, unless there are ranks behind to step up.
        if quicker > 0 and defender.count * standing < _strikers_and_a_rank(defender):
            taken *= max(1 - dealt / standing * (0.5 if defender.files else 1), 0.1)
        elif quicker < 0 and stats.count * left[index] < _strikers_and_a_rank(stats):
            dealt *= max(1 - taken / left[index] * (0.5 if stats.files else 1), 0.1)
        after[0], after[index] = after[0] - crushed - dealt, after[index] - taken
    return [max(share, 0.01) for share in after]


@lru_cache(maxsize=8192)
def estimate_melee(*fighters: Combatant, rounds: int = 2) -> tuple[float, ...]:
    """The share of its worth that each can expect to lose. The first is the defender, and the rest attack it."""
    left, losses, going_on = [1.0] * len(fighters), [0.0] * len(fighters), 1.0
    if fighters[0].stats.victim.hull:
        return (1 - _exchange(fighters, left, True)[0], *losses[1:])
    flankers = [id for id, each in enumerate(fighters) if each.face is not Face.FRONT and fighters[0].stats.files]
    above = max(each.level for each in fighters[1:]) - fighters[0].level
    for number, weight in enumerate(_ROUNDS[:rounds]):
        after = _exchange(fighters, left, first_round=number == 0)
        slain = [
            (before - now) * (stats.victim.W if stats.victim.armour else stats.count if stats.count > 1 else 0.3)
            for (stats, *_), before, now in zip(fighters, left, after, strict=True)
        ]
        defender, *attackers = _as_fighters(fighters, after, flankers)
        ours = fight_score(0, attackers, [fighters[id].face for id in flankers], above > 0).total
        lead = slain[0] - math.fsum(slain[1:]) + ours - fight_score(0, [defender], [], above < 0).total
        spread = 0.3 + 0.85 * math.sqrt(math.fsum(slain))
        breaks = [_flee_chance(defender, attackers, lead, spread)]
        breaks += [_flee_chance(attacker, [defender], -lead, spread) for attacker in attackers]
        for id in range(len(fighters)):
            caught = catch_chance(fighters[0 if id else 1].stats.pursuit, fighters[id].stats.pursuit)
            caught *= not fighters[0].at_walls
            broken = breaks[id] * (caught + (1 - caught) * ESCAPE_LOSS)
            losses[id] += going_on * weight * (left[id] - after[id] + after[id] * broken)
        if min(after[0], max(after[1:])) <= 0.05:
            break
        going_on *= (1 - breaks[0]) * (1 - min(breaks[1:]))
        left = after
    return tuple(losses)


def estimate_duel(own: Combatant, rival: UnitStats) -> tuple[float, float]:
    """The share of the rival that it destroys, and the share of itself that it loses, if either may charge."""
    other = Combatant(rival, rival.victim.Ld)
    won, lost = estimate_melee(other, own._replace(charging=True))
    suffered, dealt = estimate_melee(own, other._replace(charging=True))
    return (won + dealt) / 2, (lost + suffered) / 2
