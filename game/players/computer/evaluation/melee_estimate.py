"""How a fight is likely to go over its first two rounds. It is an estimate, quick enough to ask of every pair."""

import math
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.model.battle import Battle
from game.model.battlefield import Battlefield, Edge, Zone
from game.model.profiles import Army, Profile
from game.model.units import Face, TurnFlag
from game.odds.chances import break_chance, catch_chance
from game.players.computer.evaluation.shooting_estimate import expected_kills
from game.players.computer.evaluation.unit_stats import UnitStats, one_model_unit
from game.rules.melee.melee_attacks import blows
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
_ZONE, _ARMY = Zone((), Edge.TOP), Army(name="", units=())
_EMPTY_BATTLE = Battle(field=Battlefield(size=(1.0, 1.0), zones=(_ZONE, _ZONE)), armies=(_ARMY, _ARMY), units=())


class Combatant(NamedTuple):
    """A unit in a fight, with the Ld that it tests on. `face` is the side of the defender that an attacker is on."""

    stats: UnitStats
    Ld: int
    face: Face = Face.FRONT
    charging: bool = False

    @property
    def leadership(self) -> Leadership | None:
        return None if self.stats.victim.armour else Leadership(self.Ld, self.stats.leadership_rules)


@lru_cache(maxsize=4096)
def _blows(profile: Profile, victim: Profile, hit_locations: bool, charging: bool, supporting: bool) -> float:
    """How many models like the victim one model's blows kill, on average."""
    striker = replace(one_model_unit(profile), turn_flags=(TurnFlag.CHARGED,) if charging else ())
    battle = replace(_EMPTY_BATTLE, units=(striker, one_model_unit(victim, 1)))
    return expected_kills(blows(battle, striker, {0: 1}, supporting=(0,) if supporting else ()), victim, hit_locations)


def _dealt(stats: UnitStats, left: float, edge: Face, foe: UnitStats, foe_edge: Face, charging: bool) -> float:
    """The share of the foe that falls to a unit with this share left, when they meet along these edges."""
    count = stats.count * left
    room = (foe.depth if foe_edge is Face.FLANK else foe.width) / stats.base + 2
    if stats.files:
        if not foe.files and not foe.victim.hull:
            room = min(room + 1, _AT_A_BASE * foe.count)
        # Blocks seldom meet so squarely that every file can strike.
        front = 0.9 * min(count, stats.depth / stats.base if edge is Face.FLANK else stats.files, room)
        behind = min(front, max(count - stats.files, 0)) if edge is Face.FRONT else 0.0
    elif stats.count > 1:
        front, behind = min(count * (0.95 if stats.count > 3 else 1.0), 3 * room), 0.0
    else:
        # A model with several wounds fights at full strength until it falls.
        front, behind = left**0.3, 0.0
    heroes = sum(number for profile, number in stats.groups if profile.character) if stats.count > 1 else 0
    leading = min(heroes, front) if edge is Face.FRONT else 0.0
    total = 0.0
    for profile, number in stats.groups:
        full = _blows(profile, foe.victim, foe.hit_locations, charging, False)
        if heroes and profile.character:
            total += full * leading * number / heroes
        else:
            support = behind and behind * _blows(profile, foe.victim, foe.hit_locations, False, True)
            total += (full * (front - leading) + support) * number / (stats.count - heroes)
    return total / foe.size


def _as_fighters(combatants: tuple[Combatant, ...], left: list[float], flankers: list[int]) -> list[Fighter]:
    """The units with these shares left, as the rules of a fight's result see them. `flankers` are indices."""
    ranks = [
        counting_ranks_in(max(round(each.stats.count * share), 1), each.stats.files)
        for each, share in zip(combatants, left, strict=True)
    ]
    disrupted = any(disrupts(ranks[id], rules_of(combatants[id].stats.victim)) for id in flankers)
    return [Fighter(each.leadership, ranks[id], disrupted and id == 0) for id, each in enumerate(combatants)]


def _flee_chance(fighter: Fighter, winners: list[Fighter], behind: float, spread: float) -> float:
    """The chance that a unit loses and runs, if the margin is normally distributed with a mean of `behind`."""
    ranks = max(winner.ranks for winner in winners)
    at_least = [0.5 * math.erfc((by - 0.5 - behind) / spread / math.sqrt(2)) for by in _MARGINS] + [0.0]
    return math.fsum((at_least[by - 1] - at_least[by]) * break_chance(fighter, ranks, by) for by in _MARGINS)


def _exchange(fighters: tuple[Combatant, ...], left: list[float], first_round: bool) -> list[float]:
    """The share of each that is left after one round's blows."""
    defender, after = fighters[0].stats, list(left)
    for index, (stats, _, face, charging) in enumerate(fighters[1:], 1):
        face = face if defender.files else Face.FRONT
        sharing = sum(not defender.files or other.face is face for other in fighters[1:])
        dealt = _dealt(stats, left[index], Face.FRONT, defender, face, charging and first_round)
        taken = _dealt(defender, left[0], face, stats, Face.FRONT, False) / sharing
        # Whoever strikes first thins the other's blows, unless there are ranks behind to step up.
        if defender.victim.I < stats.victim.I and defender.count * left[0] < 3 * (defender.files or math.inf):
            taken *= max(1 - dealt / left[0] * (0.5 if defender.files else 1), 0.1)
        elif stats.victim.I < defender.victim.I and stats.count * left[index] < 3 * (stats.files or math.inf):
            dealt *= max(1 - taken / left[index] * (0.5 if stats.files else 1), 0.1)
        after[0], after[index] = after[0] - dealt, after[index] - taken
    return [max(share, 0.01) for share in after]


@lru_cache(maxsize=8192)
def estimate_melee(*fighters: Combatant, rounds: int = 2) -> tuple[float, ...]:
    """The share of its worth that each can expect to lose. The first is the defender, and the rest attack it."""
    left, losses, going_on = [1.0] * len(fighters), [0.0] * len(fighters), 1.0
    if fighters[0].stats.victim.hull:
        return (1 - _exchange(fighters, left, True)[0], *losses[1:])
    flankers = [id for id, each in enumerate(fighters) if each.face is not Face.FRONT and fighters[0].stats.files]
    for number, weight in enumerate(_ROUNDS[:rounds]):
        after = _exchange(fighters, left, first_round=number == 0)
        slain = [
            (before - now) * (stats.victim.W if stats.victim.armour else stats.count if stats.count > 1 else 0.3)
            for (stats, *_), before, now in zip(fighters, left, after, strict=True)
        ]
        defender, *attackers = _as_fighters(fighters, after, flankers)
        ours = fight_score(0, attackers, [fighters[id].face for id in flankers]).total
        lead = slain[0] - math.fsum(slain[1:]) + ours - fight_score(0, [defender], []).total
        spread = 0.3 + 0.85 * math.sqrt(math.fsum(slain))
        breaks = [_flee_chance(defender, attackers, lead, spread)]
        breaks += [_flee_chance(attacker, [defender], -lead, spread) for attacker in attackers]
        for id in range(len(fighters)):
            caught = catch_chance(fighters[0 if id else 1].stats.best_initiative, fighters[id].stats.best_initiative)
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
