"""Everything that a bot needs, in one module. docs/bots.md is the guide."""

from collections.abc import Sequence
from pathlib import Path

from game.files.armies.reader import load_army
from game.files.maps.loader import load_map
from game.files.matchup import DEFAULT_MAP, armies_for, field_for
from game.model import decisions, orders
from game.model.battle import Battle, Phase
from game.model.decisions import Decision
from game.model.orders import Order
from game.model.refusals import Refusal
from game.model.units import Face, Unit
from game.odds.areas import order_odds
from game.odds.charges import charge_odds
from game.odds.fights import fight_odds, meeting_odds
from game.odds.fleeing import flee_odds
from game.odds.paths import plan_odds
from game.odds.powers import power_odds
from game.odds.shocks import shock_odds
from game.odds.volleys import shot_odds
from game.players import registry
from game.players.bot import Bot
from game.players.hints import hint, sensible_orders
from game.players.options import Option
from game.players.player import Player
from game.players.sandbox import Game
from game.rules.engine import Engine, Refused
from game.rules.garrisons import holdable
from game.rules.high_ground import unit_level
from game.rules.measure import measure
from game.rules.missions.carrying import objective_positions
from game.rules.missions.goals import Goal, goals
from game.rules.missions.mission import claims
from game.rules.movement.planners import planner_for
from game.rules.order_legality import refusal
from game.rules.powers.casters import legal_casts
from game.text.refusals import explain

__all__ = [
    "Battle",
    "Bot",
    "Decision",
    "Face",
    "Game",
    "Goal",
    "Option",
    "Order",
    "Phase",
    "Player",
    "Refusal",
    "Refused",
    "Unit",
    "charge_odds",
    "claims",
    "decisions",
    "explain",
    "fight_odds",
    "flee_odds",
    "goals",
    "hint",
    "holdable",
    "legal_casts",
    "load_army",
    "load_map",
    "measure",
    "meeting_odds",
    "new_game",
    "objective_positions",
    "order_odds",
    "orders",
    "plan_odds",
    "planner_for",
    "player",
    "power_odds",
    "refusal",
    "sensible_orders",
    "shock_odds",
    "shot_odds",
    "unit_level",
]


def new_game(
    map: str | Path = DEFAULT_MAP,
    armies: Sequence[str | Path] | None = None,
    seed: int = 1,
    mission: str | Path | None = None,
) -> Game:
    """Starts a battle, with the map, armies and mission given by built-in name or by path.

    The map `random` is made from the seed. Raises BadFile for a bad file, and Refused if an army does not fit
    its zone.
    """
    table = load_map(map, mission, seed)
    both = armies_for(table, armies)
    return Game(Engine.start(field_for(table.field, both), both, seed))


def player(name: str, seed: int = 0, reserves: bool = False) -> Player:
    """A built-in player, to play against or to leave decisions to. Make one for each side of each game.

    It chooses to start units in reserve only if `reserves` is true, since whoever moves them must bring them on.
    """
    if name not in registry.COMPUTERS:
        raise ValueError(f"{name!r} is not one of {', '.join(registry.COMPUTERS)}")
    made = registry.COMPUTERS[name](seed)
    made.keeps_reserves = reserves
    return made
