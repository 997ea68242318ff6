"""How far the dice favoured one side in a battle. Allowing for it halves the battles that tuning needs."""

import math
from collections import Counter

from game.model import events as ev
from game.odds.sampling.luck import tries_in
from game.players.computer.evaluation.unit_stats import model_value

KINDS = ("hits", "wounds", "armour", "nerve", "breaks", "charges", "pursuits")


def surprise(battle, event):
    """How many more of the event's rolls succeeded than fair dice would give on average."""
    return sum(each.passed - each.count * each.chance for each in tries_in(battle, event) if 0 < each.chance < 1)


def _one_wound(unit):
    return math.sqrt(min(model_value(profile) / profile.W for profile in unit.entry.models))


def _worth(unit):
    return math.sqrt(sum(model_value(model.profile) for model in unit.models))


def _stakes(battle, event):
    """The kind of roll, the unit that it matters to, and what each success is worth to that unit."""
    match event:
        case ev.HitRolled() | ev.WoundRolled() | ev.ArmourRolled():
            kind = {ev.HitRolled: "hits", ev.WoundRolled: "wounds", ev.ArmourRolled: "armour"}[type(event)]
            return kind, (target := battle.target(event.target)), -_one_wound(target)
        case ev.SaveRolled() | ev.FeelNoPainRolled():
            return "wounds", (unit := battle.target(event.unit)), 1.4 * _one_wound(unit)
        case ev.Tested() if len(event.dice) == 2:
            kind = "breaks" if event.trial is ev.KindOfTest.BREAK else "nerve"
            return kind, (unit := battle.units[event.unit]), _worth(unit)
        case ev.ChargeRolled():
            return "charges", (unit := battle.units[event.unit]), _worth(unit)
        case ev.PursuitRolled():
            return "pursuits", (unit := battle.units[event.quarry.unit]), -_worth(unit)
    return None


def luck(record):
    """The first side's luck in each kind of roll, early rolls counting most. Each averages 0, so it hides no skill."""
    totals = Counter()
    for battle, event in zip(record.battles(), record.events, strict=False):
        if stakes := _stakes(battle, event):
            kind, unit, worth = stakes
            sign, earliness = {0: 1, 1: -1}.get(unit.side, 0), 1 - battle.turn / (2 * battle.field.rounds)
            totals[kind] += sign * earliness * worth * surprise(battle, event)
    return [totals[kind] for kind in KINDS]
