"""The log's lines about reserves."""

from game.i18n import tr, tr_name
from game.model import events as ev
from game.model.units import Unit
from game.text.log.lines import LogLine, action


def describe_reserve_event(event: ev.ReserveEvent, unit: Unit) -> LogLine:
    if isinstance(event, ev.Reserved) and event.forced:
        return action(tr("{unit} must stay in reserve, as the mission demands.", unit=tr_name(unit.name)))
    if isinstance(event, ev.Reserved):
        return action(tr("{unit} stays in reserve.", unit=tr_name(unit.name)))
    if event.dropped:
        return action(tr("{unit} drops in from reserve.", unit=tr_name(unit.name)))
    return action(tr("{unit} arrives from reserve, at its home edge.", unit=tr_name(unit.name)))
