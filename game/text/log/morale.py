"""The log's lines about tests, fleeing, rallying and pursuit."""

from typing import TypeAlias

from game.i18n import tr, tr_name, translatable
from game.model import events as ev
from game.model.battle import Battle
from game.model.events import KindOfTest
from game.model.units import Unit
from game.text.lists import join_with_commas
from game.text.log.lines import LoggedRoll, LogLine, action, detail, dropped_text
from game.text.quantities import roll_under_text
from game.text.roll_reasons import reason_text, rule_label

MoraleEvent: TypeAlias = (
    ev.Tested | ev.Fled | ev.WithdrawalTried | ev.Frightened | ev.RuleLost | ev.Rallied | ev.PursuitRolled
)

_PASSED = {
    # Translators: in each line about a test, {name} is a unit or a model, and {dice} is such as "9 against 7".
    KindOfTest.MORALE: translatable("{name} passes its morale test: {dice}."),
    KindOfTest.BREAK: translatable("{name} passes its break test: {dice}."),
    KindOfTest.RALLY: translatable("{name} passes its test to rally: {dice}."),
    KindOfTest.TURN_AND_FIGHT: translatable("{name} passes its test to turn and fight: {dice}."),
    KindOfTest.FEAR: translatable("{name} passes its fear test: {dice}."),
    KindOfTest.POWER: translatable("{name} passes its test to use a power: {dice}."),
    KindOfTest.CLIMB: translatable("{name} passes its test to climb: {dice}."),
    KindOfTest.REFORM: translatable("{name} passes its test to reform: {dice}."),
    KindOfTest.WITHDRAW: translatable("{name} passes its test to withdraw: {dice}."),
    KindOfTest.HIT_AND_RUN: translatable("{name} passes its test to hit and run: {dice}."),
    KindOfTest.KEEP_FEET: translatable("{name} passes a Toughness test: {dice}."),
    KindOfTest.STAND_UP: translatable("{name} passes a Strength test to stand up: {dice}."),
    KindOfTest.PINNING: translatable("{name} passes its test against pinning: {dice}."),
}
_FAILED = {
    KindOfTest.MORALE: translatable("{name} fails its morale test: {dice}."),
    KindOfTest.BREAK: translatable("{name} fails its break test: {dice}."),
    KindOfTest.RALLY: translatable("{name} fails its test to rally: {dice}."),
    KindOfTest.TURN_AND_FIGHT: translatable("{name} fails its test to turn and fight: {dice}."),
    KindOfTest.FEAR: translatable("{name} fails its fear test: {dice}."),
    KindOfTest.POWER: translatable("{name} fails its test to use a power: {dice}."),
    KindOfTest.CLIMB: translatable("{name} fails its test to climb: {dice}."),
    KindOfTest.REFORM: translatable("{name} fails its test to reform: {dice}."),
    KindOfTest.WITHDRAW: translatable("{name} fails its test to withdraw, and strikes no blows this turn: {dice}."),
    KindOfTest.HIT_AND_RUN: translatable("{name} fails its test to hit and run: {dice}."),
    KindOfTest.KEEP_FEET: translatable("{name} fails a Toughness test: {dice}."),
    KindOfTest.PINNING: translatable("{name} fails its test against pinning: {dice}."),
    KindOfTest.STAND_UP: translatable("{name} fails a Strength test to stand up: {dice}."),
}
# The rolls that pass or fail whatever the limit is.
_CERTAIN_ROLLS: dict[tuple[int, ...], str] = {
    (1, 1): translatable("but a double 1 is Insane Courage"),
    (1,): translatable("but a 1 always passes"),
    (6,): translatable("but a 6 always fails"),
}


def describe_morale_event(event: MoraleEvent, unit: Unit, battle: Battle) -> LogLine:
    match event:
        case ev.Tested():
            return _test(
                event, tr_name(unit.name) if event.model is None else tr_name(unit.model(event.model).profile.name)
            )
        case ev.WithdrawalTried():
            return action(tr("{unit} tries to withdraw.", unit=tr_name(unit.name)))
        case ev.Fled(from_charge=True):
            return detail(tr("{unit} flees from the charge!", unit=tr_name(unit.name)))
        case ev.Fled():
            return detail(tr("{unit} flees!", unit=tr_name(unit.name)))
        case ev.Frightened():
            return detail(tr("{unit} is afraid, and has WS 1 for this round.", unit=tr_name(unit.name)))
        case ev.RuleLost():
            return detail(tr("{unit} loses {rule}.", unit=tr_name(unit.name), rule=rule_label(event.rule)))
        case ev.Rallied():
            return detail(tr("{unit} rallies.", unit=tr_name(unit.name)))
        case ev.PursuitRolled():
            rolls = (_pursuit_roll(roll, battle) for roll in (*event.pursuers, event.quarry))
            if event.caught:
                return detail(tr("Pursuit: {unit} is too slow.", unit=tr_name(unit.name)), *rolls)
            return detail(tr("Pursuit: {unit} gets away.", unit=tr_name(unit.name)), *rolls)


def _test(event: ev.Tested, name: str) -> LogLine:
    total, limit = sum(event.dice), event.limit.value
    if limit is None:
        why = join_with_commas([*map(reason_text, event.limit.reasons), tr("no roll needed")])
        return action(tr(_PASSED[event.trial], name=name, dice=why))
    if len(event.dice) == 2 and limit < 2:
        dice = tr("{total}, needing a double 1", total=total)
    else:
        dice = tr("{total} against {limit}", total=total, limit=limit)
    if event.failed_dice:
        # Translators: {second} is the second roll of a test, such as "6 against 7".
        dice = tr("{first}, and then {second}", first=sum(event.failed_dice), second=dice)
    text = tr((_PASSED if event.passed else _FAILED)[event.trial], name=name, dice=dice)

    reasons = tuple(map(reason_text, event.limit.reasons))
    # The event says whether the test was passed. The player needs telling when the numbers suggest otherwise.
    surprising = total > limit if event.passed else total <= limit
    exception = tr(_CERTAIN_ROLLS.get(event.dice, "")) if surprising else ""
    needs, rolls = roll_under_text(limit, len(event.dice)), []
    if event.failed_dice and event.limit.again:
        rolls.append(LoggedRoll(event.failed_dice, (False, False), join_with_commas(reasons), needs, reasons, needs))
        reasons = (tr("{rule}: rolled again", rule=reason_text(event.limit.again)),)
    why = join_with_commas([*reasons, exception])
    line = detail if event.trial in (KindOfTest.KEEP_FEET, KindOfTest.POWER, KindOfTest.WITHDRAW) else action
    return line(text, *rolls, LoggedRoll(event.dice, (event.passed,) * len(event.dice), why, needs, reasons, needs))


def _pursuit_roll(roll: ev.PursuitRoll, battle: Battle) -> LoggedRoll:
    # Translators: I is short for Initiative.
    why = tr(
        "{unit}: {die} + I {initiative} = {total}",
        unit=tr_name(battle.units[roll.unit].name),
        die=roll.die,
        initiative=roll.initiative,
        total=roll.total,
    )
    return LoggedRoll((roll.die,), why=join_with_commas([why, dropped_text(roll.dropped)]))
