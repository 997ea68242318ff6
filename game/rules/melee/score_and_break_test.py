"""The result of a round of a fight: each side's score, who loses, and the break tests.

The dice, the odds and the computer's estimate each describe the units as `Fighter`s, and then ask the same functions.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from game.model.battle import Battle
from game.model.events import FightScore, FightScored, KindOfTest
from game.model.rolls import Reason, ReasonCode, RollLimit
from game.model.units import Face, Unit
from game.rules.high_ground import unit_level
from game.rules.melee.ranks_and_flanks import counting_ranks, disrupted
from game.rules.morale.leadership import Leadership, leadership
from game.rules.special.registry import rules_in
from game.rules.special.special_rule import SpecialRule

MOST_FOR_RANKS = 3
FLANK_BONUS = 1
REAR_BONUS = 2
BANNER_BONUS = 1
HIGH_GROUND_BONUS = 1


class Fighter(NamedTuple):
    """A unit that has survived the blows, as far as the result depends on it. A vehicle has no `leadership`."""

    leadership: Leadership | None
    ranks: int = 0
    disrupted: bool = False
    banner: bool = False

    def is_steadfast(self, enemy_ranks: int) -> bool:
        return self.ranks > enemy_ranks and not self.disrupted


def fighter_of(battle: Battle, unit: Unit) -> Fighter:
    nerve = None if unit.vehicle else leadership(battle, unit)
    return Fighter(nerve, counting_ranks(unit), disrupted(battle, unit), has_banner(rules_in(unit)))


def has_banner(rules: Iterable[SpecialRule]) -> bool:
    return any(rule.is_banner for rule in rules)


def lost_on_defeat(unit: Unit) -> list[SpecialRule]:
    """The unit's special rules that still work, and will stop if it loses a round."""
    return [rule for rule in rules_in(unit) if rule.lost_on_defeat and str(rule) not in unit.lost_rules]


def score_value(unit: Unit) -> int:
    """What the enemy scores for destroying a unit: its models, or a walker's HP."""
    return unit.wounds if unit.vehicle else len(unit.models)


def fight_score(slain: int, side: Collection[Fighter], faces: Collection[Face], higher: bool = False) -> FightScore:
    """A side's score. `faces` are the sides of enemy regiments that it attacks. See `has_high_ground`."""
    parts = [Reason(ReasonCode.SLAIN, (slain,))]
    ranks = max([fighter.ranks for fighter in side if not fighter.disrupted], default=0)
    if ranks > 1:
        parts.append(Reason(ReasonCode.RANKS, (min(ranks - 1, MOST_FOR_RANKS),)))
    if Face.FLANK in faces:
        parts.append(Reason(ReasonCode.FLANK, (FLANK_BONUS,)))
    if Face.REAR in faces:
        parts.append(Reason(ReasonCode.REAR, (REAR_BONUS,)))
    if any(fighter.banner for fighter in side):
        parts.append(Reason(ReasonCode.BANNER, (BANNER_BONUS,)))
    if higher:
        parts.append(Reason(ReasonCode.HIGH_GROUND, (HIGH_GROUND_BONUS,)))
    return FightScore(tuple(parts))


def has_high_ground(battle: Battle, own: Iterable[int], enemies: Iterable[int]) -> bool:
    """Whether one of a side's units in a fight, by id, is higher than all of the enemy's."""
    ours, theirs = ([unit_level(battle, battle.units[id]) for id in ids] for ids in (own, enemies))
    return bool(ours and theirs) and max(ours) > max(theirs)


def loser_of(first: int | None, second: int | None) -> int | None:
    """Which of two scores loses, if either does. A side that is wiped out has none, and loses to any."""
    if first == second:
        return None
    return 0 if first is None else int(second is None or second < first)


def break_test(loser: Fighter, winners_ranks: int, lost_by: int) -> RollLimit | None:
    """The test that a losing unit takes, or None for a vehicle. `winners_ranks` is the most that any winner has."""
    if not loser.leadership:
        return None
    ranks = loser.ranks, winners_ranks
    if loser.is_steadfast(winners_ranks):
        return loser.leadership.test(KindOfTest.BREAK, 0, (Reason(ReasonCode.STEADFAST, ranks),))
    reasons = [Reason(ReasonCode.LOST_BY, (lost_by,))]
    if loser.ranks > winners_ranks:
        reasons.append(Reason(ReasonCode.DISRUPTED, ranks))
    return loser.leadership.test(KindOfTest.BREAK, -lost_by, tuple(reasons))


def score_fight(before: Battle, after: Battle, fight: Sequence[int]) -> FightScored:
    """The result of a round that was fought on the table, with the break test that each loser faces."""
    sides = [[id for id in fight if after.units[id].side == side] for side in (0, 1)]
    alive = [{id: fighter_of(after, after.units[id]) for id in ids if after.units[id].models} for ids in sides]
    scores = []
    for own, enemies, left in zip(alive, reversed(sides), reversed(alive), strict=True):
        slain = sum(score_value(before.units[id]) - score_value(after.units[id]) for id in enemies)
        faces = [face for id in enemies for foe, face in before.units[id].sides_attacked if after.units[foe].models]
        scores.append(fight_score(slain, own.values(), faces, has_high_ground(before, own, left)))
    loser = loser_of(*(score.total if own else None for score, own in zip(scores, alive, strict=True)))
    tests: tuple[tuple[int, RollLimit], ...] = ()
    if loser is not None:
        ranks, lost_by = max(each.ranks for each in alive[1 - loser].values()), abs(scores[0].total - scores[1].total)
        tests = tuple((id, test) for id, each in alive[loser].items() if (test := break_test(each, ranks, lost_by)))
    return FightScored(tuple(fight), (scores[0], scores[1]), (not alive[0], not alive[1]), loser, tests)
