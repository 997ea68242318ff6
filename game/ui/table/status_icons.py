"""The icons that stand for a unit's state."""

from typing import NamedTuple

from game.i18n import tr, tr_context, tr_name
from game.model.battle import Battle
from game.model.powers import art_of
from game.model.units import TurnFlag, Unit
from game.rules.melee.ranks_and_flanks import counting_ranks, disrupted
from game.rules.melee.score_and_break_test import fighter_of, lost_on_defeat
from game.rules.morale.leadership import steadying_models
from game.rules.reserves.waiting import arrival_rounds
from game.text.descriptions.statuses import statuses
from game.text.value_labels import label, stat_label
from game.ui.art.power_colours import POWER_COLOURS
from game.ui.graphics.pixels import Colour
from game.ui.widgets.theme import ACCENT, BAD, GOOD, TEXT


class StatusIcon(NamedTuple):
    """One state of a unit. `name` names its icon and its term in the glossary, and `label` is what a player reads."""

    name: str
    label: str
    colour: Colour


def condition_icons(battle: Battle, unit: Unit) -> list[StatusIcon]:
    """The states that the unit is in now, such as fleeing or steadfast."""
    icons = [StatusIcon(status.value, label(status), BAD) for status in statuses(unit)]
    if TurnFlag.AFRAID in unit.turn_flags and unit.locked:
        icons.append(StatusIcon("afraid", tr_context("state", "Afraid"), BAD))
    icons += [StatusIcon(rule.name, rule.label, GOOD) for rule in lost_on_defeat(unit)]
    if unit.block and unit.locked:
        if fighter_of(battle, unit).is_steadfast(max(counting_ranks(battle.units[id]) for id in unit.foes)):
            icons.append(StatusIcon("steadfast", tr_context("state", "Steadfast"), GOOD))
        if disrupted(battle, unit):
            icons.append(StatusIcon("disrupted", tr_context("state", "Disrupted"), BAD))
    return icons


def reserve_icon(battle: Battle, unit: Unit) -> StatusIcon:
    """The sign of a unit in reserve, which is a warning in the last round in which it may arrive."""
    if battle.round in arrival_rounds(battle)[-1:] and not unit.revivals:
        return StatusIcon("in reserve", tr("Last chance to arrive"), BAD)
    return StatusIcon("in reserve", tr("In reserve"), ACCENT)


def status_icons(battle: Battle, unit: Unit) -> tuple[StatusIcon, ...]:
    """The unit's conditions and the powers that it is under, then any passengers, general or army banner."""
    icons = condition_icons(battle, unit)
    if unit.in_reserve:
        icons.append(reserve_icon(battle, unit))
    for effect in unit.powers:
        art = art_of(effect.power)
        icons.append(StatusIcon(f"power {art}", tr_name(effect.power.name), POWER_COLOURS[art]))
    if unit.aboard is not None or battle.passengers(unit) is not None:
        icons.append(StatusIcon("passengers", tr("Passengers"), TEXT))
    if unit.holds:
        icons.append(StatusIcon("garrison", tr("Garrison"), TEXT))
    if any(model.general for model in unit.models):
        icons.append(StatusIcon("general", tr("General"), ACCENT))
    icons += dict.fromkeys(StatusIcon(rule.name, rule.label, ACCENT) for _, rule in steadying_models(unit))
    return tuple(icons)


def strength_text(unit: Unit) -> str:
    """What is left of the unit: a vehicle's hull points, or the number of models."""
    return f"{unit.models[0].profile.W} {stat_label('HP')}" if unit.vehicle else str(len(unit.models))
