"""Rules for units that are quick to close, and quick to get away."""

from game.i18n import translatable
from game.rules.special.special_rule import Bearer, SpecialRule


class Swift(SpecialRule):
    name = "swift"
    title = translatable("Swift")
    sentence = translatable("It rolls an extra die to charge, fall back or pursue, and drops the lowest.")
    bearers = (Bearer.MODEL, Bearer.VEHICLE)
    section = "leaving-a-fight.md#swift"
    extra_dice = 1


class HitAndRun(SpecialRule):
    name = "hit and run"
    title = translatable("Hit and run")
    sentence = translatable("After a round of a fight, it may take an Initiative test to leave.")
    bearers = (Bearer.MODEL,)
    section = "leaving-a-fight.md#hit-and-run"
    hits_and_runs = True
