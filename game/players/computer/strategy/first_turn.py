"""Whether to play first, for a head start and the first strike, or second, for the last turn before each scoring."""

from game.i18n import tr
from game.model.battle import Battle
from game.model.orders import Accept, Decline
from game.players.computer.planning.battle_plan import BattlePlan
from game.players.computer.planning.rough_battle import as_begun
from game.players.computer.planning.search import plan_battle
from game.players.computer.styles import PlayStyle
from game.players.options import Option, ranked
from game.rules.missions.mission import mission_of


def first_or_second(battle: Battle, side: int, style: PlayStyle, plan: BattlePlan | None) -> list[Option]:
    """Plans the battle both ways, and takes the way that promises more."""
    first, second = (plan_battle(as_begun(battle, each), side, style, plan).value for each in (side, 1 - side))
    if mission_of(battle.field).head_start:
        why_first = tr("Play first, for the head start in points and the first strike.")
    else:
        why_first = tr("Play first, to strike before the enemy can.")
    if battle.field.objectives:
        why_second = tr("Play second, to have the last turn before the objectives are scored.")
    else:
        why_second = tr("Play second, and let the enemy come into range.")
    return ranked([Option(first - second, Accept(), why_first), Option(0.0, Decline(), why_second)])
