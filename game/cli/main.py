"""The `steadfast` command."""

import argparse
import codecs
import errno
import gc
import importlib
import io
import os
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from types import ModuleType

from game.cli.language import add_language_option, choose_language
from game.files.errors import BadFile
from game.i18n import tr, translatable

# Each command's module is imported only when it is wanted, so that those with no window start quickly.
_COMMANDS = {
    "play": ("play", translatable("Start a battle, or go on with a saved one.")),
    "simulate": ("simulate", translatable("Play battles between computer players, with no window.")),
    "replay": ("replay", translatable("Watch a saved battle, print it, or verify it.")),
    "serve": ("serve", translatable("Run a server, on which people at different computers can play.")),
    "invite": ("invite", translatable("Start a battle on a server, and print its invitations.")),
    "join": ("join", translatable("Take a seat at a battle on a server, or watch it.")),
    "list": ("listing", translatable("Show the built-in maps, scenarios, campaigns, missions, armies and players.")),
    "check": (
        "check",
        translatable("Say what a map, campaign, army, mission or save holds, and what is wrong with it."),
    ),
    "measure": ("measure", translatable("Measure between two points of a map.")),
    "odds": ("odds", translatable("Work out the odds of a volley, a fight or a charge.")),
    "new-map": ("new_map", translatable("Write a Tiled project with a starter map.")),
    "render": ("render", translatable("Draw a map or a saved battle to a PNG file.")),
}

_SIGNS = str.maketrans("−×", "-x")
# Windows reports a closed pipe as an invalid argument.
_BROKEN_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)


def _ascii_fallback(error: UnicodeError) -> tuple[str, int]:
    """Replaces what the terminal cannot show: the game's own signs by ASCII, and a name's letters by escapes."""
    assert isinstance(error, UnicodeEncodeError)
    return ascii(error.object[error.start : error.end].translate(_SIGNS))[1:-1], error.end


def _prepare_streams() -> None:
    # A stream that was closed before the start is None, as both are under pythonw.
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8", errors="replace"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("ascii-fallback", _ascii_fallback)
        sys.stdout.reconfigure(errors="ascii-fallback")


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command, and returns its exit status."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # The arrays are small: a second thread for them only competes with the other jobs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
    try:
        return _run(_parse(sys.argv[1:] if arguments is None else arguments))
    except KeyboardInterrupt:
        return 130


@cache
def _load_command(module: str) -> ModuleType:
    # Importing makes many objects that last as long as the process, so to collect them only slows the start.
    gc.disable()
    try:
        return importlib.import_module(f"game.cli.commands.{module}")
    finally:
        gc.freeze()
        gc.enable()


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    arguments = choose_language(arguments)
    parser = argparse.ArgumentParser(
        prog="steadfast", description=tr("A turn-based tabletop wargame. With no command, it opens the main menu.")
    )
    add_language_option(parser)
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, (module, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=tr(summary), description=tr(summary))
        command.set_defaults(module=module)
        if arguments and arguments[0] == name:
            _load_command(module).configure(command)
            add_language_option(command)
    parser.set_defaults(module="menu")
    return parser.parse_args(arguments)


def _run(args: argparse.Namespace) -> int:
    try:
        status: int = _load_command(args.module).run(args)
        print(end="", flush=True)
    except OSError as error:
        if error.errno not in (*_BROKEN_PIPE, errno.ENOSPC):
            raise
        # Python would otherwise fail again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A closed pipe is a reader that has all that it wants, as with `| head`.
        if error.errno in _BROKEN_PIPE:
            return 0
        print(tr("The result cannot be written: the disk is full."), file=sys.stderr)
        return 1
    except BadFile as error:
        print(error, file=sys.stderr)
        return 1
    return status
