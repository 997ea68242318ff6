"""The log's lines about an attack: who opens fire, and the rolls to hit, to wound and to save."""

from typing import TypeAlias

from game.i18n import tr, tr_name, tr_plural, translatable
from game.model import events as ev
from game.model.battle import Battle
from game.model.blows import BEFORE_BLOWS
from game.model.rolls import ReasonCode, Roll
from game.model.units import BodyPart, Unit
from game.rules.shooting.targeting import third_rank_fires
from game.text.lists import join_with_commas
from game.text.log.lines import LogLine, action, detail, logged_roll_of
from game.text.quantities import reroll_targets_text, target_number_text, wounds_text
from game.text.roll_reasons import reasons_text

AttackEvent: TypeAlias = ev.OpenedFire | ev.HitRolled | ev.WoundRolled | ev.SaveRolled | ev.FeelNoPainRolled

_AIMS: dict[BodyPart | None, str] = {
    None: translatable("{unit} picks out {target}."),
    BodyPart.LEFT_LEG: translatable("{unit} aims at the left leg of {target}."),
    BodyPart.RIGHT_LEG: translatable("{unit} aims at the right leg of {target}."),
    BodyPart.LEFT_ARM: translatable("{unit} aims at the left arm of {target}."),
    BodyPart.RIGHT_ARM: translatable("{unit} aims at the right arm of {target}."),
    BodyPart.BODY: translatable("{unit} aims at the body of {target}."),
    BodyPart.HEAD: translatable("{unit} aims at the head of {target}."),
}


def describe_attack_event(event: AttackEvent, unit: Unit, battle: Battle) -> LogLine:
    match event:
        case ev.OpenedFire():
            text = _opening_fire(event, unit, target := battle.target(event.target))
            if target.models and third_rank_fires(battle, unit, target):
                return action(" ".join((text, tr("It is on higher ground, so three ranks may fire."))))
            return action(text)
        case ev.HitRolled() if _is_for(event.roll, ReasonCode.RAM):
            return detail(tr("{unit} takes a hit from the collision.", unit=tr_name(battle.target(event.target).name)))
        case ev.HitRolled():
            rolls = [logged_roll_of(event.roll, reasons_text(event.extras))]
            if event.second:
                rolls.append(logged_roll_of(event.second))
            return detail(_hits(event, unit, battle.target(event.target)), *rolls)
        case ev.WoundRolled():
            return detail(_wounds(event.roll, battle.target(event.target)), logged_roll_of(event.roll))
        case ev.SaveRolled():
            return detail(_saves(event.roll), logged_roll_of(event.roll))
        case ev.FeelNoPainRolled():
            return detail(_feel_no_pain(event.roll), logged_roll_of(event.roll))


def _is_for(roll: Roll, reason: ReasonCode) -> bool:
    return any(each.why is reason for each in roll.needs.reasons)


def _opening_fire(event: ev.OpenedFire, unit: Unit, target: Unit) -> str:
    if event.aim:
        alone = len(target.entry.models) == 1
        victim = (
            tr_name(target.name)
            if alone
            else f"{tr_name(target.model(event.aim.model).profile.name)} ({tr_name(target.name)})"
        )
        return tr(_AIMS[event.aim.part], unit=tr_name(unit.name), target=victim)
    if event.overwatch:
        return tr("{unit} fires overwatch at {target}.", unit=tr_name(unit.name), target=tr_name(target.name))
    if event.split:
        return tr(
            "{unit} splits its fire, and shoots at {target}.", unit=tr_name(unit.name), target=tr_name(target.name)
        )
    return tr("{unit} shoots at {target}.", unit=tr_name(unit.name), target=tr_name(target.name))


def _hits(event: ev.HitRolled, unit: Unit, target: Unit) -> str:
    """Such as "Rifle: 10 shots on 4+, 6 hits." The two counts are items of a list, since each has its own plural."""
    if event.initiative == BEFORE_BLOWS:
        return tr_plural(
            "{unit} crashes into {target}: {count} hit.",
            "{unit} crashes into {target}: {count} hits.",
            event.hits,
            unit=tr_name(unit.name),
            target=tr_name(target.name),
        )
    if event.roll.dice:
        needs = reroll_targets_text([event.roll.needs, event.second.needs if event.second else None])
        items = [_rolled_attacks(event, target, needs), tr_plural("{count} hit", "{count} hits", event.hits)]
    else:
        items = [_automatic_attacks(event, target)]
    tally = join_with_commas(items)
    if event.initiative is None:
        return f"{tr_name((event.weapon or unit).name)}: {tally}."
    # Translators: I is short for Initiative. {tally} is a list such as "5 blows at Spearmen on 4+, 2 hits".
    return tr("I {initiative}, {unit}: {tally}.", initiative=event.initiative, unit=tr_name(unit.name), tally=tally)


def _rolled_attacks(event: ev.HitRolled, target: Unit, needs: str) -> str:
    count = event.roll.tries
    if event.initiative is None and event.weapon:
        return tr_plural("{count} shot on {needs}", "{count} shots on {needs}", count, needs=needs)
    if event.initiative is None:
        return tr_plural("{count} blow on {needs}", "{count} blows on {needs}", count, needs=needs)
    if event.weapon:
        return tr_plural(
            "{count} blow with {weapon} at {target} on {needs}",
            "{count} blows with {weapon} at {target} on {needs}",
            count,
            weapon=tr_name(event.weapon.name),
            target=tr_name(target.name),
            needs=needs,
        )
    return tr_plural(
        "{count} blow at {target} on {needs}",
        "{count} blows at {target} on {needs}",
        count,
        target=tr_name(target.name),
        needs=needs,
    )


def _automatic_attacks(event: ev.HitRolled, target: Unit) -> str:
    count = event.roll.tries
    if event.initiative is None and event.weapon:
        return tr_plural("{count} shot, hitting automatically", "{count} shots, hitting automatically", count)
    if event.initiative is None:
        return tr_plural("{count} blow, hitting automatically", "{count} blows, hitting automatically", count)
    if event.weapon:
        return tr_plural(
            "{count} blow with {weapon} at {target}, hitting automatically",
            "{count} blows with {weapon} at {target}, hitting automatically",
            count,
            weapon=tr_name(event.weapon.name),
            target=tr_name(target.name),
        )
    return tr_plural(
        "{count} blow at {target}, hitting automatically",
        "{count} blows at {target}, hitting automatically",
        count,
        target=tr_name(target.name),
    )


def _wounds(roll: Roll, target: Unit) -> str:
    if roll.needs.value is None:
        return tr_plural("{count} hit cannot wound.", "{count} hits cannot wound.", roll.tries)
    needs, wounds = target_number_text(roll.needs), wounds_text(roll.passes)
    # No earlier line has named the units that a blast catches.
    if _is_for(roll, ReasonCode.BLAST):
        return tr("To wound {target} on {needs}: {wounds}.", target=tr_name(target.name), needs=needs, wounds=wounds)
    if roll.dice:
        return tr("To wound on {needs}: {wounds}.", needs=needs, wounds=wounds)
    return tr("To wound automatically: {wounds}.", wounds=wounds)


def _saves(roll: Roll) -> str:
    if roll.needs.value is None:
        return tr_plural("No save against {count} wound.", "No save against {count} wounds.", roll.tries)
    if not roll.dice:
        return tr("Saves automatically: {saved} of {wounds}.", saved=roll.passes, wounds=roll.tries)
    needs = target_number_text(roll.needs)
    return tr("Saves on {needs}: {saved} of {wounds}.", needs=needs, saved=roll.passes, wounds=roll.tries)


def _feel_no_pain(roll: Roll) -> str:
    return tr(
        "Feel No Pain on {needs}: {ignored} of {wounds} ignored.",
        needs=target_number_text(roll.needs),
        ignored=roll.passes,
        wounds=roll.tries,
    )
