import pygame
import pytest

from game.files.help.glossary import term, terms
from game.files.help.rulebook import Link, MarkdownImage, page, pages
from game.files.help.rulebook_search import search
from game.match.standing_answers import REACTIONS
from game.model.battle import Phase
from game.model.battlefield import TerrainKind
from game.model.profiles import WeaponType
from game.model.units import Down, VehicleEffect
from game.rules.special.registry import RULES
from game.text.descriptions.units import STATS
from game.ui.help.screen import HelpScreen
from game.ui.menus.main_menu import MainMenu
from game.ui.tooltips import weapon_topic
from tests.support.builders import CARBINE, Table, regiment, squad, terrain, vehicle, weapon

STATES = ["fleeing", "gone to ground", "locked", "aboard", "Steadfast", "Disrupted", *VehicleEffect, *Down]


def leads_somewhere(link):
    return link.page in pages() and link.anchor in ("", *(heading.anchor for heading in page(link.page).headings))


def test_every_name_that_the_window_shows_has_a_meaning_and_a_page():
    weapons = [weapon_topic(weapon(kind)) for kind in WeaponType]
    phases = [f"{phase} phase" for phase in Phase]
    for name in (
        *(rule.name for rule in RULES),
        *weapons,
        *STATS,
        "AP",
        "HP",
        "armour",
        *STATES,
        *TerrainKind,
        *phases,
        *REACTIONS.values(),
    ):
        assert term(name).meaning and term(name).link.anchor and leads_somewhere(term(name).link), name
    assert term(weapon_topic(weapon("heavy"))).link != term("heavy").link


def test_every_link_and_picture_in_the_book_is_there():
    assert [link for each in pages().values() for link in each.links() if not leads_somewhere(link)] == []
    pictures = [block for each in pages().values() for block in each.blocks if isinstance(block, MarkdownImage)]
    assert pictures and all(picture.path.is_file() for picture in pictures)


def test_a_search_puts_the_very_name_first_and_takes_any_text():
    assert all(search(each.name)[0].link == each.link for each in terms().values())
    assert search("thirty HALBERD")[0].link == Link("regiments.md", "disrupted")
    assert search("([*\\") == []


def test_the_book_is_searched_followed_and_gone_back_through(driver):
    driver.press("Rules")
    book = driver.screen
    driver.press("Link: Regiments")
    assert book.link == Link("regiments.md")
    driver.type("overw")
    driver.press("Found 1")
    assert book.link == Link("fighting.md", "overwatch")
    driver.press("Back")
    assert book.found[0].title == "Overwatch"
    driver.key(pygame.KSCAN_ESCAPE)
    assert (book.link, book.found) == (Link("regiments.md"), [])
    driver.type("jink")
    driver.key(pygame.KSCAN_RETURN)
    assert book.link == Link("vehicles.md", "jink")
    driver.key(pygame.KSCAN_ESCAPE)
    assert isinstance(driver.screen, MainMenu)


def test_every_page_can_be_read_to_its_end(driver):
    driver.key(pygame.KSCAN_F1)
    for each in list(pages().values())[1:]:
        driver.press(f"Page: {each.title}")
        assert driver.screen.link == Link(each.name)
        driver.wheel((700, 400), -500)
    driver.press("Link: Stunned")
    assert driver.screen.link == Link("vehicles.md", "damage")


@pytest.fixture
def table(sit):
    blue = [squad(3, (100, 100), weapons=[CARBINE]), vehicle((400, 100), "fast", "skimmer")]
    orange = [regiment(10, (500, 500)), squad(3, (800, 500)).that(fleeing=True)]
    return sit(Table(blue, orange, terrain("woods", 200, 300, 300, 400), phase="movement"))


def explained(driver, pixel):
    driver.hover(pixel)
    driver.key(pygame.KSCAN_F1)
    book = driver.screen
    assert isinstance(book, HelpScreen)
    driver.key(pygame.KSCAN_F1)
    assert driver.screen is driver.game
    return book.link


def test_f1_explains_what_is_under_the_pointer(table):
    assert explained(table, table.pixel((250, 350))) == term("woods").link
    assert explained(table, table.on(2)) == term("regiment").link
    assert explained(table, table.on(3)) == term("fleeing").link
    assert explained(table, table.pixel((700, 300))) == term("movement phase").link
    table.press("Rules")
    assert isinstance(table.screen, HelpScreen)


@pytest.mark.parametrize(
    ("unit", "names"), [(0, ["Ld", "rapid fire", "fight phase"]), (1, ["HP", "armour", "skimmer"]), (3, ["fleeing"])]
)
def test_the_words_on_a_card_have_the_glossarys_tooltips_and_pages(table, unit, names):
    table.click(table.on(unit))
    for name in names:
        spot = next(
            spot for spot in reversed(table.window.painter.hotspots) if spot.topic.lower() == name.lower() and spot.tip
        )
        assert term(name).meaning in spot.tip
        assert explained(table, spot.rect.center) == term(name).link
