"""Corrects common typos in a line of TOML, so that an error can show the line as it should be."""

import re
import tomllib
from collections.abc import Callable
from typing import NamedTuple

from game.i18n import tr, translatable

_LONGEST_LINE = 200


class _Typo(NamedTuple):
    cause: str
    pattern: str
    repair: str | Callable[[re.Match[str]], str]


# A value ends at a comma, a bracket, a comment or the end of the line.
_END = r"(?=\s*(?:[,\]}#]|$))"
_KEY = r"""[^\s\[\]{}=.,"'#](?:[^\[\]{}=.,"'#]*[^\s\[\]{}=.,"'#])?"""
_PLAIN = r"(?:true|false|[+-]?\d[\d_]*(?:\.\d+)?)"
_WORDS = r"""[^\s\[\]{}=,"'#](?:[^\[\]{}=,"#]*[^\s\[\]{}=,"#])?"""
_BARE_NAME = translatable("a name with spaces, or letters other than A to Z, needs quotation marks")


def _quote_key(found: re.Match[str]) -> str:
    return found[0] if re.fullmatch(r"[A-Za-z0-9_-]+", found[2]) else f'{found[1]}"{found[2]}"'


def _quote_heading(found: re.Match[str]) -> str:
    return re.sub(rf"([\[.]\s*)({_KEY})(?=\s*[.\]])", _quote_key, found[0])


# In the order that they are put right, since each pattern counts on those before it.
_TYPOS = (
    _Typo(translatable("a space is a no-break space, as copied from a web page"), "[\u00a0\u202f]", " "),
    _Typo(translatable("the quotation marks are curly"), "[“”„]|(?<![\\w])[‘’]|[‘’](?![\\w])", '"'),
    _Typo(translatable("a backslash cannot stand for itself in double quotation marks"), r'"([^"]*\\[^"]*)"', r"'\1'"),
    _Typo(translatable("a key and its value need = between them"), r"^([\w -]+?)\s*:\s*", r"\1 = "),
    _Typo(translatable("a line does not end with a comma or a semicolon"), r"(=.*?)\s*[,;]\s*$", r"\1"),
    _Typo(
        translatable("a number has nothing between its thousands"),
        rf"(=\s*[1-9]\d{{0,2}})[, ](\d{{3}})(?=(?: ?m)?{_END})",
        r"\1\2",
    ),
    _Typo(translatable("a decimal has a point, not a comma"), rf"(=\s*\d+),(\d+)(?=(?: ?m)?{_END})", r"\1.\2"),
    _Typo(_BARE_NAME, r"^\s*\[[^=]*\]", _quote_heading),
    _Typo(_BARE_NAME, rf"((?:^|[{{,])\s*)({_KEY})(?=\s*=)", _quote_key),
    _Typo(translatable("a number with its unit needs quotation marks"), rf"([=\[,]\s*)(\d[\d.]* ?m){_END}", r'\1"\2"'),
    _Typo(
        translatable("text needs quotation marks"),
        rf"((?:=\s*\[|[=,])\s*)(?!{_PLAIN}{_END})({_WORDS}){_END}",
        r'\1"\2"',
    ),
)


def suggest_correction(line: str) -> tuple[str, str] | None:
    """The first thing that is wrong with a line, and the corrected line. None if no known typo explains it."""
    if len(line) > _LONGEST_LINE or _is_toml(line):
        return None
    causes = []
    for typo in _TYPOS:
        if (corrected := re.sub(typo.pattern, typo.repair, line)) != line:
            causes.append(typo.cause)
            if _is_toml(line := corrected):
                return tr(causes[0]), line.strip()
    return None


def _is_toml(line: str) -> bool:
    try:
        tomllib.loads(line)
    except tomllib.TOMLDecodeError:
        return False
    return True
