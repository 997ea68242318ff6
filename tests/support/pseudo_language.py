"""A made-up language that shows what is not translated: each message that Babel extracts is accented and lengthened.

No letter from A to Z is left in a translated message, so any that a player still sees is unmarked text.
"""

import ast
import gettext
import io
import re
import string
from contextlib import contextmanager
from functools import cache

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from game.i18n import NAME_CONTEXT, forget_cached_text, use_catalog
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


_own_names = set()


class _OwnNames(gettext.NullTranslations):
    def pgettext(self, context, message):
        return accented(message) if context == NAME_CONTEXT and message in _own_names else message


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
    translations = gettext.GNUTranslations(io.BytesIO(compiled.getvalue()))
    translations.add_fallback(_OwnNames())
    return translations


@contextmanager
def pseudo_language():
    use_catalog(_compiled())
    try:
        yield
    finally:
        _own_names.clear()
        use_catalog(gettext.NullTranslations())


def translate_names(armies=(), fields=(), names=()):
    """Adds the names that a test has made up to the catalog, as if they were shipped."""
    entries = [entry for army in armies for entry in army.units]
    profiles = {profile for entry in entries for profile in entry.models}
    powers = [power for profile in profiles for power in profile.powers]
    weapons = [weapon for profile in profiles for weapon in profile.weapons]
    weapons += [power.weapon for power in powers if power.weapon]
    pieces = [each for field in fields for each in (*field.terrain, *field.scenario.objectives)]
    pieces += [trigger for field in fields for trigger in field.scenario.triggers]
    names = [*names, *(thing.name for thing in (*armies, *entries, *profiles, *weapons, *powers, *pieces))]
    _own_names.update(name[:1].upper() + name[1:] for name in (*names, *(field.title for field in fields)))
    forget_cached_text()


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
