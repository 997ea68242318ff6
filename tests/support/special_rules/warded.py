"""Warded: failed saves are rolled again."""

from game.i18n import translatable
from game.model.rolls import Attempt, TargetNumber
from game.rules.special.special_rule import Bearer, SpecialRule


class Warded(SpecialRule):
    name = "warded"
    title = translatable("Warded")
    sentence = translatable("Its failed saves are rolled again.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)

    def to_save(self, attempt: Attempt) -> Attempt:
        return attempt._replace(again=TargetNumber(attempt.needs.value, (self.reason,)))
