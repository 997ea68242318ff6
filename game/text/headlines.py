"""A few words that name an action, for a list of a battle's turning points."""

from game.i18n import tr, tr_name, translatable
from game.model import events as ev
from game.model.battle import Battle
from game.text.lists import join_names

_OF_ONE_UNIT = {
    ev.ShockDeclared: translatable("{unit} makes a tank shock"),
    ev.SmokeFired: translatable("{unit} lays smoke"),
    ev.Arrived: translatable("{unit} arrives"),
    ev.Disembarked: translatable("{unit} gets out"),
    ev.WithdrawalTried: translatable("{unit} tries to withdraw"),
    ev.BrokeRanks: translatable("{unit} breaks ranks"),
    ev.Moved: translatable("{unit} moves"),
    ev.Tested: translatable("{unit} takes a test"),
}
_TESTS = {
    ev.KindOfTest.MORALE: translatable("{unit} takes a morale test"),
    ev.KindOfTest.RALLY: translatable("{unit} tries to rally"),
}


def headline_text(battle: Battle, event: ev.Event) -> str:
    """Names the action whose chief event this is. `battle` is as it stood before."""
    if isinstance(event, ev.FightBegan):
        units = [battle.units[id] for id in event.units]
        first, second = (join_names(tr_name(unit.name) for unit in units if unit.side == side) for side in (0, 1))
        return tr("The fight of {first} against {second}", first=first, second=second)
    assert isinstance(event, ev.UnitEvent) and not isinstance(event, ev.PursuitRolled)
    unit = tr_name(battle.target(event.unit).name)
    match event:
        case ev.ChargeDeclared():
            return tr("{unit} charges {target}", unit=unit, target=tr_name(battle.target(event.target).name))
        case ev.OpenedFire():
            return tr("{unit} fires at {target}", unit=unit, target=tr_name(battle.target(event.target).name))
        case ev.PowerTried():
            return tr("{unit} tries {power}", unit=unit, power=tr_name(event.power.name))
        case ev.Moved(kind=ev.MoveKind.RUN):
            return tr("{unit} runs", unit=unit)
        case ev.Tested() if event.trial in _TESTS:
            return tr(_TESTS[event.trial], unit=unit)
    return tr(_OF_ONE_UNIT[type(event)], unit=unit)
