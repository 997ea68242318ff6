"""From a save to a battle that goes on."""

from game.files.errors import quoted
from game.files.saves.save_file import Save
from game.model.record import RULES, Record
from game.players.registry import PLAYER_NAMES
from game.rules.engine import Engine
from game.rules.replay_verification import nearly_equal
from game.ui.art.saved_map import SavedMap
from game.ui.window_match import FALLBACK_PLAYER, BattleSetup

_NEW_RULES = "The rules have changed since this battle began. It goes on under the new ones, and its score stands."
_REPLAYED = "The action that was under way has been played again, and may have gone differently."
_REWOUND = "It goes on from a little earlier, since its last orders no longer fit."


def setup_of(save: Save, players: tuple[str, str] | None = None) -> BattleSetup:
    """A save can name only built-in players: anyone may have written it, so a bot file that it names is not run."""
    record = save.record
    first, second = players or (name if name in PLAYER_NAMES else FALLBACK_PLAYER for name in save.header.players)
    return BattleSetup(
        SavedMap(record.field, save.scenery), record.armies, (first, second), record.seed, record.field.rounds
    )


def replaced_players_notice(save: Save) -> str:
    """Says which seats `setup_of` gives to a built-in player, if any."""
    seats = [
        f"Side {side + 1} was played by {quoted(name)}."
        for side, name in enumerate(save.header.players)
        if name not in PLAYER_NAMES
    ]
    why = f"A save never runs a bot, so {FALLBACK_PLAYER} takes its seat. To use it, name it with play SAVE --players."
    return " ".join((*seats, why)) if seats else ""


def rule_changes_notice(record: Record, resumed: Engine) -> str:
    """Says what newer rules have done to a battle that goes on from this record, if anything."""
    if record.rules == RULES:
        return ""
    if len(resumed.record().orders) < len(record.orders):
        return f"{_NEW_RULES} {_REWOUND}"
    return _NEW_RULES if nearly_equal(resumed.battle, record.battle()) else f"{_NEW_RULES} {_REPLAYED}"
