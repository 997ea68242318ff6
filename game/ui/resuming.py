"""From a save to a battle that goes on."""

from game.files.problems import quoted
from game.files.saves import Save
from game.players.roster import PLAYER_NAMES
from game.ui.art.keepsake import Keepsake
from game.ui.match import STAND_IN, Setup


def setup_of(save: Save, players: tuple[str, str] | None = None) -> Setup:
    """A save can name only built-in players: anyone may have written it, so a bot file that it names is not run."""
    record = save.record
    first, second = players or (name if name in PLAYER_NAMES else STAND_IN for name in save.header.players)
    return Setup(Keepsake(record.field, save.scenery), record.armies, (first, second), record.seed, record.field.rounds)


def stand_ins(save: Save) -> str:
    """Says which seats `setup_of` gives to a built-in player, if any."""
    seats = [
        f"Side {side + 1} was played by {quoted(name)}."
        for side, name in enumerate(save.header.players)
        if name not in PLAYER_NAMES
    ]
    why = f"A save never runs a bot, so {STAND_IN} takes its seat. To use it, name it with play SAVE --players."
    return " ".join((*seats, why)) if seats else ""
