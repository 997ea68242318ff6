"""Work that can be done before any odds are asked for."""

from game.model.battle import Battle
from game.odds.markov.wound_states import with_delayed_strikes, wound_states_of


def prepare(battle: Battle) -> None:
    """Makes each model's table of injuries, which otherwise delays the first odds that need it. They are kept."""
    for unit in battle.units:
        if not unit.vehicle:
            for model in unit.models:
                with_delayed_strikes(wound_states_of(battle.field, model))
