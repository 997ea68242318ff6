"""Going on with a saved battle: who plays it, and what the player is told has changed."""

from game.files.errors import quoted
from game.files.saves.save_file import Save
from game.i18n import tr
from game.match.seats import FALLBACK_PLAYER
from game.model.record import RULES, Record
from game.players.registry import PLAYER_NAMES
from game.rules.engine import Engine
from game.rules.replay_verification import nearly_equal


def players_of(save: Save) -> tuple[str, str]:
    """The save's players, with a built-in one for each bot. Anyone may have written a save, so its bots never run."""
    first, second = (name if name in PLAYER_NAMES else FALLBACK_PLAYER for name in save.header.players)
    return first, second


def replaced_players_notice(save: Save) -> str:
    """Says which seats `players_of` gives to a built-in player, if any."""
    replaced = [
        tr("Side {side} was played by {bot}.", side=side + 1, bot=quoted(name))
        for side, name in enumerate(save.header.players)
        if name not in PLAYER_NAMES
    ]
    if not replaced:
        return ""
    why = tr(
        "A save never runs a bot, so {player} takes its seat. To use it, name it with play SAVE --players.",
        player=FALLBACK_PLAYER,
    )
    return " ".join((*replaced, why))


def rule_changes_notice(record: Record, resumed: Engine) -> str:
    """Says what newer rules have done to a battle that goes on from this record, if anything."""
    if record.rules == RULES:
        return ""
    sentences = [
        tr("The rules have changed since this battle began. It goes on under the new ones, and its score stands.")
    ]
    if len(resumed.record().orders) < len(record.orders):
        sentences.append(tr("It goes on from a little earlier, since its last orders no longer fit."))
    elif not nearly_equal(resumed.battle, record.battle()):
        sentences.append(tr("The action that was under way has been played again, and may have gone differently."))
    return " ".join(sentences)
