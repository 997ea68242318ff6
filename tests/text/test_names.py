"""Names are translated as they are shown, and nothing that is stored depends on the language."""

import gettext
import io

import msgspec
import pytest
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo

from game.campaign.campaign_match import CampaignMatch
from game.campaign.files.loader import load_campaign
from game.campaign.files.reader import read_campaign
from game.campaign.headless import take_step
from game.files.armies.editing.recruiting import new_unit
from game.files.armies.reader import load_army, load_army_source
from game.files.armies.wargear import equipped
from game.files.maps.loader import load_map
from game.files.matchup import armies_for, field_for
from game.files.saves.save_file import SaveHeader
from game.i18n import NAME_CONTEXT, PLACE_CONTEXT, tr_name, use_catalog
from game.players.registry import make_player
from game.rules.engine import Engine
from tests.support.pseudo_language import pseudo_language

NAMES = {
    "Rifles": "Puskások",
    "Rifleman": "Puskás",
    "Medkit": "Kötszer",
    "Plasma gun": "Plazmavető",
    "Post 9": "Kilences őrs",
    "The relic": "Az ereklye",
    "Troll": "Troll",
    "{name} squad": "{name} raj",
    "{name} Hill": "{name}-domb",
    "Old {name}": "Ó-{name}",
}
PLACES = {"Badger": "Borz", "Ash-": "Kőris-", "-bury": "-vár"}


@pytest.fixture
def hungarian():
    catalog, compiled = Catalog(locale="hu", fuzzy=False), io.BytesIO()
    for context, words in ((NAME_CONTEXT, NAMES), (PLACE_CONTEXT, PLACES)):
        for english, translation in words.items():
            catalog.add(english, translation, context=context)
    write_mo(compiled, catalog)
    use_catalog(gettext.GNUTranslations(io.BytesIO(compiled.getvalue())))
    yield
    use_catalog(gettext.NullTranslations())


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("Rifles", "Puskások"),
        ("the relic", "az ereklye"),
        ("Rifles 2", "Puskások 2"),
        ("Rifles 2 1", "Puskások 2 1"),
        ("Post 9 2", "Kilences őrs 2"),
        ("Rifleman (Plasma gun, Medkit)", "Puskás (Plazmavető, Kötszer)"),
        ("Rifleman (Plasma gun) (medkit) 3", "Puskás (Plazmavető) (kötszer) 3"),
        ("Rifleman (Spoon, Medkit)", "Puskás (Spoon, Kötszer)"),
        ("Cook (Medkit)", "Cook (Kötszer)"),
        ("Rifleman squad 2", "Puskás raj 2"),
        ("Troll squad", "Troll raj"),
        ("Badger Hill", "Borz-domb"),
        ("Ashbury", "Kőrisvár"),
        ("Old Ashbury", "Ó-Kőrisvár"),
    ],
)
def test_a_name_is_translated_part_by_part(hungarian, stored, shown):
    assert tr_name(stored) == shown


@pytest.mark.parametrize(
    "name", ["", " ", "7", "Cooks 2", "my cooks", "Bunker Hill", "Badger", "Ashes", "Cooks ()", "(Cooks", "{0} squad"]
)
def test_an_unknown_name_stays_as_it_is(hungarian, name):
    assert tr_name(name) == name


def test_a_name_of_absurd_length_is_not_taken_apart(hungarian):
    assert tr_name(name := "Rifles" + " 1" * 100_000) == name


def test_names_follow_a_change_of_language(hungarian):
    assert tr_name("Rifles 2") == "Puskások 2"
    use_catalog(gettext.NullTranslations())
    assert tr_name("Rifles 2") == "Rifles 2"


def assert_same_in_both_languages(stored):
    """`stored` makes something that would be written to a file or sent."""
    equipped.cache_clear()
    with pseudo_language():
        translated = msgspec.json.encode(stored())
    equipped.cache_clear()
    assert translated == msgspec.json.encode(stored())


@pytest.mark.parametrize(("name", "mission"), [("random-skirmish", "relic"), ("steading", "assault"), ("convoy", None)])
def test_a_battle_is_stored_alike_in_every_language(name, mission):
    def battle():
        map = load_map(name, mission)
        armies = armies_for(map, None)
        engine = Engine.start(field_for(map.field, armies), armies, 1)
        players = [make_player("normal", 1, side) for side in (0, 1)]
        while (decision := engine.decision) and engine.battle.round < 3:
            engine.give(players[decision.side].decide(engine.battle, decision))
        buildings = [building.name for building in engine.battle.buildings()]
        return SaveHeader.of(engine.battle, ("normal", "normal")), engine.record(), buildings

    assert_same_in_both_languages(battle)


def test_a_campaign_is_stored_alike_in_every_language():
    def after_the_first_battle():
        match = CampaignMatch(load_campaign(read_campaign("small-print"), 1, "rush").save)
        while not match.progress.past:
            take_step(match, "rush", "rush")
        return match.save.header, match.save

    assert_same_in_both_languages(after_the_first_battle)


def test_an_army_is_stored_alike_in_every_language():
    def units():
        return load_army("watch"), [new_unit(profile).name for profile in load_army_source("watch").profiles]

    assert_same_in_both_languages(units)
