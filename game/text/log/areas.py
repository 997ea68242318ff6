"""The log's lines about blasts, flame and smoke."""

import math

from game.i18n import tr, tr_name, tr_plural
from game.model import events as ev
from game.model.battle import Battle
from game.model.units import Unit
from game.rules.dice import PIP
from game.rules.special.weapon_area import area_of
from game.text.descriptions.units import side_name
from game.text.log.lines import LoggedRoll, LogLine, action, detail, logged_roll_of
from game.text.quantities import metres_text, reroll_targets_text


def describe_area_event(event: ev.AreaEvent, unit: Unit, battle: Battle) -> LogLine:
    match event:
        case ev.BlastLanded():
            return _blast(event)
        case ev.FlameFired() if any(battle.target(id).holds for id, _ in event.touched):
            return detail(
                tr("{weapon}: the flame reaches a garrison, with no roll to hit.", weapon=tr_name(event.weapon.name))
            )
        case ev.GarrisonHitsRolled():
            text = tr_plural(
                "It touches the building that {target} holds, and makes {count} hit.",
                "It touches the building that {target} holds, and makes {count} hits.",
                event.die,
                target=tr_name(battle.target(event.target).name),
            )
            return detail(text, LoggedRoll((event.die,), why=tr("d6 hits on a garrison")))
        case ev.FlameFired():
            touched = sum(len(models) for _, models in event.touched)
            return detail(
                tr_plural(
                    "{weapon}: the flame touches {count} model, with no roll to hit.",
                    "{weapon}: the flame touches {count} models, with no roll to hit.",
                    touched,
                    weapon=tr_name(event.weapon.name),
                )
            )
        case ev.AreaHit():
            return detail(_hits(event, unit, battle.target(event.target)))
        case ev.SmokeFired():
            return action(tr("{unit} fires smoke.", unit=tr_name(unit.name)))
        case ev.SmokeAppeared():
            text = tr(
                "Smoke blocks sight for {distance} all round, until the next turn of {side}.",
                distance=metres_text(event.circle.radius),
                side=side_name(battle, unit.side),
            )
            return detail(text)


def _blast(event: ev.BlastLanded) -> LogLine:
    rolls = [logged_roll_of(roll) for roll in (event.roll, event.second) if roll]
    weapon = tr_name(event.weapon.name)
    needs = reroll_targets_text([event.roll.needs, event.second.needs if event.second else None])
    if event.die is None and not event.roll.dice:
        text = tr("{weapon}: the blast lands on its mark, with no roll to hit.", weapon=weapon)
    elif event.die is None:
        text = tr("{weapon}: a hit on {needs}. The blast lands on its mark.", weapon=weapon, needs=needs)
    else:
        metres = math.dist(event.aimed, event.circle.at)
        why = tr("scatter: d3 × {pip}, or d6 × {pip} with no sight", pip=metres_text(PIP))
        rolls.append(LoggedRoll((event.die,), why=why))
        text = tr(
            "{weapon}: a miss on {needs}. The blast lands {distance} away, toward {hour} o'clock.",
            weapon=weapon,
            needs=needs,
            distance=metres_text(metres),
            hour=event.hour,
        )
    if event.touched or ((area := area_of(event.weapon)) and area.smoke):
        return detail(text, *rolls)
    # Translators: {sentences} say where a blast has landed.
    return detail(tr("{sentences} It touches nobody.", sentences=text), *rolls)


def _hits(event: ev.AreaHit, unit: Unit, target: Unit) -> str:
    if target.side == unit.side:
        return tr_plural(
            "{target} takes {count} hit from its own side's {weapon}.",
            "{target} takes {count} hits from its own side's {weapon}.",
            event.hits,
            target=tr_name(target.name),
            weapon=tr_name(event.weapon.name),
        )
    return tr_plural(
        "{target} takes {count} hit from the {weapon}.",
        "{target} takes {count} hits from the {weapon}.",
        event.hits,
        target=tr_name(target.name),
        weapon=tr_name(event.weapon.name),
    )
