import json

import pytest

from game.files import scenario_keys
from game.files.armies.reader import load_army
from game.files.bundled import bundled
from game.files.maps import limits
from game.files.maps.loader import MAP_PROPERTIES
from game.files.matchup import field_for
from game.files.missions.reader import built_in_missions
from game.geometry.shapes.areas import Area
from game.model.battlefield import Placement
from game.model.scenario import Objective, Scenario, Scored, Trigger, When
from tests.support.sample_files import map_object, object_layer, properties, read, refusal, tag, warnings


def thing(kind, name="", id=1, **values):
    return map_object(kind, properties(**values), name=name, id=id)


def scenario_of(folder, *things):
    map = read(folder, object_layer(*things))
    assert not map.warnings
    return map.field.scenario


def test_every_property_of_a_trigger_is_read_as_text_in_any_case(tmp_path):
    written = {
        **{"When": " DELIVERS ", "SIDE": "2", "Unit": "Wagon", "objective": "gold", "Count": "3", "round": "2"},
        **{"After": "a, b,", "unless": "c", "Repeat": "Yes", "Say": "Done.", "Score 1": "-2", "score_2": "5"},
        **{"Exit": "TRUE", "remove": "Gate,wall", "revive": "1", "Win": "2", "Goal": "Go."},
    }
    (found,) = scenario_of(tmp_path, thing(" Triggers", "Home", **written)).triggers
    assert found.shape.equals(Area.rectangle(100, 50, 140, 70).polygon)
    assert found == Trigger(
        **{"name": "Home", "when": When.DELIVERS, "areas": found.areas, "side": 1, "unit": "Wagon", "count": 3},
        **{"objective": "gold", "round": 2, "after": ("a", "b"), "unless": ("c",), "repeat": True, "say": "Done."},
        **{"score": (-2, 5), "exit": True, "remove": ("Gate", "wall"), "revive": 0, "win": 1, "goal": "Go."},
    )


def test_triggers_are_in_the_order_of_their_ids_whatever_their_layers(tmp_path):
    layers = [object_layer(thing("trigger", str(id), id, when="end")) for id in (10, 2, 9)]
    map = read(tmp_path, *layers)
    assert [each.name for each in map.field.scenario.triggers] == ["2", "9", "10"]
    assert ['object 2 "2"' in place for place in map.trigger_places] == [True, False, False]


def test_numbers_that_tiled_leaves_at_zero_are_not_set(tmp_path):
    unset = dict.fromkeys(("side", "count", "round", "win", "revive"), 0)
    assert scenario_of(tmp_path, thing("trigger", when="end", **unset)).triggers == (Trigger(when=When.END),)


def test_an_object_drops_a_property_of_its_template_by_leaving_it_empty(tmp_path):
    template = bundled("maps") / "templates" / "trigger-loses.tx"
    item = tag("object", properties(unit="", goal="", count=50), id=1, template=template.as_posix())
    assert scenario_of(tmp_path, item).triggers == (Trigger(when=When.LOSES, side=1, count=50, win=0),)


def test_objectives_arrivals_and_the_maps_own_properties(tmp_path):
    own = properties(
        First_Turn="2", goal1="Hold.", role2="Raiders", reserves1="30", strength2="80", tie_break="no", Temper2="Wary"
    )
    things = object_layer(
        thing("objective", "Gold", Points="3", radius="20 m", side="2", scored="END", carried="true"),
        thing("unit", "Old Guard", side=1, Round="4", after="THE_alarm"),
        thing("trigger", "The alarm", when="start"),
    )
    field = read(tmp_path, own, things).field
    assert field.placements == (Placement("old-guard", 0, (120, 60), 0, 4, ("The alarm",)),)
    assert field.scenario == Scenario(
        objectives=(Objective((120, 60), "Gold", 3, 20, 1, Scored.END, True),),
        triggers=(Trigger(name="The alarm", when=When.START),),
        **{"first_turn": 1, "goals": ("Hold.", ""), "roles": ("", "Raiders"), "tie_break": False},
        **{"reserves": (30, 0), "strength": (100, 80), "tempers": ("steady", "wary")},
    )


@pytest.mark.parametrize(
    ("written", "head_start", "tie_break"),
    [
        ({}, True, True),
        ({"mission": "Usual"}, True, True),
        ({"mission": "NONE", "head_start": "usual"}, False, False),
        ({"mission": "none", "tie_break": "true"}, False, True),
    ],
)
def test_with_no_mission_only_objectives_and_triggers_count(tmp_path, written, head_start, tie_break):
    assert read(tmp_path, properties(**written)).field.scenario == Scenario(head_start=head_start, tie_break=tie_break)


def test_a_trigger_may_call_a_unit_by_its_name(tmp_path):
    armies = load_army("watch"), load_army("horde")
    unit = next(each for each in armies[1].units if each.name.lower() != each.key)
    field = read(tmp_path, object_layer(thing("trigger", when="loses", unit=unit.name.upper()))).field
    assert field_for(field, armies).scenario.triggers[0].unit == unit.key


@pytest.mark.parametrize(
    ("item", "words"),
    [
        (thing("trigger", when="entres"), 'Did you mean "enters"?'),
        (thing("trigger", when="sunrise", win=1), "Use one of: start, round"),
        (thing("trigger", when="end", win=3), "property win"),
        (thing("trigger", when="end", exit="true"), "nobody can exit"),
        (tag("object", properties(when="holds"), tag("point"), id=1, type="trigger"), "needs an area"),
        (map_object("trigger", properties(when="enters"), x=900), "needs an area on the table"),
    ],
)
def test_a_bad_trigger_is_refused_with_its_place(tmp_path, item, words):
    message = refusal(read, tmp_path, object_layer(item))
    assert words in message
    assert "object 1" in message


def test_the_limit_on_triggers(tmp_path):
    items = [thing("trigger", id=id, when="end") for id in range(1, limits.TRIGGERS + 2)]
    assert len(scenario_of(tmp_path, *items[:-1]).triggers) == 200
    assert "more than 200 triggers" in refusal(read, tmp_path, object_layer(*items))


@pytest.mark.parametrize(
    ("parts", "warning"),
    [
        ([object_layer(map_object(), name="Triggers")], ""),
        ([object_layer(thing("trigger", script="open_door"))], "has no property when"),
        ([object_layer(thing("trigger", when="touched", count="many"))], "never fires"),
        ([object_layer(thing("triger"))], 'Did you mean "trigger"?'),
        ([properties(mission="Take the mill. Then hold it.", first_turn="red")], '"mission" is ignored'),
        ([properties(mission="tiles.png")], '"mission" is ignored'),
    ],
)
def test_a_map_that_uses_our_words_for_its_own_ends_plays_as_if_it_did_not(tmp_path, parts, warning):
    map = read(tmp_path, *parts)
    assert map.field == read(tmp_path).field
    assert warning in warnings(map) if warning else not map.warnings


def test_an_authors_own_notes_change_no_objective_and_hold_back_no_unit(tmp_path):
    things = thing("objective", points="lots", radius="-1"), thing("unit", "a", round="yes", after="the duke")
    map = read(tmp_path, object_layer(properties(side=1), *things))
    assert map.field.scenario.objectives == (Objective((120, 60)),)
    assert map.field.placements == (Placement("a", 0, (120, 60), 0),)
    assert len(map.warnings) == 4


def test_a_layer_of_objectives_gives_them_its_properties(tmp_path):
    map = read(tmp_path, object_layer(properties(side=2, points=2), map_object(), name="Objectives"))
    assert map.field.scenario.objectives == (Objective((120, 60), points=2, side=1),)


def test_the_tiled_project_has_every_property_and_choice_and_its_defaults_change_nothing(tmp_path):
    text = (bundled("maps") / "steadfast.tiled-project").read_text()
    types = json.loads(text)["propertyTypes"]
    # A campaign's places have a class of the same name as a map's, and it comes later.
    classes = [each for each in reversed(types) if "members" in each]
    members = {each["name"]: {member["name"] for member in each["members"]} for each in classes}
    choices = {each["name"]: each["values"] for each in types if "values" in each}
    assert members["trigger"] == set(scenario_keys.TRIGGER)
    assert members["objective"] == set(scenario_keys.OBJECTIVE)
    assert members["unit"] == {"side", *scenario_keys.ARRIVAL}
    assert members["battle"] == set(MAP_PROPERTIES) - {"meters_per_tile"}
    assert (choices["when"][1:], choices["scored"]) == (list(When), list(Scored))
    assert choices["mission"][2:] == built_in_missions()

    things = object_layer(thing("trigger", when="round"), thing("objective"), thing("unit", "a", side=1))
    bare = read(tmp_path, things)
    (tmp_path / "a.tiled-project").write_text(text)
    in_project = read(tmp_path, things, class_="battle")
    assert (in_project.field, in_project.warnings, in_project.unknown_classes) == (bare.field, (), ())
