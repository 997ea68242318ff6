"""The log's lines about orders, spells and war cries."""

from game.i18n import tr, tr_name
from game.model import events as ev
from game.model.battle import Battle
from game.model.units import Unit
from game.text.descriptions.powers import lasting_effects
from game.text.lists import join_with_commas
from game.text.log.lines import LoggedRoll, LogLine, action, detail


def describe_power_event(event: ev.PowerEvent, unit: Unit, battle: Battle) -> LogLine:
    match event:
        case ev.PowerTried():
            caster, power, target = (
                tr_name(unit.model(event.model).profile.name),
                tr_name(event.power.name),
                battle.units[event.target],
            )
            return action(
                tr("{model} tries {power} on {target}.", model=caster, power=power, target=tr_name(target.name))
            )
        case ev.CastRolled():
            return _cast_roll(event)
        case ev.PowerWorked():
            return detail(tr("{power} works.", power=tr_name(event.power.name)))
        case ev.PowerBackfired():
            caster = tr_name(unit.model(event.model).profile.name)
            return detail(
                tr("A double 1: {power} backfires on {model}.", power=tr_name(event.power.name), model=caster)
            )
        case ev.PowerBegan():
            name, effects = tr_name(event.effect.power.name), join_with_commas(lasting_effects(event.effect.power))
            if not effects:
                return detail(tr("{unit} is under {power}.", unit=tr_name(unit.name), power=name))
            return detail(
                tr("{unit} is under {power}: {effects}.", unit=tr_name(unit.name), power=name, effects=effects)
            )
        case ev.PowerEnded():
            return action(
                tr("{power} ends for {unit}.", power=tr_name(event.effect.power.name), unit=tr_name(unit.name))
            )
        case ev.Healed():
            model = unit.model(event.model)
            if model.injuries.down:
                return detail(tr("{model} is helped up.", model=tr_name(model.profile.name)))
            return detail(tr("{model} regains 1 W.", model=tr_name(model.profile.name)))


def _cast_roll(event: ev.CastRolled) -> LogLine:
    total, needs = sum(event.dice), f"{event.needs}+"
    target = tr("{needs} on two dice", needs=needs)
    roll = LoggedRoll(event.dice, (event.passed,) * len(event.dice), target, target, needs=needs)
    if event.passed:
        return detail(tr("It is cast: {total} against {needs}.", total=total, needs=needs), roll)
    return detail(tr("The casting fails: {total} against {needs}.", total=total, needs=needs), roll)
