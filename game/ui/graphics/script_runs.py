"""Cuts a line into runs of one script each, in the order that they stand from left to right.

SDL_ttf shapes a run, but neither chooses a font nor orders runs. Lines are the game's own sentences with names in them,
so they run from left to right, and this is only as much of Unicode's bidirectional algorithm as a name needs.
"""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple


class Script(Enum):
    """A writing system, by its code in ISO 15924. Latin's font also has Greek, Cyrillic, digits and punctuation."""

    LATIN = "Latn"
    ARABIC = "Arab"
    HEBREW = "Hebr"
    GEORGIAN = "Geor"
    CHINESE = "Hani"
    JAPANESE = "Kana"
    KOREAN = "Hang"

    @property
    def right_to_left(self) -> bool:
        return self in (Script.ARABIC, Script.HEBREW)


class ScriptRun(NamedTuple):
    text: str
    script: Script


_ARABIC = r"\u0600-\u06ff\u0750-\u077f\u08a0-\u08ff\ufb50-\ufdff\ufe70-\ufefc"
_HEBREW = r"\u0591-\u05f4\ufb1d-\ufb4f"
_KANA = r"\u3041-\u30ff\u31f0-\u31ff\uff66-\uff9f"
_HAN = r"\u2e80-\u303f\u3100-\u312f\u3200-\u9fff\uf900-\ufaff\uff01-\uff65\U00020000-\U0003ffff"
_RUNS = re.compile(
    rf"(?P<ARABIC>(?:(?!\d)[{_ARABIC}][\u200c\u200d]?)+)"
    r"|(?P<DIGITS>[\u0660-\u0669\u06f0-\u06f9]+)"
    rf"|(?P<HEBREW>[{_HEBREW}]+)"
    r"|(?P<GEORGIAN>[\u10a0-\u10ff\u1c90-\u1cbf]+)"
    r"|(?P<KOREAN>[\u1100-\u11ff\u3131-\u318e\uac00-\ud7ff]+)"
    rf"|(?P<JAPANESE>[{_HAN}]*+[{_KANA}][{_HAN}{_KANA}]*)"
    rf"|(?P<CHINESE>[{_HAN}]+)"
)
# Right-to-left words with no other letters between them, and a number or a closing bracket that belongs with them.
_LETTER = rf"(?!\d)[{_ARABIC}{_HEBREW}]"
_BACKWARDS = re.compile(rf"({_LETTER}(?:[\W\d_]*?(?:\((?:{_LETTER}|[\d ])+\)|{_LETTER}))*(?: \d++(?![/%+×]))?)")
_NUMBERS_AND_SIGNS = re.compile(r"\d+(?:[.,:/]\d+)*|.", re.DOTALL)
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


@lru_cache(maxsize=4096)
def runs_of(text: str) -> tuple[ScriptRun, ...]:
    runs: list[ScriptRun] = []
    for index, part in enumerate(_BACKWARDS.split(text)):
        runs += _backwards(_by_script(part)) if index % 2 else _by_script(part)
    return tuple(runs)


def _by_script(text: str) -> list[ScriptRun]:
    runs, done = [], 0
    for found in _RUNS.finditer(text):
        runs.append(ScriptRun(text[done : found.start()], Script.LATIN))
        # Arabic's digits are in its font, which draws from the right, but they are read from the left.
        digits = found.lastgroup == "DIGITS"
        runs.append(
            ScriptRun(found[0][::-1], Script.ARABIC) if digits else ScriptRun(found[0], Script[str(found.lastgroup)])
        )
        done = found.end()
    return [run for run in (*runs, ScriptRun(text[done:], Script.LATIN)) if run.text]


def _backwards(runs: list[ScriptRun]) -> list[ScriptRun]:
    """Reverses right-to-left runs. The signs between words turn round too, but a number keeps its digits in order."""
    return [
        run
        if run.script.right_to_left
        else ScriptRun("".join(_NUMBERS_AND_SIGNS.findall(run.text)[::-1]).translate(_MIRRORED), run.script)
        for run in reversed(runs)
    ]
