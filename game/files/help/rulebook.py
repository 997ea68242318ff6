"""The rulebook's Markdown files, read into pages in the player's language.

Each heading, paragraph and table cell is translated whole, as Markdown, so a translation places its own links.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from msgspec import Struct

from game.files.bundled import bundled
from game.i18n import cached_per_language
from game.text.descriptions.special_rules import special_rules_page
from game.text.quantities import prose_translator

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

CONTENTS = "README.md"
SPECIAL_RULES = "special-rules.md"
# The context of the rulebook's paragraphs in the catalog of translations.
RULEBOOK_CONTEXT = "rulebook"


class Link(NamedTuple):
    """A file's name, and the anchor of one of its headings."""

    page: str
    anchor: str = ""


class Span(NamedTuple):
    """A run of text in one style."""

    text: str
    bold: bool = False
    link: Link | None = None


RichText: TypeAlias = tuple[Span, ...]


class Heading(Struct, frozen=True):
    """A heading. Its anchor comes from the English, so links lead to it in every language."""

    text: str
    level: int
    anchor: str


class Paragraph(Struct, frozen=True):
    text: RichText
    bullet: bool = False


class MarkdownTable(Struct, frozen=True):
    """A table, whose first row is its head."""

    rows: tuple[tuple[RichText, ...], ...]


class MarkdownImage(Struct, frozen=True):
    path: Path
    caption: str


MarkdownBlock: TypeAlias = Heading | Paragraph | MarkdownTable | MarkdownImage


class RulebookPage(Struct, frozen=True, eq=False):
    name: str
    blocks: tuple[MarkdownBlock, ...]

    @property
    def headings(self) -> list[Heading]:
        return [block for block in self.blocks if isinstance(block, Heading)]

    @property
    def title(self) -> str:
        return self.headings[0].text

    def links(self) -> list[Link]:
        return [span.link for block in self.blocks for line in lines_of(block) for span in line if span.link]


def plain_text(text: RichText) -> str:
    return "".join(span.text for span in text)


def lines_of(block: MarkdownBlock) -> list[RichText]:
    """The running text of a block: a paragraph whole, or a table row by row."""
    if isinstance(block, MarkdownTable):
        return [tuple(span for cell in row if cell for span in (Span(" · "), *cell))[1:] for row in block.rows]
    return [block.text] if isinstance(block, Paragraph) else []


@cached_per_language
def pages() -> dict[str, RulebookPage]:
    """Every page by its file's name: the contents, and then the others in the order that it lists them."""
    contents = page(CONTENTS)
    return {CONTENTS: contents} | {link.page: page(link.page) for link in contents.links()}


@cached_per_language
def page(name: str) -> RulebookPage:
    """The page in this file, in the player's language."""
    if name == SPECIAL_RULES:
        # It is made from the registry, and comes already translated. The file is a copy for readers of the docs.
        return read_page(name, special_rules_page(), reword=str)
    return read_page(name, page_source(name), prose_translator(RULEBOOK_CONTEXT))


def page_source(name: str) -> str:
    """The Markdown of the page in this file, in English."""
    return (bundled("docs/rules") / name).read_text(encoding="utf-8")


def read_page(name: str, source: str, reword: Callable[[str], str]) -> RulebookPage:
    """Reads a page, passing the Markdown of each heading, paragraph and table cell that has words through `reword`."""
    from markdown_it.tree import SyntaxTreeNode

    def inline(node: SyntaxTreeNode) -> SyntaxTreeNode:
        markdown = " ".join(node.children[0].content.split())
        if any(letter.isalpha() for letter in markdown):
            markdown = reword(markdown)
        return SyntaxTreeNode(_parser().parseInline(markdown)).children[0]

    def blocks(parent: SyntaxTreeNode) -> Iterator[MarkdownBlock]:
        for node in parent.children:
            if node.type == "heading":
                anchor = _anchor(plain_text(_spans(node, name)))
                yield Heading(plain_text(_spans(inline(node), name)), int(node.tag[1]), anchor)
            elif node.type == "table":
                rows = (row for part in node.children for row in part.children)
                yield MarkdownTable(tuple(tuple(_spans(inline(cell), name) for cell in row.children) for row in rows))
            elif node.type == "paragraph":
                yield _paragraph_or_image(inline(node), name, bullet=parent.type == "list_item")
            else:
                yield from blocks(node)

    return RulebookPage(name, tuple(blocks(SyntaxTreeNode(_parser().parse(source)))))


@cache
def _parser() -> "MarkdownIt":
    # Imported when it is first needed, so that the menu opens sooner.
    from markdown_it import MarkdownIt

    return MarkdownIt().enable("table")


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _paragraph_or_image(inline: "SyntaxTreeNode", name: str, bullet: bool) -> Paragraph | MarkdownImage:
    first = inline.children[0]
    if first.type == "image":
        return MarkdownImage(bundled("docs/rules") / str(first.attrs["src"]), first.content)
    return Paragraph(_spans(inline, name), bullet)


def _spans(node: "SyntaxTreeNode", name: str, bold: bool = False, link: Link | None = None) -> RichText:
    if node.type in ("text", "code_inline"):
        return (Span(node.content, bold, link),) if node.content else ()
    if node.type == "link":
        file, _, anchor = str(node.attrs["href"]).partition("#")
        link = Link(file or name, anchor)
    return tuple(span for child in node.children for span in _spans(child, name, bold or node.type == "strong", link))
