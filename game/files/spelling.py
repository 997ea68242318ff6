"""Names as people type them: which spellings are the same, and what a wrong one probably meant."""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import count

from game.i18n import tr

MAX_LISTED = 24
_MAX_COMPARED = 200
# At difflib's usual 0.6, "damage" is like "name".
_MIN_LIKENESS = 0.7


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


def matching_name(typed: str, known: Iterable[str]) -> str | None:
    """The known name that this is a spelling of, if there is one."""
    return next((name for name in known if key_of(name) == key_of(typed)), None)


def nearest_name(typed: str, known: Iterable[str]) -> str | None:
    """The known name that a wrong one was probably meant to be, if any is close."""
    names = {key_of(name): name for name in known}
    key = key_of(typed)
    # Judging likeness is slow among many long names.
    alike = difflib.get_close_matches(key[:40], names, 1, _MIN_LIKENESS) if len(names) <= _MAX_COMPARED else []
    near = alike or [name for name in names if one_typo_apart(key, name)]
    return names[near[0]] if near else None


def did_you_mean(name: str) -> str:
    return tr('Did you mean "{name}"?', name=name)


def suggestion(typed: str, known: Iterable[str], otherwise: str = "") -> str:
    """The cure for an unknown name: the nearest known one, or else the list of them and the sentence `otherwise`."""
    names = {key_of(name): name for name in known}.values()
    if (meant := nearest_name(typed, names)) is not None:
        return did_you_mean(meant)
    if not names or len(names) > MAX_LISTED:
        return otherwise or tr("Check its spelling.")
    return " ".join(filter(None, (tr("Use one of: {names}.", names=", ".join(names)), otherwise)))


def first_free_name(name: str, is_taken: Callable[[str], bool]) -> str:
    """The first of name, name-2, name-3 and so on that is not taken."""
    if not is_taken(name):
        return name
    return next(numbered for number in count(2) if not is_taken(numbered := f"{name}-{number}"))
