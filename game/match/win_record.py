"""Which battles count in the player's record of wins."""

from game.files.results import BattleOutcome, BattleResult
from game.files.saves.save_file import without_folders
from game.model.battle import Battle
from game.players.registry import HUMAN


def result_for_the_person(battle: Battle, players: tuple[str, str]) -> BattleResult | None:
    """How the battle went for its player. None unless it is over, and was one person's against the computer."""
    if not battle.result or players.count(HUMAN) != 1:
        return None
    side = players.index(HUMAN)
    outcomes = {side: BattleOutcome.WON, 1 - side: BattleOutcome.LOST, None: BattleOutcome.DRAWN}
    return BattleResult(
        army=battle.armies[side].name,
        mission=battle.field.scenario.title,
        opponent=without_folders(players)[1 - side],
        outcome=outcomes[battle.result.winner],
    )
