"""Why a trigger fired, in words, for one that has nothing of its own to say."""

from game.i18n import tr, tr_name, tr_plural
from game.model.battle import Battle
from game.model.scenario import CHARACTER, GENERAL, Trigger, When, same_name
from game.rules.missions.conditions import concerns, count_for, entrants
from game.text.descriptions.units import side_name
from game.text.lists import join_alternatives, join_names


def area_name(trigger: Trigger) -> str:
    return tr("“{name}”", name=tr_name(trigger.name)) if trigger.name else tr("the marked ground")


def area_title(trigger: Trigger) -> str:
    """What is written on its area."""
    return tr("Exit") if trigger.exit else tr_name(trigger.name[:1].upper() + trigger.name[1:])


def unit_names(battle: Battle, trigger: Trigger) -> list[str]:
    """What the players call each unit or piece of terrain that the trigger names."""
    names = {unit.entry.key.casefold(): unit.name for unit in reversed(battle.units) if concerns(trigger, unit)}
    return [tr_name(names.get(name.casefold(), name[:1].upper() + name[1:])) for name in trigger.units]


def cause_text(battle: Battle, index: int) -> str:
    """A sentence that says what set the trigger off."""
    trigger = battle.field.scenario.triggers[index]
    side = tr("An army") if trigger.side is None else side_name(battle, trigger.side)
    named = join_alternatives(unit_names(battle, trigger))
    if len(trigger.units) > 1 and trigger.when in (When.ENTERS, When.DELIVERS):
        there = [tr_name(battle.units[id].name) for id in entrants(battle, trigger)]
        named = there[0] if len(there) == 1 else ""
    match trigger.when:
        case When.START:
            return tr("The battle begins.")
        case When.ROUND:
            return tr("Round {round} begins.", round=battle.round)
        case When.ENTERS:
            return tr("{who} has reached {area}.", who=named or side, area=area_name(trigger))
        case When.DELIVERS:
            return tr("{who} has carried the objective to {area}.", who=named or side, area=area_name(trigger))
        case When.HOLDS:
            return tr("{side} has held {area} long enough.", side=side, area=area_name(trigger))
        case When.LOSES if len(trigger.units) > 1:
            return tr_plural(
                "{count} of {names} is lost.",
                "{count} of {names} are lost.",
                count_for(battle, trigger).have,
                names=join_names(unit_names(battle, trigger)),
            )
        case When.LOSES:
            return _loss_text(trigger, side, named)
        case When.EXITS if len(trigger.units) > 1:
            return tr_plural(
                "{count} of {names} has got away.",
                "{count} of {names} have got away.",
                count_for(battle, trigger).have,
                names=join_names(unit_names(battle, trigger)),
            )
        case When.EXITS if named:
            return tr("{unit} has got away.", unit=named)
        case When.EXITS:
            return tr("{side} has got {share}% of its points away.", side=side, share=trigger.count)
        case When.END:
            return tr("The last round is over.")


def _loss_text(trigger: Trigger, side: str, named: str) -> str:
    if not trigger.unit:
        return tr("{side} has lost {share}% of its points.", side=side, share=trigger.count)
    if same_name(trigger.unit, GENERAL):
        return tr("{side} has lost its general.", side=side)
    if same_name(trigger.unit, CHARACTER):
        return tr("{side} has lost a character.", side=side)
    return tr("{name} is lost.", name=named)
