"""What the player is told of an unexpected error, and the report that is written of it."""

from typing import NamedTuple

from game.files.problems import BadFile, printable
from game.files.reports import write_report
from game.files.saves import Save
from game.model.orders import Order
from game.ui.window import Window


class Evidence(NamedTuple):
    """`save` is the battle before whatever was under way."""

    doing: str
    save: Save | None = None
    order: Order | None = None


def report(window: Window, error: BaseException, evidence: Evidence) -> str:
    """Writes it, and returns a sentence that says where."""
    try:
        path = write_report(window.library.folder.with_name("reports"), error, *evidence, list(window.inputs))
    except BadFile as trouble:
        return f"No report was written. {trouble}"
    return printable(f"A report is in {path}")


def summary(error: BaseException) -> str:
    return printable(f"{type(error).__name__}: {error}".removesuffix(": ")[:200])
