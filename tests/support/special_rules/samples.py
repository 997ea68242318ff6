"""Rules that the game does not have, and a way to register them for a test."""

import gettext
from contextlib import contextmanager

from game.i18n import use_catalog
from game.model.events import KindOfTest
from game.model.rolls import RollLimit, TargetNumber, WoundPool
from game.rules.special.registry import RULES
from game.rules.special.special_rule import Bearer, SpecialRule
from tests.support.special_rules.warded import Warded


class Jagged(SpecialRule):
    name, title, sentence = "jagged", "Jagged", "Failed rolls to wound, or against armour, are rolled again."
    bearers = (Bearer.WEAPON,)

    def to_wound(self, attempt):
        return attempt._replace(again=TargetNumber(attempt.needs.value, (self.reason,)))

    against_armour = to_wound


class Keen(SpecialRule):
    name, title, sentence = "keen", "Keen {number}", "A wound that is rolled with {number}+ has AP 1, and comes first."
    bearers, numbers = (Bearer.WEAPON,), range(5, 7)

    def wound_pools(self, pools):
        return WoundPool(self.number, 1, (self.reason,)), *pools


class Grit(SpecialRule):
    name, title, sentence = "grit", "Grit {number}", "It adds {number} to its Ld in a break test."
    bearers, numbers = (Bearer.MODEL,), range(2, 5)

    def leadership_test(self, test, kind):
        if kind is not KindOfTest.BREAK or test.value is None:
            return test
        return RollLimit(test.value + self.number, (*test.reasons, self.reason))


SAMPLES = [Warded, Jagged, Keen, Grit]


@contextmanager
def samples_registered():
    """Choosing a language afresh drops the rulebook's pages, which were made for the rules that there were."""
    RULES.extend(SAMPLES)
    use_catalog(gettext.NullTranslations())
    try:
        yield
    finally:
        del RULES[-len(SAMPLES) :]
        use_catalog(gettext.NullTranslations())
