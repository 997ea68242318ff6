"""A made-up language that shows what is not translated: each message that Babel extracts is accented and lengthened.

No letter from A to Z is left in a translated message, so any that a player still sees is unmarked text or a name.
"""

import ast
import gettext
import io
import re
import string
import tomllib
from contextlib import contextmanager
from functools import cache

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from game.files.armies.reader import load_army_source
from game.files.maps.loader import load_map
from game.files.missions.reader import built_in_missions
from game.i18n import use_catalog
from tests.support.messages import ROOT, extracted, forms_of

_ACCENTED = "áƀçđéƒĝĥíĵķĺḿñóṕɋŕšţúṽŵẋýž"
_ACCENT = str.maketrans(string.ascii_letters, _ACCENTED + _ACCENTED.upper())
_PADDING = "ø"
_UNACCENT = str.maketrans(_ACCENTED + _ACCENTED.upper(), string.ascii_letters, _PADDING)
# Fields, argparse's fields, and the targets of Markdown's links.
_KEPT = re.compile(r"(\{[^{}]*\}|%\(\w+\)s|\]\([^)]*\))")
# Dice are written alike in every language.
_DICE = r"(?<![A-Za-z])d[36]"
_ENGLISH = re.compile(r"[A-Za-z]+(?:[ '-][A-Za-z]+)*")


def accented(message):
    """The message with accents on every letter, and each word about a third longer."""

    def lengthened(word):
        return word[0].translate(_ACCENT) + _PADDING * (len(word[0]) // 3)

    parts = _KEPT.split(message)
    parts[::2] = [re.sub("[A-Za-z]+", lengthened, part) for part in parts[::2]]
    return "".join(parts)


def unaccented(text):
    return text.translate(_UNACCENT)


@cache
def _compiled():
    """The catalog, compiled and loaded as a real language's would be."""
    catalog = Catalog(locale="en", fuzzy=False)
    for message in extracted():
        if message.id:
            forms = tuple(map(accented, forms_of(message)))
            catalog.add(message.id, forms if message.pluralizable else forms[0], context=message.context)
    compiled = io.BytesIO()
    write_mo(compiled, catalog)
    return gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))


@contextmanager
def pseudo_language():
    use_catalog(_compiled())
    try:
        yield
    finally:
        use_catalog(gettext.NullTranslations())


def names_in(armies=(), fields=()):
    """The names that these armies and battlefields give to things. They are data, and are not translated."""
    entries = [entry for army in armies for entry in army.units]
    profiles = {profile for entry in entries for profile in entry.models}
    powers = [power for profile in profiles for power in profile.powers]
    weapons = [weapon for profile in profiles for weapon in profile.weapons]
    weapons += [power.weapon for power in powers if power.weapon]
    pieces = {piece.name for field in fields for piece in (*field.terrain, *field.scenario.objectives)}
    return {
        *(thing.name for thing in (*armies, *entries, *profiles, *weapons, *powers)),
        *(field.title for field in fields),
        *pieces,
        *(name[:1].upper() + name[1:] for name in pieces),
        *(name.capitalize() for name in pieces),
    }


@cache
def shipped_names():
    paths = [path for folder in ("assets", "maps") for path in (ROOT / folder).glob("**/armies/*.toml")]
    sources = [load_army_source(path) for path in paths]
    things = {thing for source in sources for thing in (*source.profiles, *source.options)}
    things |= {power for thing in things for power in thing.powers}
    things |= {weapon for thing in things for weapon in getattr(thing, "weapons", [getattr(thing, "weapon", None)])}
    fields = [load_map(path).field for path in (ROOT / "maps").rglob("*.tmx")]
    named = {*built_in_missions(), *(thing.name for thing in things if thing)}
    usual = tomllib.loads((ROOT / "assets" / "names.toml").read_text(encoding="utf-8"))
    named |= {name for lists in usual.values() for names in lists.values() for name in names}
    return names_in([source.army for source in sources], fields) | named


def unmarked(texts, names=(), patterns=()):
    """A line for each piece of English in the texts, apart from these names and what matches these patterns.

    `texts` maps each text to where it was shown. The line adds the places in the source that may have written it.
    """
    names = sorted(filter(None, set(names)), key=len, reverse=True)
    allowed = re.compile(
        "|".join([_DICE, *patterns, *(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])" for name in names), "$"])
    )
    found = {}
    for text, place in texts.items():
        for words in _ENGLISH.findall(allowed.sub("\0", text)):
            found.setdefault(words, (text, place))
    return [
        f"{words!r} in {text[:100]!r}, shown by {place}, perhaps from {', '.join(_sources_of(words)) or 'data'}"
        for words, (text, place) in found.items()
    ]


def _sources_of(words):
    """Where the game's shortest strings that hold these words are."""
    whole_words = re.compile(rf"\b{re.escape(words)}\b", re.IGNORECASE)
    return [place for text, place in _literals() if whole_words.search(text)][:3]


@cache
def _literals():
    found = [
        (node.value, f"{path.relative_to(ROOT)}:{node.lineno}")
        for path in (ROOT / "game").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
    ]
    return sorted(found, key=lambda literal: len(literal[0]))
