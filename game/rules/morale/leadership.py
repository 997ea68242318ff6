"""Leadership tests: the Ld that a unit tests on, the test as a value, and rolling it."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from game.cache import cached
from game.geometry.shapes.bodies import gap
from game.geometry.shapes.points import within
from game.model.battle import Battle
from game.model.events import Fled, KindOfTest, Tested
from game.model.profiles import Profile
from game.model.rolls import Reason, ReasonCode, RollLimit
from game.model.units import Model, Unit
from game.rules.dice import Purpose
from game.rules.special.registry import rules_in, rules_of, unit_rules
from game.rules.special.special_rule import SpecialRule
from game.rules.umpire import Umpire
from game.rules.wounds.target_numbers import passes_leadership

INSPIRING_RANGE = 180.0
_NO_HOOK = SpecialRule.leadership_test


class Leadership(NamedTuple):
    """What a unit brings to any Leadership test: its Ld, whose Ld that is, and its special rules for such tests.

    `again` is the reason for which it rolls a failed test again, if it does.
    """

    value: int
    rules: tuple[SpecialRule, ...] = ()
    source: ReasonCode = ReasonCode.LEADERSHIP
    again: Reason | None = None

    def test(self, kind: KindOfTest, modifier: int = 0, reasons: tuple[Reason, ...] = ()) -> RollLimit:
        """Builds a test. Every Leadership test comes from here, whether it is to be rolled or its chance shown."""
        test = RollLimit(self.value + modifier, (Reason(self.source, (self.value,)), *reasons))
        for rule in self.rules:
            test = rule.leadership_test(test, kind)
        return replace(test, again=self.again) if self.again and test.value is not None else test


def leadership_rules(profiles: Collection[Profile]) -> tuple[SpecialRule, ...]:
    """The special rules that change the Leadership tests of a unit of these models."""
    return tuple([rule for rule in unit_rules(profiles) if type(rule).leadership_test is not _NO_HOOK])


def leadership(battle: Battle, unit: Unit) -> Leadership:
    """A unit has the highest Ld among its living models, or its general's if he is near, steady and better."""
    profiles = [model.profile for model in unit.models]
    own, rules = max([profile.Ld for profile in profiles]), leadership_rules(profiles)
    rules += tuple([rule for rule in rules_in(unit) if rule.one_is_enough and rule not in rules])
    source, again = ReasonCode.LEADERSHIP, None
    for friend in battle.army(unit.side):
        if (friend.generals or steadying_models(friend)) and steadies_others(friend):
            for general in friend.generals:
                if general.profile.Ld > own and _within(battle, unit, friend, general, INSPIRING_RANGE):
                    own, source = general.profile.Ld, ReasonCode.INSPIRING_PRESENCE
            for model, rule in steadying_models(friend):
                if not again and _within(battle, unit, friend, model, rule.steadies_within):
                    again = rule.reason
    return Leadership(own, rules, source, again)


@cached
def steadying_models(unit: Unit) -> list[tuple[Model, SpecialRule]]:
    """The unit's living models near which friends roll failed tests again, each with the rule that says so."""
    if not any(rule.steadies_within for rule in rules_in(unit)):
        return []
    return [(model, rule) for model in unit.models for rule in rules_of(model.profile) if rule.steadies_within]


def steadies_others(unit: Unit) -> bool:
    """Whether a general or an army banner in this unit is any help to anyone."""
    return unit.deployed and not unit.away and not unit.fleeing


def _within(battle: Battle, unit: Unit, friend: Unit, model: Model, metres: float) -> bool:
    """Whether the unit is so near to this model of a friend, or to the transport or the building that it is in."""
    bodies = (model.body,) if friend.inside is None else battle.carrier_of(friend).footprint.bodies
    return any(within(gap(ours, theirs), metres) for theirs in bodies for ours in unit.footprint.bodies)


def leadership_test(battle: Battle, unit: Unit, kind: KindOfTest = KindOfTest.MORALE) -> RollLimit:
    """The test of this kind that the unit would take as things stand. It is not for a break test."""
    return leadership(battle, unit).test(kind)


def take_leadership_test(umpire: Umpire, id: int, kind: KindOfTest, test: RollLimit | None = None) -> bool:
    """Rolls and records a test, and returns whether it is passed. Give the `test` if it was settled earlier."""
    test = test or leadership_test(umpire.battle, umpire.unit(id), kind)
    dice = () if test.value is None else umpire.dice.roll(2, Purpose.LEADERSHIP)
    failed: tuple[int, ...] = ()
    if test.again and not passes_leadership(dice, test.value):
        failed, dice = dice, umpire.dice.roll(2, Purpose.LEADERSHIP)
    passed = passes_leadership(dice, test.value)
    umpire.record(Tested(id, kind, test, dice, passed, failed_dice=failed))
    return passed


def take_morale_tests(umpire: Umpire, ids: Iterable[int]) -> list[int]:
    """Tests these units at one moment, so a general who runs still lends his Ld. Returns those that fail."""
    broken = [id for id in ids if not take_leadership_test(umpire, id, KindOfTest.MORALE)]
    for id in broken:
        umpire.record(Fled(id))
    return broken


def calls_for_morale_test(lost: int, of: int) -> bool:
    """Whether these losses are a quarter or more, and leave anyone to take a morale test."""
    return 0 < lost < of and 4 * lost >= of


def has_heavy_losses(unit: Unit) -> bool:
    """Whether the unit's losses in this phase call for a morale test."""
    return calls_for_morale_test(unit.lost_this_phase, of=unit.lost_this_phase + len(unit.models))
