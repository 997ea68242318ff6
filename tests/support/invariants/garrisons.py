"""What must hold of every garrison after every order."""


def check_garrisons(battle):
    garrisons = [unit for unit in battle.units if unit.holds and unit.models]
    assert len({unit.holds.id for unit in garrisons}) == len(garrisons), "a building has two garrisons"
    for unit in battle.units:
        assert unit.storming == any(battle.units[foe].holds for foe in unit.foes)
    for unit in () if battle.result else garrisons:
        building = battle.field.terrain[unit.holds.id - len(battle.units)]
        assert building.kind == "building" and building.area == unit.holds.area, f"{unit.name} holds no building"
        assert unit.squad and len(unit.models) <= building.capacity and unit.aboard is None
        assert not (unit.grounded or unit.carries or unit.away)
        assert all(building.area.contains(model.at) for model in unit.models), f"{unit.name} is outside its walls"
