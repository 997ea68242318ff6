"""Each `when`, condition and action. `Staged` undoes and redoes each order, and `fired` saves and replays."""

import pytest

from game.files.maps import limits
from game.model import events as ev
from game.model.battle import Result, Verdict
from game.model.orders import Arrive, Disembark, Move, Shoot
from game.model.refusals import RefusalCode
from game.rules.missions.conditions import live_triggers
from tests.support.builders import squad, terrain, vehicle
from tests.support.scenarios import Staged, gunner, trigger

FORD = (400, 140, 600, 300)
BLUE, ORANGE = squad(1, (500, 100)), squad(1, (900, 650))


def shoot(table, unit, target):
    table.skip_to("shooting").unopposed(Shoot(unit, target))
    assert not table.battle.target(target).models
    return table


def test_start_fires_after_deployment_and_before_the_first_turn_and_says_its_text():
    table = Staged(BLUE, ORANGE, triggers=[trigger("start", name="dawn", say="The mist lifts.", score=(0, 2))])
    assert (table.fired, table.battle.score) == (["dawn"], (0, 2))
    assert "blue plays first.\nThe mist lifts. orange scores 2 points.\nRound 1" in table.log


@pytest.mark.parametrize(("repeat", "rounds"), [(False, [2]), (True, [2, 3])])
def test_round_fires_as_its_round_begins_and_with_repeat_as_each_later_one_does(repeat, rounds):
    table = Staged(BLUE, ORANGE, triggers=[trigger("round", round=2, repeat=repeat)]).play_out()
    moments = [table.after(event) for event in table.all(ev.TriggerFired)]
    assert [(battle.round, battle.side, battle.phase) for battle in moments] == [(n, 0, "rally") for n in rounds]
    assert len(table.fired) == len(rounds)


@pytest.mark.parametrize(("metres", "fired"), [(39.9, []), (40, ["ford"])])
def test_enters_goes_by_the_centre_of_a_model(metres, fired):
    table = Staged(BLUE, ORANGE, triggers=[trigger("enters", FORD, name="ford", side=0)])
    assert table.move(0, 0, metres + 100 - table.unit(0).centre[1]).fired == fired


def test_enters_counts_the_models_of_its_side_or_of_its_unit():
    triggers = [
        trigger("enters", FORD, name="two", side=0, count=2),
        trigger("enters", FORD, name="second", unit="BLUE1"),
        trigger("enters", FORD, name="orange", side=1),
    ]
    table = Staged([BLUE, squad(1, (550, 100))], ORANGE, triggers=triggers)
    assert table.move(0, 0, 60).fired == []
    assert table.move(1, 0, 60).fired == ["two", "second"]


def test_passing_through_an_area_is_not_entering_it():
    table = Staged(BLUE, ORANGE, triggers=[trigger("enters", (400, 120, 600, 150))])
    assert table.move(0, 0, 80).fired == []


def test_enters_repeats_only_for_a_newcomer():
    table = Staged([BLUE, squad(1, (550, 100))], ORANGE, triggers=[trigger("enters", FORD, name="toll", repeat=True)])
    assert table.move(0, 0, 60).skip_to("movement", round=2).move(0, 0, 20).fired == ["toll"]
    assert table.move(1, 0, 60).fired == ["toll", "toll"]


def test_holds_needs_its_rounds_running():
    table = Staged(
        squad(1, (500, 160)), ORANGE, triggers=[trigger("holds", FORD, name="ford", side=0, count=2)], rounds=5
    )
    table.skip_to("movement", round=2).move(0, 0, -60).skip_to("movement", round=3).move(0, 0, 60)
    assert table.skip_to("movement", round=4).fired == []
    assert table.skip_to("movement", round=5).fired == ["ford"]
    assert [event.rounds for event in table.all(ev.AreaHeld)] == [1, 0, 1, 2]
    assert "blue no longer holds “ford”." in table.log


def test_holds_needs_more_models_and_counts_afresh_when_it_repeats():
    holds = trigger("holds", FORD, side=0, count=2, repeat=True, score=(1, 0))
    assert Staged(squad(1, (450, 200)), squad(1, (550, 200)), triggers=[holds]).play_out().battle.score == (0, 0)
    assert Staged(squad(1, (450, 200)), ORANGE, triggers=[holds], rounds=5).play_out().battle.score == (2, 0)


def test_loses_a_unit_a_general_or_a_character():
    names = ("orange0", "general", "character", "orange2")
    triggers = [trigger("loses", name=name, side=1, unit=name, repeat=True, score=(1, 0)) for name in names]
    orange = [squad(1, (100, 650)), squad(1, (500, 650)).led_by().led_by().led_by().that(general=True), ORANGE]
    table = Staged([gunner((100, 100)), gunner((500, 100))], orange, triggers=triggers)
    assert shoot(table, 0, 2).fired == ["orange0"]
    assert shoot(table, 1, 3).fired == ["orange0", "general", "character"]
    # One unit, one general, and the two characters that are not the general.
    assert table.battle.score == (4, 0)


@pytest.mark.parametrize(("count", "repeat", "points"), [(75, False, 1), (76, False, 0), (25, False, 1), (25, True, 3)])
def test_loses_a_share_of_the_points(count, repeat, points):
    losses = trigger("loses", side=1, count=count, repeat=repeat, score=(1, 0))
    table = shoot(Staged(gunner((100, 100)), [squad(3, (100, 650)), ORANGE], triggers=[losses]), 0, 1)
    assert (table.battle.score[0], len(table.fired)) == (points, min(points, 1))


def test_loses_a_building_that_is_shot_down():
    mill = terrain("building", 80, 300, 140, 360, name="Mill", hp=1, armour=10)
    table = Staged(gunner((100, 100)), ORANGE, mill, triggers=[trigger("loses", name="mill", unit="mill", win=0)])
    assert shoot(table, 0, 2).fired == ["mill"]
    assert "blue wins. Mill is lost." in table.log


def test_a_trigger_that_the_last_loss_sets_off_decides_the_battle():
    table = Staged(gunner((100, 100)), ORANGE, triggers=[trigger("loses", side=1, count=100, win=1)])
    assert shoot(table, 0, 1).battle.result == Result(1, Verdict.TRIGGER, 0)


def test_end_fires_before_the_result_and_its_points_count():
    table = Staged(BLUE, ORANGE, triggers=[trigger("end", name="dusk", score=(0, 1))]).play_out()
    assert (table.fired, table.battle.round, table.battle.result) == (["dusk"], 3, Result(1, Verdict.OBJECTIVES))


def test_win_ends_the_battle_at_once_and_the_result_names_the_trigger():
    triggers = [trigger("end"), trigger("enters", FORD, name="ford", side=0, win=0), trigger("enters", FORD, win=1)]
    table = Staged(BLUE, ORANGE, triggers=triggers).move(0, 0, 60)
    assert (table.fired, table.battle.result) == (["ford"], Result(0, Verdict.TRIGGER, 1))
    assert table.log.endswith("blue wins. blue has reached “ford”.")


def test_after_and_unless_follow_the_order_of_the_triggers():
    triggers = [
        trigger("start", name="late", after=("B", "a")),
        trigger("start", name="a", unless=("b",)),
        trigger("start", name="b"),
        trigger("start", name="barred", unless=("nothing", "a")),
    ]
    assert Staged(BLUE, ORANGE, triggers=triggers).fired == ["a", "b", "late"]


def test_triggers_that_wait_on_themselves_or_on_nothing_are_not_live():
    after = {"self": "self", "x": "y", "y": "x", "lost": "nothing", "fine": "first"}
    triggers = [trigger("end", name=name, after=(other,)) for name, other in after.items()]
    table = Staged(BLUE, ORANGE, triggers=[*triggers, trigger("round", name="first", round=2)])
    assert live_triggers(table.battle) == {4, 5}
    assert table.play_out().fired == ["first", "fine"]


def test_the_longest_chain_of_repeating_triggers_fires_each_once():
    last = limits.TRIGGERS - 1
    chain = [trigger("start", name=str(n), after=(str(n + 1),) * (n < last), repeat=True) for n in range(last + 1)]
    assert Staged(BLUE, ORANGE, triggers=chain).fired == [str(n) for n in range(last, -1, -1)]


def test_exit_takes_units_off_safe_and_exits_counts_their_points():
    triggers = [
        trigger("exits", name="half", side=0, count=51, win=0),
        trigger("enters", FORD, name="road", side=0, exit=True, repeat=True),
    ]
    table = Staged([BLUE, squad(1, (550, 100))], ORANGE, triggers=triggers).move(0, 0, 60)
    assert (table.fired, table.unit(0).on_table, table.battle.destroyed_by(1)) == (["road"], False, 0)
    assert table.refuses(Arrive(0, ((500, 10),))) is RefusalCode.NOT_IN_RESERVE
    assert table.refuses(Move(0, (((500, 160), (500, 170)),))) is RefusalCode.NOT_ON_TABLE
    assert table.move(1, 0, 60).fired == ["road", "road", "half"]
    assert table.battle.result == Result(0, Verdict.TRIGGER, 0)


def test_a_side_that_has_left_by_an_exit_is_not_wiped_out():
    table = Staged(BLUE, ORANGE, triggers=[trigger("enters", FORD, exit=True)]).move(0, 0, 60).play_out()
    assert (table.battle.round, table.battle.result) == (3, Result(None, Verdict.LEVEL))


def test_a_transport_takes_a_named_passenger_through_an_exit():
    triggers = [
        trigger("enters", FORD, name="out", unit="blue0", exit=True),
        trigger("exits", name="safe", unit="blue0"),
    ]
    truck = vehicle((550, 100), capacity=5)
    table = Staged([squad(1, (510, 100)), truck, squad(1, (100, 100))], ORANGE, triggers=triggers)
    table.give(Move(0, ((table.unit(0).centre,),), embark=1))
    x, y, facing = table.unit(1).pose
    assert table.give(table.steer(1, (x, y + 60, facing))).fired == ["out", "safe"]
    assert [event.unit for event in table.all(ev.Exited)] == [1, 0]
    assert not table.unit(1).on_table and table.unit(0).absence == "exited"
    assert table.refuses(Disembark(0, ((550, 200),))) is RefusalCode.NOT_ON_TABLE


def test_remove_opens_the_ground_and_keeps_every_id():
    gate, house = terrain("building", 400, 120, 600, 140, name="Gate"), terrain("building", 50, 50, 90, 90)
    triggers = [trigger("round", round=2, name="open", remove=("gate",)), trigger("loses", name="lost", unit="gate")]
    table = Staged(BLUE, ORANGE, gate, house, triggers=triggers)
    assert table.refuses(table.shift(0, (0, 70)))
    assert table.skip_to("movement", round=2).move(0, 0, 70).fired == ["open", "lost"]
    assert table.first(ev.Moved).steps[0].cost == pytest.approx(70)
    assert [building.id for building in table.battle.buildings()] == [3]
    assert "Gate (Building) is gone." in table.log


def test_revive_brings_the_fallen_back_whole_in_any_round_and_they_still_count_as_lost():
    waves = trigger("round", name="wave", round=5, revive=1)
    table = shoot(Staged(gunner((100, 100)), squad(2, (900, 650)), triggers=[waves], rounds=6), 0, 1)
    assert table.battle.result is None
    # It lets one chance go by, long after ordinary reserves would be lost.
    table.skip_to("movement", side=1, round=6).give(Arrive(1, ((500, 700), (520, 700))))
    assert (table.fired, len(table.unit(1).models), table.unit(1).on_table) == (["wave"], 2, True)
    assert table.battle.destroyed_by(0) == 20


def test_an_exit_takes_any_unit_that_it_names_and_exits_counts_them():
    triggers = [
        trigger("enters", FORD, name="way out", unit="blue0, BLUE2,blue3", exit=True, repeat=True),
        trigger("exits", name="two", side=0, unit="blue0, blue2, blue3", count=2, score=(1, 0)),
    ]
    table = Staged([squad(1, (x, 100)) for x in (430, 470, 510, 550)], ORANGE, triggers=triggers)
    assert table.move(0, 0, 60).move(1, 0, 60).fired == ["way out"]
    assert table.move(2, 0, 60).fired == ["way out", "way out", "two"]
    assert "blue2 has reached “way out”." in table.log
    assert f"2 of {table.unit(0).name}, {table.unit(2).name} and {table.unit(3).name} have got away." in table.log


def test_loses_counts_the_units_and_the_terrain_that_it_names():
    names = "orange0, orange2, shed, orange0"
    triggers = [
        trigger("loses", name="each", side=1, unit=names, repeat=True),
        trigger("loses", name="two", side=1, unit=names, count=2),
        trigger("loses", name="all", side=1, unit=names, count=9),
        trigger("round", name="storm", round=2, remove=("shed",)),
    ]
    shed = terrain("building", 20, 600, 60, 640, name="Shed")
    orange = [squad(1, (x, 650)) for x in (500, 600, 700, 800)]
    table = Staged([gunner((x, 100)) for x in (500, 600, 700)], orange, shed, triggers=triggers)
    assert shoot(table, 0, 4).fired == []
    assert shoot(table, 1, 3).fired == ["each"]
    assert shoot(table, 2, 5).fired == ["each", "each", "two"]
    assert table.play_out().fired[3:] == ["storm", "each", "all"]
