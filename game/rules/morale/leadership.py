"""Leadership tests."""

from collections.abc import Iterable

from game.geometry.shapes.bodies import gap
from game.geometry.shapes.points import within
from game.model.battle import Battle
from game.model.events import Fled, KindOfTest, Tested
from game.model.rolls import Reason, ReasonCode, RollLimit
from game.model.units import Unit
from game.rules.dice import Purpose
from game.rules.umpire import Umpire
from game.rules.wounds.target_numbers import passes_leadership

INSPIRING_RANGE = 180.0


def leadership(battle: Battle, unit: Unit) -> RollLimit:
    """The highest Ld among its living models, or its general's if he is near, steady and better."""
    own = max([model.profile.Ld for model in unit.models])
    for friend in battle.army(unit.side):
        if friend.generals and friend.deployed and not friend.away and not friend.fleeing:
            for general in (model for model in friend.generals if model.profile.Ld > own):
                bodies = (general.body,) if friend.aboard is None else battle.units[friend.aboard].bases.bodies
                if any(within(gap(ours, his), INSPIRING_RANGE) for his in bodies for ours in unit.footprint.bodies):
                    return RollLimit(
                        general.profile.Ld, (Reason(ReasonCode.INSPIRING_PRESENCE, (general.profile.Ld,)),)
                    )
    return RollLimit(own, (Reason(ReasonCode.LEADERSHIP, (own,)),))


def take_leadership_test(umpire: Umpire, id: int, trial: KindOfTest, limit: RollLimit | None = None) -> bool:
    limit = limit or leadership(umpire.battle, umpire.unit(id))
    dice = umpire.dice.roll(2, Purpose.LEADERSHIP)
    passed = passes_leadership(dice, limit.value)
    umpire.record(Tested(id, trial, limit, dice, passed))
    return passed


def take_morale_tests(umpire: Umpire, ids: Iterable[int]) -> list[int]:
    """Morale tests taken at one moment, so a general who runs still lends his Ld. Returns those that must fall back."""
    broken = [id for id in ids if not take_leadership_test(umpire, id, KindOfTest.MORALE)]
    for id in broken:
        umpire.record(Fled(id))
    return broken


def calls_for_morale_test(lost: int, of: int) -> bool:
    """Whether these losses are a quarter or more, and leave anyone to take a morale test."""
    return 0 < lost < of and 4 * lost >= of
