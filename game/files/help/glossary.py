"""The glossary's terms and the special rules, found by any name that the game gives them."""

import re
from typing import NamedTuple

from game.files.help.rulebook import (
    SPECIAL_RULES,
    Link,
    MarkdownTable,
    RulebookPage,
    page,
    page_source,
    plain_text,
    read_page,
)
from game.i18n import cached_per_language
from game.rules.special.registry import RULES, find_rule
from game.rules.special.special_rule import SpecialRule
from game.text.quantities import with_chosen_distances

GLOSSARY = "glossary.md"
# Other words that the window uses for a term.
_SYNONYMS = {
    "invulnerable": "invulnerable save",
    "passengers": "transport",
    "fire point": "fire points",
    "ran": "run",
    "charged": "charge",
    "reformed": "reform",
    "unloaded": "disembark",
    "moved": "movement phase",
    "fired": "shooting phase",
    "go to ground": "gone to ground",
    "jink": "jinking",
    "play first": "deployment phase",
    "moves": "move",
    "powers": "power",
    "carries": "capacity",
}


class GlossaryTerm(NamedTuple):
    """A term and its meaning in the player's language, and the section of the rulebook that explains it."""

    name: str
    meaning: str
    link: Link


@cached_per_language
def terms() -> dict[str, GlossaryTerm]:
    """Every term, by its name in lower case: both the English name, which code uses, and the one that a player sees."""
    english = _terms_on(read_page(GLOSSARY, page_source(GLOSSARY), reword=str))
    shown = _terms_on(page(GLOSSARY))
    found = {each.name.lower(): each for each in shown}
    found |= {original.name.lower(): each for original, each in zip(english, shown, strict=True)}
    for rule in RULES:
        found[rule.name] = found[rule().label.lower()] = _rule_term(rule())
    return found | {synonym: found[name] for synonym, name in _SYNONYMS.items()}


def term(name: str) -> GlossaryTerm:
    """The term with this name, in English or in the player's language."""
    # A rule that is written with its number has that number in its meaning.
    if name.lower() not in terms() and (rule := find_rule(name.lower())):
        return _rule_term(rule)
    return terms()[name.lower()]


def terms_in(text: str) -> list[re.Match[str]]:
    """Where the text names a term. Each match can be passed to `term`."""
    # Ignoring case also matches a few look-alike letters, such as the long s.
    return [match for match in _any_name().finditer(text) if match[0].lower() in terms()]


def _rule_term(rule: SpecialRule) -> GlossaryTerm:
    file, _, anchor = rule.section.partition("#")
    return GlossaryTerm(rule.label, with_chosen_distances(rule.description), Link(file or SPECIAL_RULES, anchor))


def _terms_on(glossary: RulebookPage) -> list[GlossaryTerm]:
    rows = (row for block in glossary.blocks if isinstance(block, MarkdownTable) for row in block.rows[1:])
    return [GlossaryTerm(plain_text(name), plain_text(means), name[0].link) for name, means in rows if name[0].link]


@cached_per_language
def _any_name() -> re.Pattern[str]:
    # "A" and "I" are ordinary words too, so in running text no stat is looked for.
    names = sorted((name for name in terms() if len(name) > 2), key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(map(re.escape, names))})\b", re.IGNORECASE)
