"""The computer plays the built-in lists. It must keep every invariant, and find a use for all that they offer."""

from itertools import product

from game.files.armies.reader import built_in_armies
from game.model import events as ev
from game.model.events import KindOfTest, MoveKind
from game.model.units import TurnFlag
from game.rules.special.registry import rules_for, rules_in, rules_of
from game.rules.special.special_rule import Bearer
from tests.conftest import FULL
from tests.players.test_mixed_battles import MAPS, army, field, play
from tests.support.generators import ARMIES

PAIRINGS = list(product(ARMIES, repeat=2))


def moves(*kinds):
    return lambda event, unit: isinstance(event, ev.Moved) and event.kind in kinds


def happens(kind):
    return lambda event, unit: isinstance(event, kind)


def fights(event, unit):
    return isinstance(event, ev.HitRolled) and event.initiative is not None


def charges_home(event, unit):
    return fights(event, unit) and TurnFlag.CHARGED in unit.turn_flags


def takes_a_break_test(event, unit):
    return isinstance(event, ev.Tested) and event.trial is KindOfTest.BREAK


# What a unit that has the rule must do, or suffer, for the rule to count as used.
MODEL_RULES = {
    "fearless": takes_a_break_test,
    "stubborn": takes_a_break_test,
    "fear": fights,
    "frenzy": fights,
    "hatred": fights,
    "swift": happens(ev.ChargeRolled),
    "impact": charges_home,
    "hit and run": moves(MoveKind.HIT_AND_RUN),
    "jump": moves(MoveKind.MOVE),
    "pathfinder": moves(MoveKind.MOVE),
    "relentless": lambda event, unit: isinstance(event, ev.OpenedFire) and TurnFlag.MOVED in unit.turn_flags,
    "stealth": happens(ev.SaveRolled),
    "scout": moves(MoveKind.SCOUT),
    "drop": lambda event, unit: isinstance(event, ev.Arrived) and event.dropped,
    "regenerate": happens(ev.RegenerationRolled),
    "medic": happens(ev.FeelNoPainRolled),
    "banner": fights,
    "army banner": lambda event, unit: isinstance(event, ev.Tested) and bool(event.failed_dice),
    "musician": moves(MoveKind.AFTER_REFORM),
}
CHOICES = {
    "split fire": lambda event, unit: isinstance(event, ev.OpenedFire) and event.split,
    "flee a charge": lambda event, unit: isinstance(event, ev.Fled) and event.from_charge,
    "withdraw": happens(ev.WithdrawalTried),
    "walk on": lambda event, unit: isinstance(event, ev.Arrived) and not event.dropped,
    "throw a grenade": lambda event, unit: isinstance(event, ev.BlastLanded) and event.weapon.thrown,
}


def uses(event, unit):
    """The names of the rules, choices and powers that the unit uses in this event."""
    found = {rule.name for rule in rules_in(unit) if rule.name in MODEL_RULES and MODEL_RULES[rule.name](event, unit)}
    found |= {name for name, made in CHOICES.items() if made(event, unit)}
    if isinstance(event, ev.PowerTried):
        found.add(event.power.key)
    if isinstance(event, ev.HitRolled | ev.BlastLanded | ev.FlameFired) and event.weapon:
        found |= {rule.name for rule in rules_of(event.weapon)}
    return found


def everything():
    profiles = {profile for name in built_in_armies() for entry in army(name).units for profile in entry.models}
    powers = {power.key for profile in profiles for power in profile.powers}
    return {*MODEL_RULES, *CHOICES, *powers, *(rule.name for rule in rules_for(Bearer.WEAPON))}


def used_in_battle(seed):
    """Every pairing meets on every map. One battle in five is large, and one in five a skirmish."""
    size = ("", "-large", "", "-skirmish", "")[seed // len(MAPS) % 5]
    table = field("steading" if size == "-skirmish" else MAPS[seed % len(MAPS)])
    armies = tuple(army(name + size) for name in PAIRINGS[7 * seed % len(PAIRINGS)])
    record, used = play(table, armies, ("hard", "normal")[:: 1 if seed % 2 else -1], seed).record(), set()
    for event, battle in zip(record.events, record.battles(), strict=False):
        if hasattr(event, "unit"):
            used |= uses(event, battle.target(event.unit))
    return used


def test_the_computer_uses_every_rule_power_and_choice():
    """The small sample is too short for rare things, so it asks only for a third of them."""
    unused = everything()
    for seed in range(500) if FULL else (1, 2):
        if not (unused := unused - used_in_battle(seed)):
            break
    assert not unused if FULL else len(unused) < 2 / 3 * len(everything())
