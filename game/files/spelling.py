"""Names as people type them: which spellings are the same, and what a wrong one probably meant."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

MAX_LISTED = 24
_MOST_COMPARED = 200
# At difflib's usual 0.6, "damage" is like "name".
_ALIKE = 0.7


def key_of(name: str) -> str:
    """The one spelling of a name: lower case, with a hyphen for any run of spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", name).lower()).strip("-")


def title_of(key: str) -> str:
    """A name to show for something that has only a key: `siege_tank` is "Siege tank"."""
    words = re.sub(r"[\s_-]+", " ", key).strip()
    return words[:1].upper() + words[1:]


def one_typo_apart(typed: str, meant: str) -> bool:
    """Whether one letter is missing, extra or wrong, or two neighbours are swapped."""
    if typed == meant or abs(len(typed) - len(meant)) > 1:
        return False
    same = 0
    while typed[same : same + 1] == meant[same : same + 1]:
        same += 1
    a, b = typed[same:], meant[same:]
    return a[1:] == b or a == b[1:] or a[1:] == b[1:] or a[1::-1] + a[2:] == b


def suggestion(typed: str, known: Iterable[str], otherwise: str = "") -> str:
    """The cure for an unknown name: the nearest known one, or else the choice."""
    names = {key_of(name): name for name in known}
    key = key_of(typed)
    # Judging likeness is slow among many long names.
    alike = difflib.get_close_matches(key[:40], names, 1, _ALIKE) if len(names) <= _MOST_COMPARED else []
    near = alike or [name for name in names if one_typo_apart(key, name)]
    if near:
        return f'Did you mean "{names[near[0]]}"?'
    if not names or len(names) > MAX_LISTED:
        return otherwise or "Check its spelling."
    return f"Use one of: {', '.join(names.values())}. {otherwise}".strip()
