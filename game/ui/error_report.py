"""What the player is told of an unexpected error, and the report that is written of it."""

from typing import NamedTuple

from game.files.crash_reports import write_crash_report
from game.files.errors import BadFile, printable
from game.files.saves.save_file import Save
from game.i18n import tr
from game.model.orders import Order
from game.ui.window import Window


class ErrorContext(NamedTuple):
    """What the game was doing when it met an error. `save` is the battle as it stood before that."""

    doing: str
    save: Save | None = None
    order: Order | None = None


def write_error_report(window: Window, error: BaseException, error_context: ErrorContext) -> str:
    """Writes a report of the error, and returns a sentence that says where it is."""
    try:
        path = write_crash_report(
            window.save_store.folder.with_name("reports"), error, *error_context, list(window.inputs)
        )
    except BadFile as problem:
        return tr("No report was written. {problem}", problem=problem)
    return printable(tr("A report is in {path}", path=path))


def error_summary(error: BaseException) -> str:
    return printable(f"{type(error).__name__}: {error}".removesuffix(": ")[:200])
