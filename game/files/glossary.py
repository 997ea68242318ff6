"""The glossary's terms, by any name that the game gives them, and the search of the rulebook."""

import re
from functools import cache
from typing import NamedTuple

from game.files.rulebook import CONTENTS, Heading, Link, MarkdownTable, lines_of, page, pages, plain_text

GLOSSARY = "glossary.md"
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
    "carries": "capacity",
}


class GlossaryTerm(NamedTuple):
    name: str
    meaning: str
    link: Link


class SearchResult(NamedTuple):
    title: str
    where: str
    excerpt: str
    link: Link


@cache
def terms() -> dict[str, GlossaryTerm]:
    """By their names in lower case."""
    rows = (row for block in page(GLOSSARY).blocks if isinstance(block, MarkdownTable) for row in block.rows[1:])
    found = {
        plain_text(name).lower(): GlossaryTerm(plain_text(name), plain_text(means), name[0].link)
        for name, means in rows
        if name[0].link
    }
    return found | {other: found[name] for other, name in _SYNONYMS.items()}


def term(name: str) -> GlossaryTerm:
    return terms()[name.lower()]


@cache
def _names() -> re.Pattern[str]:
    # "A" and "I" are ordinary words too, so in running text no stat is looked for.
    names = sorted((name for name in terms() if len(name) > 2), key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(map(re.escape, names))})\b", re.IGNORECASE | re.ASCII)


def terms_in(text: str) -> list[re.Match[str]]:
    return list(_names().finditer(text))


def search(query: str) -> list[SearchResult]:
    """The terms and then the sections in which every word of the query begins a word, titles first."""
    words = [re.compile(rf"(?<!\w){re.escape(word)}", re.IGNORECASE) for word in query.split()]

    def met(text: str) -> int:
        return sum(bool(word.search(text)) for word in words)

    found = [
        SearchResult(each.name, "Glossary", each.meaning, each.link)
        for each in dict.fromkeys(terms().values())
        if met(f"{each.name} {each.meaning}") == len(words)
    ]
    for link, (title, sentences) in _sections().items():
        if sentences and met(" ".join([title, *sentences])) == len(words):
            found.append(SearchResult(title, page(link.page).title, max(sentences, key=met), link))
    return sorted(found, key=lambda each: (each.title.lower() != query.strip().lower(), -met(each.title)))


@cache
def _sections() -> dict[Link, tuple[str, list[str]]]:
    sections: dict[Link, tuple[str, list[str]]] = {}
    for each in (each for name, each in pages().items() if name not in (CONTENTS, GLOSSARY)):
        sentences: list[str] = []
        for block in each.blocks:
            if isinstance(block, Heading):
                sections[Link(each.name, block.anchor)] = block.text, (sentences := [])
            sentences += (part for line in lines_of(block) for part in re.split(r"(?<=\.) ", plain_text(line)))
    return sections
