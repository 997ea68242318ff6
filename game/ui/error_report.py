"""What the player is told of an unexpected error, and the report that is written of it."""

from typing import NamedTuple

from game.files.crash_reports import write_crash_report
from game.files.errors import BadFile, printable
from game.files.saves.save_file import Save
from game.model.orders import Order
from game.ui.window import Window


class ErrorContext(NamedTuple):
    """`save` is the battle before whatever was under way."""

    doing: str
    save: Save | None = None
    order: Order | None = None


def write_error_report(window: Window, error: BaseException, error_context: ErrorContext) -> str:
    """Writes it, and returns a sentence that says where."""
    try:
        path = write_crash_report(
            window.save_store.folder.with_name("reports"), error, *error_context, list(window.inputs)
        )
    except BadFile as error_text:
        return f"No report was written. {error_text}"
    return printable(f"A report is in {path}")


def error_summary(error: BaseException) -> str:
    return printable(f"{type(error).__name__}: {error}".removesuffix(": ")[:200])
