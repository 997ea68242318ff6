"""Loads and runs a user's bot, named as path/to/bot.py:ClassName, and reports what it does wrong."""

import hashlib
import importlib.util
import inspect
import sys
import traceback
from functools import cache
from pathlib import Path

from game.files.errors import printable
from game.i18n import tr, translatable
from game.model.battle import Battle
from game.model.decisions import Act, Decision, Deployment, PlayFirst, UsePowers
from game.model.orders import Order
from game.players.bot import Bot, set_position
from game.players.player import Player
from game.rules.engine import Engine
from game.rules.order_legality import refusal
from game.text.refusals import explain

# Each pair is for an exception whose line in the bot's file is known, and for one whose line is not.
_WHILE_LOADING = (
    translatable("The bot {bot} raised {exception} at line {line} while loading: {message}"),
    translatable("The bot {bot} raised {exception} while loading: {message}"),
)
_WHILE_STARTING = (
    translatable("The bot {bot} raised {exception} at line {line} while starting: {message}"),
    translatable("The bot {bot} raised {exception} while starting: {message}"),
)
_WHILE_ANSWERING = (
    translatable(
        "The bot {bot} raised {exception} at line {line} while answering {decision} in round {round}: {message}"
    ),
    translatable("The bot {bot} raised {exception} while answering {decision} in round {round}: {message}"),
)


class BotFailed(Exception):
    """A bot could not be loaded, raised an exception or gave an illegal order. The text names it, and says which."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


def split_bot_name(name: str) -> tuple[Path, str] | None:
    """Returns the file and the class, if the name is a bot's. It splits at the last colon, since a drive has one."""
    file, _, kind = name.rpartition(":")
    return (Path(file), kind) if file.lower().endswith(".py") and kind.isidentifier() else None


def _raised(name: str, error: BaseException, sentences: tuple[str, str], **fields: object) -> BotFailed:
    """Reports an exception, with the last line of the bot's own file that was running if there is one."""
    file = (split_bot_name(name) or (Path(),))[0].expanduser().resolve()
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == str(file)]
    with_line, without_line = sentences
    fields |= {"bot": name, "exception": type(error).__name__, "message": error}
    return BotFailed(tr(with_line, line=lines[-1], **fields) if lines else tr(without_line, **fields))


@cache
def load_bot_class(name: str) -> type[Player]:
    """Runs the bot's file, once in each process. Raises BotFailed."""
    parts = split_bot_name(name)
    if not parts:
        raise BotFailed(tr("{bot} is no player. Name a bot as path/to/bot.py:ClassName.", bot=name))
    file, kind = parts[0].expanduser().resolve(), parts[1]
    if not file.is_file():
        raise BotFailed(tr("The bot {bot} cannot be loaded: there is no file {file}.", bot=name, file=parts[0]))
    spec = importlib.util.spec_from_file_location(f"bot_{hashlib.sha256(bytes(file)).hexdigest()[:12]}", file)
    if not spec or not spec.loader:
        raise BotFailed(tr("The bot {bot} cannot be loaded: its file's name must end in .py.", bot=name))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    # So that it can import the files beside it.
    sys.path.append(str(file.parent))
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise _raised(name, error, _WHILE_LOADING) from error
    found = getattr(module, kind, None)
    if not (inspect.isclass(found) and issubclass(found, Player)) or inspect.isabstract(found):
        raise BotFailed(
            tr(
                "The bot {bot} cannot be loaded: {file} must define a class {name} that extends game.bots.Bot "
                "and has a decide method.",
                bot=name,
                file=parts[0],
                name=kind,
            )
        )
    return found


class BotRunner(Player):
    """Stands between a bot and the real engine. The bot's seed is its side, so it tells nothing about the dice."""

    def __init__(self, name: str, side: int, engine: Engine | None = None) -> None:
        super().__init__(side)
        self._name, self._engine, kind = name, engine, load_bot_class(name)
        try:
            self._bot = kind(side) if inspect.signature(kind).parameters else kind()
        except (Exception, SystemExit) as error:
            raise _raised(name, error, _WHILE_STARTING) from error
        if not hasattr(self._bot, "random"):
            Player.__init__(self._bot, side)

    def decide(self, battle: Battle, decision: Decision) -> Order:
        if isinstance(self._bot, Bot):
            between_orders = isinstance(decision, Act | UsePowers | Deployment | PlayFirst)
            set_position(self._bot, battle if between_orders or not self._engine else self._engine)
        asked = {"decision": type(decision).__name__, "round": battle.round}
        try:
            order = self._bot.decide(battle, decision)
            refused = refusal(battle, decision, order, decision.side)
        except (Exception, SystemExit) as error:
            raise _raised(self._name, error, _WHILE_ANSWERING, **asked) from error
        if refused:
            raise BotFailed(
                tr(
                    "The bot {bot} gave an illegal order while answering {decision} in round {round}: {reason}",
                    bot=self._name,
                    reason=explain(refused),
                    **asked,
                )
            )
        return order
