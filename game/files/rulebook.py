"""The rulebook's own Markdown files, read into pages that can be shown and searched."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from msgspec import Struct

from game.files.bundled import bundled

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

CONTENTS = "README.md"


class Link(NamedTuple):
    """A file's name, and the anchor of one of its headings."""

    page: str
    anchor: str = ""


class Span(NamedTuple):
    text: str
    bold: bool = False
    link: Link | None = None


RichText: TypeAlias = tuple[Span, ...]


class Heading(Struct, frozen=True):
    text: str
    level: int

    @property
    def anchor(self) -> str:
        return re.sub(r"[^\w\- ]", "", self.text.lower()).replace(" ", "-")


class Paragraph(Struct, frozen=True):
    text: RichText
    bullet: bool = False


class MarkdownTable(Struct, frozen=True):
    """The first row is its head."""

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
    """Its running text: a paragraph whole, and a table row by row."""
    if isinstance(block, MarkdownTable):
        return [tuple(span for cell in row if cell for span in (Span(" · "), *cell))[1:] for row in block.rows]
    return [block.text] if isinstance(block, Paragraph) else []


@cache
def pages() -> dict[str, RulebookPage]:
    """The contents, and then each page in the order that it lists them."""
    contents = page(CONTENTS)
    return {CONTENTS: contents} | {link.page: page(link.page) for link in contents.links()}


@cache
def page(name: str) -> RulebookPage:
    # The menu opens sooner without the parser.
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    source = (bundled("docs/rules") / name).read_text(encoding="utf-8")
    return RulebookPage(name, tuple(_blocks(SyntaxTreeNode(MarkdownIt().enable("table").parse(source)), name)))


def _blocks(parent: "SyntaxTreeNode", name: str) -> Iterator[MarkdownBlock]:
    for node in parent.children:
        if node.type == "heading":
            yield Heading(plain_text(_text(node, name)), int(node.tag[1]))
        elif node.type == "table":
            rows = (row for part in node.children for row in part.children)
            yield MarkdownTable(tuple(tuple(_text(cell, name) for cell in row.children) for row in rows))
        elif node.type != "paragraph":
            yield from _blocks(node, name)
        elif (first := node.children[0].children[0]).type == "image":
            yield MarkdownImage(bundled("docs/rules") / str(first.attrs["src"]), first.content)
        else:
            yield Paragraph(_text(node, name), bullet=parent.type == "list_item")


def _text(node: "SyntaxTreeNode", name: str, bold: bool = False, link: Link | None = None) -> RichText:
    if node.type == "softbreak":
        return (Span(" ", bold, link),)
    if node.type in ("text", "code_inline"):
        return (Span(node.content, bold, link),) * bool(node.content)
    if node.type == "link":
        file, _, anchor = str(node.attrs["href"]).partition("#")
        link = Link(file or name, anchor)
    return tuple(span for child in node.children for span in _text(child, name, bold or node.type == "strong", link))
