"""The words that a map or a mission gives. A battle holds them as they were written, whatever the language."""

from functools import partial

from game.i18n import tr, tr_context, tr_name
from game.model.battlefield import Label

# The context of a mission's sentences in the catalog of translations. A map's have none.
MISSION_CONTEXT = "mission"
_of_a_mission = partial(tr_context, MISSION_CONTEXT)


def scenario_text(words: str) -> str:
    """A goal, a role or a message in the player's language. A battle does not say which file each came from."""
    translated = _of_a_mission(words)
    return tr(words) if translated == words else translated


def label_text(label: Label) -> str:
    """What is written on the table. A random map's labels are the names of its places."""
    translated = tr(label.words)
    return tr_name(label.words) if translated == label.words else translated
