"""How far the dice favoured one side in a battle. Allowing for it halves the battles that tuning needs."""

import math
from collections import Counter

from game.model import events as ev
from game.odds.chances import any_catch_chance, charge_chance, leadership_chance, pass_chance
from game.players.computer.evaluation.unit_stats import model_value
from game.rules.melee.charge_path import roll_needed

KINDS = ("hits", "wounds", "armour", "nerve", "breaks", "charges", "pursuits")


def surprise(roll):
    return roll.passes - roll.tries * pass_chance(roll.needs) if roll.dice else 0.0


def _one_wound(unit):
    return math.sqrt(min(model_value(profile) / profile.W for profile in unit.entry.models))


def _worth(unit):
    return math.sqrt(sum(model_value(model.profile) for model in unit.models))


def _stroke(battle, event):
    """The kind of roll, the unit that it befell, and how much better than average it went for that unit."""
    match event:
        case ev.HitRolled() | ev.WoundRolled() | ev.ArmourRolled():
            kind = {ev.HitRolled: "hits", ev.WoundRolled: "wounds", ev.ArmourRolled: "armour"}[type(event)]
            return kind, (target := battle.target(event.target)), -surprise(event.roll) * _one_wound(target)
        case ev.SaveRolled() | ev.FeelNoPainRolled():
            return "wounds", (unit := battle.target(event.unit)), 1.4 * surprise(event.roll) * _one_wound(unit)
        case ev.Tested() if len(event.dice) == 2:
            kind, unit = "breaks" if event.trial is ev.KindOfTest.BREAK else "nerve", battle.units[event.unit]
            return kind, unit, (event.passed - leadership_chance(event.limit)) * _worth(unit)
        case ev.ChargeRolled() if event.cost is not None:
            unit = battle.units[event.unit]
            return "charges", unit, (event.reaches - charge_chance(roll_needed(event.cost))) * _worth(unit)
        case ev.PursuitRolled():
            chance = any_catch_chance(tuple(dash.initiative for dash in event.pursuers), event.quarry.initiative)
            return "pursuits", (unit := battle.units[event.quarry.unit]), (chance - event.caught) * _worth(unit)
    return None


def luck(record):
    """The first side's, by kind, with early rolls counting most. Each averages 0, so it hides no skill."""
    totals = Counter()
    for battle, event in zip(record.battles(), record.events, strict=False):
        if stroke := _stroke(battle, event):
            kind, unit, amount = stroke
            totals[kind] += {0: 1, 1: -1}.get(unit.side, 0) * amount * (1 - battle.turn / (2 * battle.field.rounds))
    return [totals[kind] for kind in KINDS]
