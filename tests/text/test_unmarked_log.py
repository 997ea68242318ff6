"""In the pseudo-language, no English is left in the log, the refusals or the rulebook."""

from typing import get_args

import pytest

from game.files.help.glossary import term, terms, terms_in
from game.files.help.rulebook import Heading, Link, MarkdownImage, lines_of, page, pages, plain_text
from game.files.help.rulebook_search import search
from game.files.maps.loader import built_in_scenarios, load_map
from game.files.matchup import armies_for, field_for
from game.files.missions.reader import built_in_missions
from game.files.saves.event_checks import REASON_VALUE_COUNTS
from game.i18n import tr, tr_name
from game.model import events as ev
from game.model.battle import Battle
from game.model.battlefield import Landscape
from game.model.refusals import Refusal, RefusalCode
from game.model.rolls import Reason, ReasonCode
from game.players.hints import hint
from game.players.registry import make_player
from game.rules.engine import Engine
from game.rules.special.registry import RULES
from game.text.descriptions.terrain import objective_names, terrain_name
from game.text.log.events import describe_event
from game.text.log.transcript import transcript
from game.text.refusals import explain
from game.text.roll_reasons import reason_text
from game.text.scenario_words import label_text
from game.text.scenarios.goals import needs, role_name, standing
from game.text.scenarios.triggers import area_title, cause_text
from tests.conftest import FULL
from tests.support.pseudo_language import accented, pseudo_language, translate_names, unmarked
from tests.support.scenarios import varied_battle

PEOPLES_EVENTS = [ev.Conceded(0), *(ev.AnsweredUnasked(0, each, yes) for each in ev.Reaction for yes in (False, True))]


@pytest.fixture(autouse=True)
def language():
    with pseudo_language():
        yield


def test_only_extracted_messages_are_translated():
    assert tr("{unit} flees!", unit="Rifles") == "Rifles ƒĺééšø!"
    assert tr("Babel never saw this.") == "Babel never saw this."


def test_unmarked_text_is_reported_with_its_source():
    [line] = unmarked({f"{accented('Round')} 2, Rifles: no further harm": "a card"}, names=["Rifles"])
    assert line.startswith("'no further harm'") and "a card" in line and "game/text/descriptions/injuries.py:" in line


def test_the_log_of_battles_with_every_kind_of_event():
    unseen, found = set(get_args(ev.Event)) - set(map(type, PEOPLES_EVENTS)), []
    for seed in range(600 if FULL else 25):
        field, armies = varied_battle(seed)
        translate_names(armies, [field])
        engine, players = Engine.start(field, armies, seed), [make_player("random", seed, side) for side in (0, 1)]
        while decision := engine.decision:
            engine.give(players[decision.side].decide(engine.battle, decision))
        record, texts = engine.record(), {}
        for event, battle in zip(record.events, record.battles(), strict=False):
            line = describe_event(event, battle)
            remarks = [text for roll in line.rolls for text in (roll.why, roll.needs, roll.target, *roll.parts)]
            texts |= dict.fromkeys([line.text, *remarks], type(event).__name__)
            unseen.discard(type(event))
        texts[next(transcript(record))] = "the transcript's title"
        found += unmarked(texts)
        if found or not unseen:
            break
    assert not found, "\n".join(found)
    # The small sample may miss the rarest events.
    assert len(unseen) <= (0 if FULL else 12), unseen


def test_the_log_of_what_only_people_do():
    field, armies = varied_battle(0)
    translate_names(armies, [field])
    battle = Engine.start(field, armies, 0).battle
    texts = {describe_event(event, battle).text: event for event in PEOPLES_EVENTS}
    assert len(texts) == len(PEOPLES_EVENTS) and unmarked(texts) == []


def test_every_refusal_and_every_reason():
    translate_names(names=["Cooks", "Kitchen"])
    texts = {explain(Refusal(code, "Cooks 2", 12.0, "Kitchen")): code for code in RefusalCode}
    texts |= {reason_text(Reason(code, (2,) * REASON_VALUE_COUNTS.get(code, 0))): code for code in ReasonCode}
    assert unmarked(texts) == []


def names_on(field):
    marks = [area_title(trigger) for trigger in field.scenario.triggers if trigger.marked]
    places = [*map(terrain_name, field.terrain), *objective_names(field), *map(label_text, field.labels), *marks]
    return [tr_name(field.title), tr_name(field.scenario.title), *places]


@pytest.mark.parametrize("landscape", Landscape)
def test_the_names_on_random_maps(landscape):
    # Seeds that count up visit every layout in turn.
    names = [f"random-{landscape}{size}-{seed}" for size in ("", "-skirmish") for seed in range(40 if FULL else 10)]
    assert unmarked({text: name for name in names for text in names_on(load_map(name).field)}) == []


def test_the_words_of_every_scenario_and_mission():
    maps = [*map(load_map, built_in_scenarios()), *(load_map("ford", mission) for mission in built_in_missions())]
    for each in maps:
        armies = armies_for(each, None)
        battle = Battle.muster(field := field_for(each.field, armies), armies)
        texts = [*names_on(field), *(cause_text(battle, index) for index, _ in enumerate(field.scenario.triggers))]
        for side in (0, 1):
            texts += [role_name(field, side), *needs(battle, side), *standing(battle, side)]
        assert unmarked(dict.fromkeys(texts, each.name)) == []


def test_the_hints_of_a_battle():
    map, texts = load_map("steading", "relic"), {}
    armies = armies_for(map, None)
    engine = Engine.start(field_for(map.field, armies), armies, 1)
    while (decision := engine.decision) and engine.battle.round < 3:
        order, why = hint(engine.battle, decision)
        texts[why] = type(decision).__name__
        engine.give(order)
    assert len(texts) > 20 and unmarked(texts) == []


def test_the_rulebook():
    texts = {}
    for name, each in pages().items():
        for block in each.blocks:
            texts |= {plain_text(line): name for line in lines_of(block)}
            if isinstance(block, Heading | MarkdownImage):
                texts[block.text if isinstance(block, Heading) else block.caption] = name
    assert len(texts) > 300
    # An army file spells a special rule in the same way in every language, and N stands for its number.
    assert unmarked(texts, ["N", *(rule.name for rule in RULES)]) == []


def test_links_terms_and_the_search_work_in_another_language():
    links = [link for each in pages().values() for link in each.links() if link.anchor]
    assert links and all(link.anchor in (heading.anchor for heading in page(link.page).headings) for link in links)
    overwatch = term("overwatch")
    assert (overwatch.name, overwatch.link) == (accented("Overwatch"), Link("fighting.md", "overwatch"))
    assert [term(match[0]) for match in terms_in(f"2 × {accented('overwatch')}.")] == [overwatch]
    assert all(search(each.name)[0].link == each.link for each in terms().values())
