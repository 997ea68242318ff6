"""The README and every page under docs/: their links lead somewhere, and their pictures are small and used."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
PICTURES = sorted(ROOT.glob("docs/**/images/*.*"))


def name(path):
    return path.relative_to(ROOT).as_posix()


def nodes(page):
    return SyntaxTreeNode(MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))).walk()


def links(page):
    """Yields the file and the anchor of each link and picture that stays inside the project."""
    for node in nodes(page):
        if node.type in ("link", "image") and "://" not in (address := node.attrs.get("href") or node.attrs["src"]):
            file, _, anchor = address.partition("#")
            yield (page.parent / file).resolve() if file else page, anchor


def anchors(page):
    headings = (node.children[0].content for node in nodes(page) if node.type == "heading")
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_every_link_and_picture_leads_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        if anchor:
            assert anchor in anchors(file)


@pytest.mark.parametrize("picture", PICTURES, ids=name)
def test_a_picture_is_under_400_kb(picture):
    assert picture.stat().st_size < 400_000


def test_every_picture_is_shown_on_a_page():
    assert PICTURES
    assert set(PICTURES) <= {file for page in PAGES for file, _ in links(page)}
