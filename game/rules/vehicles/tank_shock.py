"""Tank shock, Death or Glory, and ramming."""

import math

import shapely

from game.geometry.paths.courses import Course
from game.geometry.shapes.arcs import quarter_by_diagonals
from game.geometry.shapes.bodies import shape_of
from game.geometry.shapes.points import EPSILON, path_length
from game.model.battle import Battle
from game.model.decisions import DeathOrGlory
from game.model.events import (
    DeathOrGloryTried,
    Fled,
    KindOfTest,
    LossCause,
    ModelsLost,
    MoveKind,
    Rammed,
    ShockDeclared,
)
from game.model.orders import Defy, Shock
from game.model.profiles import WeaponType
from game.model.rolls import Reason, ReasonCode, TargetNumber
from game.model.units import Face, Unit
from game.rules.dice import Purpose
from game.rules.morale.falling_back import fall_back
from game.rules.morale.leadership import leadership_test, take_leadership_test
from game.rules.movement.move_distances import allowances
from game.rules.special.registry import rules_in
from game.rules.special.vehicle_types import Skimmer
from game.rules.umpire import Procedure, Umpire
from game.rules.vehicles.driving import record_drive, record_terrain_tests, terrain_tests
from game.rules.vehicles.shock_path import ShockPath, shock_path
from game.rules.vehicles.stepping_aside import step_aside
from game.rules.wounds.aftermath import resolve_aftermath
from game.rules.wounds.attack_dice import resolve_attack
from game.rules.wounds.attacks import Attack
from game.rules.wounds.target_numbers import armour_on, to_harm

BUILDING_RAM_BONUS = 2


def tank_shock(umpire: Umpire, order: Shock) -> Procedure[None]:
    """Drives a tank down its lane, through the enemies in its way, and into whatever it rams."""
    battle, id = umpire.battle, order.unit
    way = shock_path(battle, order)
    assert isinstance(way, ShockPath)
    umpire.record(ShockDeclared(id, order.metres))
    tank = _Tank(umpire, id, way.course)
    broken: list[int] = []
    # On the way it meets terrain tests and enemy units, in whatever order they come.
    # All test on the Ld that they had as it set off.
    meetings = [(at, None) for at in terrain_tests(battle, battle.units[id], way.course)] + way.met
    for at, met in sorted(meetings, key=lambda meeting: round(meeting[0], 6)):
        if met is None:
            tank.test_terrain(at)
        elif umpire.unit(met).fleeing:
            broken.append(met)
        elif not take_leadership_test(umpire, met, KindOfTest.MORALE, leadership_test(battle, battle.units[met])):
            umpire.record(Fled(met))
            broken.append(met)
        elif death_or_glory_options(umpire.unit(met)):
            tank.clear_the_way()
            if isinstance(answer := (yield DeathOrGlory(1 - battle.side, met, id)), Defy):
                tank.face_death_or_glory(at, met, answer)
        if tank.stopped:
            break
    else:
        tank.drive_to(math.inf)
    tank.clear_the_way()
    if way.rammed is not None and not tank.stopped:
        _ram(umpire, id, way.rammed)
    resolve_aftermath(umpire)
    for each in broken:
        if umpire.unit(each).models:
            fall_back(umpire, each)


class _Tank:
    """The tank on its way. It is moved only when it must be, so that models need not step aside as it passes."""

    def __init__(self, umpire: Umpire, id: int, course: Course) -> None:
        self._umpire, self._id = umpire, id
        self._at_start, self._lane, self._ahead = umpire.unit(id), course, course
        self._gone = 0.0
        self._dice: list[int] = []

    @property
    def stopped(self) -> bool:
        tank = self._umpire.unit(self._id)
        return not tank.models or not any(allowances(tank))

    def test_terrain(self, at: float) -> None:
        self._dice += self._umpire.dice.roll(1, Purpose.DANGER)
        if self._dice[-1] == 1:
            self.drive_to(at)

    def drive_to(self, metres: float) -> None:
        umpire = self._umpire
        stretch = self._ahead.up_to(self._ahead.mark_at(metres - self._gone))
        if stretch.legs:
            record_drive(umpire, self._id, MoveKind.SHOCK, stretch, allowances(self._at_start)[0])
            self._gone += path_length(stretch.path)
            self._ahead = Course([stretch.poses[-1], self._lane.poses[-1]])
        record_terrain_tests(umpire, self._id, self._dice)
        self._dice = []

    def face_death_or_glory(self, at: float, unit: int, answer: Defy) -> None:
        """Drives so far down the lane, and faces Death or Glory there."""
        self.drive_to(at)
        _death_or_glory(self._umpire, unit, answer, self._id)
        if self.stopped and self._umpire.unit(self._id).has(Skimmer.name):
            # It comes down here, and not where it meant to.
            flown = self._lane.up_to(self._lane.mark_at(self._gone))
            landings = sum(map(bool, terrain_tests(self._umpire.battle, self._at_start, flown)))
            record_terrain_tests(self._umpire, self._id, list(self._umpire.dice.roll(min(landings, 1), Purpose.DANGER)))

    def clear_the_way(self) -> None:
        """Has models under the tank step aside, as they must while a player decides and once it has stopped."""
        tank = self._umpire.unit(self._id)
        if not tank.models:
            return
        for unit in self._umpire.battle.enemies(tank):
            if not unit.vehicle and not unit.holds and unit.gap_to(tank) < -EPSILON:
                step_aside(self._umpire, unit, self._id)


def death_or_glory_options(unit: Unit) -> list[Defy]:
    """Every attack that a model of the unit could make in Death or Glory."""
    found = []
    for model in unit.models:
        profile = model.profile
        keys: list[str | None] = [w.key for w in profile.weapons if (profile.BS if w.shoots else profile.WS) > 0]
        if profile.WS > 0 and not any(weapon.type is WeaponType.MELEE for weapon in profile.weapons):
            keys.append(None)
        found += [Defy(model.id, key) for key in dict.fromkeys(keys)]
    return found


def death_or_glory_attack(battle: Battle, unit: Unit, answer: Defy, tank: int) -> Attack:
    """The attack of Death or Glory: one shot at the front armour, or one blow at the rear."""
    profile = unit.model(answer.model).profile
    weapon = next((weapon for weapon in profile.weapons if weapon.key == answer.weapon), None)
    shot = weapon is not None and weapon.shoots
    S = weapon.S if weapon else 0
    if not weapon or weapon.type is WeaponType.MELEE:
        S += profile.S
    return Attack(
        unit=unit.id,
        target=tank,
        models=(answer.model,),
        weapon=weapon,
        count=1,
        hit=TargetNumber(1, (Reason(ReasonCode.DEATH_OR_GLORY),)),
        wound=to_harm(S, battle.units[tank].models, Face.FRONT if shot else Face.REAR),
        initiative=None if shot else profile.I,
    )


def _death_or_glory(umpire: Umpire, id: int, answer: Defy, tank: int) -> None:
    unit, before = umpire.unit(id), umpire.unit(tank).models
    umpire.record(DeathOrGloryTried(id, answer.model, tank))
    resolve_attack(umpire, death_or_glory_attack(umpire.battle, unit, answer, tank), before)
    if umpire.unit(tank).models == before:
        umpire.record(ModelsLost(id, (answer.model,), LossCause.CRUSHED))


def ram_attacks(battle: Battle, tank: Unit, target: Unit) -> list[Attack]:
    """The hit that the tank deals its target, and the one that it takes. `tank` stands where they meet."""
    face = Face.FRONT
    if not battle.building(target.id):
        body = target.models[0].body
        touch = shape_of(tank.models[0].body, 0.5).intersection(shape_of(body)).centroid
        face = Face.of(int(quarter_by_diagonals(body, shapely.get_coordinates([touch, shapely.Point(tank.centre)]))[0]))

    def hit(unit: Unit, own: Face, victim: Unit, theirs: Face) -> Attack:
        armour = unit.models[0].profile.armour
        assert armour
        bonus = BUILDING_RAM_BONUS if battle.building(unit.id) else sum(rule.ram_bonus for rule in rules_in(unit))
        S = math.ceil(armour_on(armour, own) / 2) + bonus
        side = None if battle.building(victim.id) else theirs
        automatic, wound = TargetNumber(1, (Reason(ReasonCode.RAM),)), to_harm(S, victim.models, side)
        return Attack(unit=unit.id, target=victim.id, models=(0,), weapon=None, count=1, hit=automatic, wound=wound)

    return [hit(tank, Face.FRONT, target, face), hit(target, face, tank, Face.FRONT)]


def _ram(umpire: Umpire, id: int, target: int) -> None:
    battle = umpire.battle
    umpire.record(Rammed(id, target))
    for attack in ram_attacks(battle, battle.units[id], battle.target(target)):
        resolve_attack(umpire, attack, battle.target(attack.target).models)
