"""Searches the glossary and the rulebook's sections."""

import re
from typing import NamedTuple

from game.files.help.glossary import GLOSSARY, terms
from game.files.help.rulebook import CONTENTS, SPECIAL_RULES, Heading, Link, lines_of, page, pages, plain_text
from game.i18n import cached_per_language


class SearchResult(NamedTuple):
    """A term or a section that was found. `where` is the title of its page."""

    title: str
    where: str
    excerpt: str
    link: Link


class _Section(NamedTuple):
    title: str
    sentences: list[str]


def search(query: str) -> list[SearchResult]:
    """The terms and sections in which every word of the query begins a word. Matches in the title come first."""
    words = [re.compile(rf"(?<!\w){re.escape(word)}", re.IGNORECASE) for word in query.split()]

    def words_in(text: str) -> int:
        return sum(bool(word.search(text)) for word in words)

    found = [
        SearchResult(term.name, page(GLOSSARY).title, term.meaning, term.link)
        for term in dict.fromkeys(terms().values())
        if words_in(f"{term.name} {term.meaning}") == len(words)
    ]
    for link, (title, sentences) in _sections().items():
        if sentences and words_in(" ".join([title, *sentences])) == len(words):
            found.append(SearchResult(title, page(link.page).title, max(sentences, key=words_in), link))
    return sorted(found, key=lambda result: (result.title.lower() != query.strip().lower(), -words_in(result.title)))


@cached_per_language
def _sections() -> dict[Link, _Section]:
    sections = {}
    for name, each in pages().items():
        if name in (CONTENTS, GLOSSARY, SPECIAL_RULES):
            continue
        sentences: list[str] = []
        for block in each.blocks:
            if isinstance(block, Heading):
                sentences = []
                sections[Link(name, block.anchor)] = _Section(block.text, sentences)
            sentences += (part for line in lines_of(block) for part in re.split(r"(?<=\.) ", plain_text(line)))
    return sections
