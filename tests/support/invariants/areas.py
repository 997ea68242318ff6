"""What must hold of every blast, flame and cloud of smoke, worked out with shapely alone."""

import math

import shapely

from game.model import events as ev

SLACK = 0.02


def check_area_event(battle, event, cores):
    """`battle` is as it stood before the event, and `cores` gives the shapes of some models with their radii."""

    def gaps(unit, shape):
        if unit.holds:
            return {model.id: unit.holds.area.polygon.distance(shape) for model in unit.models}
        shapes, reaches = cores(unit.models)
        return dict(zip((model.id for model in unit.models), shapely.distance(shapes, shape) - reaches, strict=True))

    if isinstance(event, ev.BlastLanded):
        _check_blast(battle, event, gaps)
    elif isinstance(event, ev.FlameFired):
        _check_flame(battle, event, gaps)
    elif isinstance(event, ev.PhaseBegan) and event.phase == "movement":
        assert all(cloud.side != battle.side for cloud in battle.smoke), "smoke outlasted its firer's next turn"


def _barred(battle, event, unit):
    return unit.side == battle.units[event.unit].side or unit.locked


def _check_blast(battle, event, gaps):
    radius, touched = event.circle.radius, dict(event.touched)
    pips = math.dist(event.aimed, event.circle.at) / 15
    assert round(pips, 6) in ((0,) if event.die is None else (event.die, math.ceil(event.die / 2))), "a wrong scatter"
    if "smoke" in event.weapon.rules:
        assert not touched, "smoke did harm"
        return
    for unit in battle.standing():
        if unit.flyer:
            assert unit.id not in touched, f"a blast hit {unit.name} in the air"
            continue
        if _barred(battle, event, unit):
            assert min(gaps(unit, shapely.Point(event.aimed)).values()) > radius - SLACK, f"aimed at {unit.name}"
        for id, gap in gaps(unit, shapely.Point(event.circle.at)).items():
            assert abs(gap - radius) < SLACK or (id in touched.get(unit.id, ())) == (gap < radius), unit.name


def _check_flame(battle, event, gaps):
    wedge, touched = shapely.Polygon(event.wedge.corners), dict(event.touched)
    assert math.isclose(wedge.area, event.weapon.range**2 / 6) and touched, "a wrong wedge"
    firer = battle.units[event.unit]
    source = (firer.id, event.model) if firer.aboard is None else (firer.aboard, 0)
    for unit in battle.standing():
        if unit.holds and unit is firer:
            continue
        for id, gap in gaps(unit, wedge).items():
            hit = id in touched.get(unit.id, ())
            assert not hit or (gap < SLACK and not unit.flyer), f"a flame hit {unit.name} without touching it"
            if _barred(battle, event, unit) and not unit.flyer and (unit.id, id) != source:
                assert not hit and gap > -SLACK, f"a flame touched {unit.name}"
