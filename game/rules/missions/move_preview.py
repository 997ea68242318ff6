"""What a move would bring about in a scenario, for its preview."""

from game.model.battle import Battle
from game.model.events import Event, PickedUp
from game.model.units import Unit
from game.rules.dice import Dice
from game.rules.missions.carrying import within_reach
from game.rules.missions.triggers import fire_triggers
from game.rules.umpire import Umpire


def events_after_move(battle: Battle, moved: Unit) -> list[Event]:
    """The pick-ups, triggers and exits that would follow, if the unit ended a move like this and lost nobody."""
    umpire = Umpire(battle.with_unit(moved), Dice(0))
    for objective in within_reach(umpire.battle, moved):
        umpire.record(PickedUp(moved.id, objective))
    fire_triggers(umpire, before_move=battle)
    return umpire.events
