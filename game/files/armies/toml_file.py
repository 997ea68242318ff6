"""Parses the TOML of an army file, and explains what is not TOML."""

import re
import tomllib
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any

from game.files.armies import schema as keys
from game.files.armies.toml_typos import suggest_correction
from game.files.disk import read_text
from game.files.errors import BadFile, Problem, quoted
from game.i18n import tr


def read_toml(path: Path) -> dict[str, Any]:
    """Raises BadFile."""
    source = read_text(path, keys.MAX_BYTES)
    for number, written in enumerate(source.split("\n"), 1):
        # tomllib's time and memory grow with the square of the parts in a dotted key.
        if written.count(".") > keys.MAX_DOTS_IN_A_LINE and not written.lstrip().startswith("#"):
            cause = tr("the line has more than {most} dots", most=keys.MAX_DOTS_IN_A_LINE)
            raise BadFile.at(path, tr("line {line}", line=number), cause, tr("Split it into several lines."))
    try:
        # A Decimal keeps its digits as they were written, which tells 1.000 from 1.
        return tomllib.loads(source, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise BadFile(_not_toml(path, source, error)) from None
    except (RecursionError, ValueError, InvalidOperation):
        raise BadFile.at(path, "", tr("a value is too long or too deeply nested"), tr("Remove it.")) from None


def _not_toml(path: Path, source: str, error: tomllib.TOMLDecodeError) -> Problem:
    reason, _, where = str(error).removesuffix(")").rpartition(" (at ")
    position = re.match(r"line (\d+), column (\d+)", where)
    written = source.split("\n")[int(position[1]) - 1 if position else -1]
    if position:
        place = tr("line {line}, column {column}", line=position[1], column=position[2])
    else:
        place = tr("end of document")
    if written.strip():
        place += f", {quoted(written.strip())}"
    cure = tr('Write each line as key = value, and put text in straight quotation marks, as in Sv = "5+".')
    if reason.startswith("Cannot"):
        cure = tr("Each key and each [heading] may be written only once.")
    elif written.lstrip().startswith("```"):
        cure = tr("Delete each line of backticks: they were copied with the example.")
    elif corrected := suggest_correction(written):
        return Problem.error(path, place, corrected[0], tr("Write it as: {line}", line=corrected[1]))
    return Problem.error(path, place, tr("this is not valid TOML ({reason})", reason=reason), cure)
