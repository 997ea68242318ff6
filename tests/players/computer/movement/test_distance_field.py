import weakref

from msgspec.structs import replace

from game.model.battle import Battle
from game.players.computer.movement import distance_field
from game.players.computer.movement.distance_field import distance_field_for
from tests.support.builders import army, field, squad


def battle_and_distances(**values):
    battle = Battle.muster(field(**values), (army("blue", [squad(2, (0, 0))]), army("orange", [squad(2, (0, 0))])))
    return battle, distance_field_for(battle, battle.units[0])


def test_battles_on_one_map_share_their_tables_and_those_of_old_maps_are_freed():
    battle, first = battle_and_distances(title="first")
    table = weakref.ref(first.costs_to((300.0, 300.0)))
    again = replace(battle, field=replace(battle.field))
    assert distance_field_for(again, again.units[1]).costs_to((300.0, 300.0)) is table()
    del first
    for title in ("second", "third"):
        battle_and_distances(title=title)
    assert table() is None


def test_a_map_keeps_only_the_tables_that_were_used_last(monkeypatch):
    monkeypatch.setattr(distance_field, "_MOST_TABLES", 3)
    _, only = battle_and_distances(title="bounded")
    tables = {x: weakref.ref(only.costs_to((x, 300.0))) for x in (100.0, 200.0, 300.0, 100.0, 400.0)}
    assert {x for x, table in tables.items() if table() is not None} == {100.0, 300.0, 400.0}


def test_a_map_with_many_objectives_keeps_the_table_of_each(monkeypatch):
    monkeypatch.setattr(distance_field, "_MOST_TABLES", 3)
    battle, only = battle_and_distances(objectives=tuple((100.0 * n, 300.0) for n in range(1, 7)))
    tables = [weakref.ref(only.costs_to(goal)) for goal in battle.field.objectives]
    assert all(table() is not None for table in tables)
