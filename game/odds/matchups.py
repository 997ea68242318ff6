"""Two units set up for one volley or one round of a fight.

Models may stand on one spot here, as they never do in a battle: only so can all be at one range, or all in contact.
"""

import shapely
from msgspec.structs import replace

from game.geometry.formations.blocks import Block
from game.geometry.paths.courses import offset, pose_ahead
from game.geometry.shapes.areas import Area
from game.geometry.shapes.bodies import Body
from game.geometry.shapes.points import Pose
from game.model.battle import Battle, Phase
from game.model.battlefield import Battlefield, Edge, Terrain, TerrainKind, Zone
from game.model.profiles import Army, UnitEntry
from game.model.units import Face, TurnFlag, Unit
from game.odds.markov.unit_states import with_units
from game.rules.deployment.zone_placement import as_deployed, place_near
from game.rules.movement.spacing import placed_at
from game.rules.shooting.volleys import guns
from game.rules.special.weapon_area import area_of

_MARGIN = 500.0
_TURNS = {Face.FRONT: 0, Face.FLANK: 90, Face.REAR: 180}


def matchup(attacker: UnitEntry, defender: UnitEntry, skirmish: bool = False, room: float = 0.0) -> Battle:
    """A battle of these two units alone, with no general, amid an open table with `room` metres to spare."""
    size = 2 * (room + _MARGIN)
    top, bottom = Area.rectangle(0, 0, size, 1), Area.rectangle(0, size - 1, size, size)
    zones = Zone((top,), Edge.TOP), Zone((bottom,), Edge.BOTTOM)
    armies = Army(name=attacker.name, units=(attacker,)), Army(name=defender.name, units=(defender,))
    battle = Battle.muster(Battlefield(size=(size, size), zones=zones, skirmish=skirmish), armies)
    units = (_lined_up(replace(unit, deployed=True, away=False), (size / 2, size / 2, 0.0)) for unit in battle.units)
    return replace(battle, units=tuple(units), round=1, roll_off_winner=0)


def _lined_up(unit: Unit, front: Pose, width: float = 0.0) -> Unit:
    """The unit with the middle of its front edge at the pose. A squad spreads along `width`, from the middle."""
    files = unit.block.files if unit.block else unit.entry.files
    if files and not unit.out_of_ranks:
        count = len(unit.models)
        return unit.formed(Block(front[:2], front[2] % 360, min(files, count), count, unit.models[0].profile.base))
    pitch = max(model.body.base.width for model in unit.models)
    abreast = max(min(int(width / pitch + 1e-9), len(unit.models)), 1)
    places = sorted(((column - (abreast - 1) / 2) * pitch for column in range(abreast)), key=abs)
    models = []
    for number, model in enumerate(reversed(unit.models)):
        at = offset(front, places[number % abreast], -model.body.base.length / 2)
        models.append(replace(model, body=Body(model.body.base, at, front[2] % 360)))
    return replace(unit, models=tuple(reversed(models)))


def _side(unit: Unit, face: Face) -> tuple[Pose, float]:
    """The pose at the middle of a unit's side, looking out, and the width of that side that has models in it."""
    body = unit.block.outline if unit.block else unit.models[-1].body
    reach, width = (body.base.width, body.base.length) if face is Face.FLANK else (body.base.length, body.base.width)
    if unit.block and face is not Face.FRONT:
        full, last = unit.block.parts[0], unit.block.parts[-1]
        width = last[2] - last[0] if face is Face.REAR else full[3] - full[1]
    return pose_ahead((*body.at, body.facing + _TURNS[face]), reach / 2), width if unit.block else 0.0


def _about_face(pose: Pose) -> Pose:
    return (*pose[:2], pose[2] + 180)


def staged_fight(battle: Battle, unit: Unit, foe: Unit, charged: bool, face: Face = Face.FRONT) -> Battle:
    """The Fight phase, with the unit against that side of the foe, and each fighting nobody else."""
    if unit.holds:
        face = Face.FRONT
    elif not foe.block:
        face = Face.FRONT
        if not foe.vehicle and not foe.holds:
            # A squad lines up along the front of a regiment.
            width = unit.block.width if unit.block else 0.0
            front = (*foe.centre, 0.0)
            foe, unit = _lined_up(foe, front, width), _lined_up(unit, _about_face(front))
    if (foe.block or foe.vehicle) and not unit.holds:
        side, width = _side(foe, face)
        unit = _lined_up(unit, _about_face(side), width)
    turn_flags = tuple[TurnFlag, ...](flag for flag in unit.turn_flags if flag is not TurnFlag.CHARGED)
    if charged:
        turn_flags += (TurnFlag.CHARGED,)
    unit = replace(unit, foes=() if foe.hull else (foe.id,), sides_attacked=(), turn_flags=turn_flags, aboard=None)
    unit = replace(unit, has_fought=unit.has_fought and not charged, storming=bool(foe.holds))
    sides_attacked = () if face is Face.FRONT else ((unit.id, face),)
    foe = replace(foe, foes=() if foe.hull else (unit.id,), sides_attacked=sides_attacked, storming=bool(unit.holds))
    return replace(with_units(battle, unit, foe), phase=Phase.FIGHT, side=unit.side)


def staged_volley(
    battle: Battle,
    metres: float,
    face: Face = Face.FRONT,
    cover: int | None = None,
    aimed: bool = False,
    snap: bool = False,
) -> Battle:
    """The Shooting phase of a `matchup`, with every model of the first that far from the second.

    For a shot that is `aimed`, every model of the target is at just that range too. Against blasts and flames it
    stands as it would deploy, with its nearest model at that range.
    """
    unit, target = battle.units
    front = (battle.field.size[0] / 2, battle.field.size[1] / 2, 0.0)
    if not aimed and not target.vehicle and any(map(area_of, guns(unit))):
        target = _as_deployed(battle, target, front)
    elif target.block or aimed:
        target = _stacked(target, front)
    side = _side(target, face)[0] if target.vehicle else front
    unit = _stacked(unit, _about_face(pose_ahead(side, metres)))
    # Having rallied is the one cause of snap shots that changes nothing else about a volley.
    unit, terrain = replace(unit, turn_flags=(TurnFlag.RALLIED,) if snap else ()), []
    if cover:
        reach = min(model.body.base.length for model in target.models) / 4
        middles = [model.at for model in target.models]
        (left, right), (top, bottom) = ((min(each) - reach, max(each) + reach) for each in zip(*middles, strict=True))
        terrain.append(Terrain(kind=TerrainKind.COVER, area=Area.rectangle(left, top, right, bottom), cover=cover))
    field = replace(battle.field, terrain=tuple(terrain))
    return replace(battle, units=(unit, target), field=field, phase=Phase.SHOOTING)


def _as_deployed(battle: Battle, unit: Unit, front: Pose) -> Unit:
    """The unit in its block, or as the game would place a squad, with a model's front edge at the pose."""
    if unit.block:
        # An even number of files has no model in the middle.
        shift = unit.block.size / 2 * (1 - unit.block.files % 2)
        return unit.formed(unit.block.posed((*offset(front, shift, 0), front[2])))
    bare = replace(battle, units=tuple(replace(each, deployed=False) for each in battle.units))
    order = place_near(bare, unit, front[:2], shapely.box(0, 0, *battle.field.size), front[2])
    assert order
    placed = as_deployed(battle, order)
    foremost = min(placed.models, key=lambda model: (model.at[1] - model.body.base.radius, abs(model.at[0] - front[0])))
    dx, dy = front[0] - foremost.at[0], front[1] - foremost.at[1] + foremost.body.base.radius
    return placed_at(unit, [(x + dx, y + dy) for x, y in order.spots], front[2])


def _stacked(unit: Unit, front: Pose) -> Unit:
    """The unit with every model's front edge at the pose. A regiment's block stands there too."""
    models = tuple(
        replace(m, body=Body(m.body.base, offset(front, 0, -m.body.base.length / 2), front[2] % 360))
        for m in unit.models
    )
    return replace(unit, models=models, block=unit.block.posed(front) if unit.block else None)
