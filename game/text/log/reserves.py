"""The log's lines about reserves."""

from game.i18n import tr
from game.model import events as ev
from game.model.units import Unit
from game.text.log.lines import LogLine, action


def describe_reserve_event(event: ev.ReserveEvent, unit: Unit) -> LogLine:
    if isinstance(event, ev.Reserved) and event.forced:
        return action(tr("{unit} must stay in reserve, as the mission demands.", unit=unit.name))
    if isinstance(event, ev.Reserved):
        return action(tr("{unit} stays in reserve.", unit=unit.name))
    if event.dropped:
        return action(tr("{unit} drops in from reserve.", unit=unit.name))
    return action(tr("{unit} arrives from reserve, at its home edge.", unit=unit.name))
