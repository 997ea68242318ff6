"""Why an order was refused, in words."""

from game.i18n import tr, tr_name, translatable
from game.model.refusals import Refusal, RefusalCode
from game.text.quantities import metres_text, with_chosen_distances

_SENTENCES = {
    RefusalCode.BATTLE_OVER: translatable("The battle is over."),
    RefusalCode.NOT_ASKED: translatable("It is for the other side to decide."),
    RefusalCode.CONCEDES_FOR_OTHER: translatable("A side can concede only for itself."),
    # Translators: {name} is a kind of order as a program names it, such as Shoot.
    RefusalCode.WRONG_ANSWER: translatable("{name} is not an order that can be given now."),
    # Translators: {name} is a field of an order as a program names it.
    RefusalCode.MALFORMED: translatable('That order has a value for "{name}" that is not possible.'),
    # Translators: {name} is a number.
    RefusalCode.NO_SUCH_UNIT: translatable("There is no unit {name}."),
    # Translators: in this refusal and most others, {name} is a unit.
    RefusalCode.NOT_YOURS: translatable("{name} belongs to the other side."),
    RefusalCode.NOT_AN_ENEMY: translatable("{name} is not an enemy."),
    RefusalCode.NOT_ON_TABLE: translatable("{name} is not on the table."),
    RefusalCode.NOT_THIS_UNIT: translatable("The order must be for {name}."),
    RefusalCode.NOT_A_CHOICE: translatable("{name} is not one of the choices."),
    RefusalCode.MODEL_NOT_A_CHOICE: translatable("That model is not one of the choices."),
    RefusalCode.ATTACK_NOT_A_CHOICE: translatable("That attack is not one of the choices."),
    RefusalCode.NO_RESERVES: translatable("This battle is too short for reserves to arrive."),
    RefusalCode.GENERAL_IN_RESERVE: translatable("{name} has the general, who must start on the table."),
    RefusalCode.RESERVE_FULL: translatable("{name} would put more than half of the army's points off the table."),
    RefusalCode.IN_RESERVE: translatable("{name} is in reserve."),
    RefusalCode.NOT_IN_RESERVE: translatable("{name} is not in reserve."),
    RefusalCode.TOO_EARLY: translatable("{name} is in reserve, and cannot arrive before round 2."),
    RefusalCode.NO_WAY_ON: translatable("{name} has no way there from its home edge."),
    RefusalCode.MARCHES_STRAIGHT_ON: translatable("{name} must march straight on from its home edge."),
    RefusalCode.NO_ROOM_TO_ARRIVE: translatable("There is no room for {name} to arrive here."),
    RefusalCode.CANNOT_DROP: translatable("{name} cannot drop, unless every one of its models has Drop."),
    RefusalCode.DROP_TOO_NEAR: translatable("A drop there is {distance} too near {name}."),
    RefusalCode.TRANSPORT_LANDED: translatable("{name} has only just landed, so nobody can get out."),
    RefusalCode.ALREADY_DEPLOYED: translatable("{name} has already deployed."),
    RefusalCode.WRONG_COUNT: translatable("{name} needs one place for each of its models."),
    RefusalCode.BAD_PATH: translatable("The move must start where {name} stands."),
    RefusalCode.OUTSIDE_ZONE: translatable("{name} must stand wholly inside its deployment zone."),
    RefusalCode.NO_ROOM: translatable(
        "{name} of {army} does not fit in the deployment zone. Choose a smaller army or a larger zone."
    ),
    RefusalCode.NO_ROOM_LEFT: translatable("That would leave no room for {name} to deploy."),
    RefusalCode.OFF_TABLE: translatable("{name} must stay on the table."),
    RefusalCode.IMPASSABLE: translatable("{name} cannot enter impassable ground."),
    RefusalCode.THROUGH_ENEMY: translatable("{name} cannot pass through an enemy or a vehicle."),
    RefusalCode.OVERLAP: translatable("That would stand on top of {name}."),
    RefusalCode.NEAR_ENEMY: translatable(
        "Too close to {name} by {distance}: only a charge ends within 15 m of an enemy."
    ),
    RefusalCode.TOO_FAR: translatable("Too far by {distance}."),
    # Translators: a chain is a squad's models standing each near the next.
    RefusalCode.CHAIN: translatable(
        "{name} must end in one chain with gaps of at most 30 m: {distance} too spread out."
    ),
    RefusalCode.CHAIN_NO_CLOSER: translatable(
        "{name} is split, so its move must bring its parts 15 m closer: {distance} more."
    ),
    RefusalCode.LOCKED: translatable("{name} is locked in melee."),
    RefusalCode.FLEEING: translatable("{name} is fleeing, and takes no orders."),
    RefusalCode.GROUNDED: translatable("{name} has gone to ground."),
    RefusalCode.RALLIED: translatable("{name} has only just rallied, and cannot charge."),
    RefusalCode.MOVED: translatable("{name} has already moved."),
    RefusalCode.RAN: translatable("{name} ran or went flat out this turn."),
    RefusalCode.FIRED: translatable("{name} has already fired."),
    RefusalCode.FIRED_UNWIELDY: translatable("{name} fired a rapid fire or heavy weapon, and cannot charge."),
    RefusalCode.DECLARED: translatable("{name} has already tried a charge this turn."),
    RefusalCode.OVERWATCH_SPENT: translatable("{name} has already fired overwatch this turn."),
    RefusalCode.TARGET_LOCKED: translatable("{name} is locked in melee, and cannot be shot at."),
    RefusalCode.NO_SUCH_POWER: translatable('That model has no power called "{name}".'),
    RefusalCode.POWER_TRIED: translatable("{name} has already tried a power this turn."),
    RefusalCode.CASTER_DOWN: translatable("{name} is down, and cannot use a power."),
    RefusalCode.UNDER_POWER: translatable("{name} is already under this power."),
    RefusalCode.NO_EFFECT: translatable("This power would do nothing to {name}."),
    RefusalCode.UNHURT: translatable("{name} has nobody to heal."),
    RefusalCode.NOT_FLEEING: translatable("{name} is not fleeing."),
    RefusalCode.FLIES_ON: translatable("{name} is a flyer, and cannot make an extra move."),
    RefusalCode.NO_WEAPON: translatable("{name} has nothing to shoot with."),
    # Translators: {name} is a weapon.
    RefusalCode.NO_SUCH_WEAPON: translatable("The unit has no gun called {name}."),
    RefusalCode.SPLIT_TWICE: translatable("Split fire names each target, and each kind of weapon, only once."),
    RefusalCode.SPLIT_OVERWATCH: translatable("Overwatch is fired only at the charger."),
    RefusalCode.NOBODY_LEFT_TO_FIRE: translatable("Nobody is left to fire at {name}: a model fires one weapon."),
    RefusalCode.AIR_OR_GROUND: translatable("{name} fires at the air or at the ground, and not at both in one turn."),
    RefusalCode.TOO_FEW_FIRE_POINTS: translatable("{name} has too few fire points for so many targets."),
    RefusalCode.OUT_OF_SIGHT: translatable("{name} is out of sight."),
    RefusalCode.OUT_OF_RANGE: translatable("{name} is out of range by {distance}."),
    RefusalCode.TOO_CLOSE: translatable("{name} is inside the weapon's least range by {distance}."),
    RefusalCode.MOVES_OTHERWISE: translatable("{name} does not move in that way."),
    RefusalCode.BAD_NUMBER: translatable("That order for {name} holds a number that is not possible."),
    RefusalCode.NOT_A_MARCH: translatable("{name} moves straight, or wheels about a front corner."),
    RefusalCode.NOT_A_DRIVE: translatable("{name} moves straight, or turns on the spot."),
    RefusalCode.BLOCKED: translatable("{name} cannot pass through impassable ground, enemies or vehicles."),
    RefusalCode.CANNOT_MOVE: translatable("{name} cannot move."),
    RefusalCode.FRONTAGE: translatable("{name} must stand in 3 to 10 files, or in one rank of all that are left."),
    RefusalCode.KEEPS_CENTRE: translatable("{name} reforms on the spot, and keeps its centre."),
    RefusalCode.REFORMED: translatable("{name} reformed this turn, and cannot charge."),
    RefusalCode.OUT_OF_ARC: translatable("{name} is outside the arc of fire."),
    RefusalCode.NOT_AHEAD: translatable("{name} is not in the regiment's front arc."),
    RefusalCode.NO_ROOM_TO_FORM: translatable("{name} has no room to form up like that."),
    RefusalCode.NO_ROOM_TO_PLACE: translatable("There is no room for {name} where the map places it."),
    RefusalCode.NOTHING_TO_UNDO: translatable(
        "An order cannot be undone once a die is rolled or the other player has chosen."
    ),
    RefusalCode.NOTHING_TO_REDO: translatable("There is nothing to redo."),
    # Translators: a block is the rectangle that a regiment stands in.
    RefusalCode.NO_FIT: translatable("The block could not fit against {name}."),
    RefusalCode.NO_WIDE_WAY: translatable("There is no way to {name} as wide as the block."),
    RefusalCode.BROKE_RANKS: translatable("{name} broke ranks this turn, and can form up in a later one."),
    RefusalCode.OUT_OF_RANKS: translatable("{name} is out of its ranks, and cannot charge until it has formed up."),
    RefusalCode.TOO_SPREAD_TO_FORM: translatable(
        "{name} is too spread out to form up: every model must be within one move of the block."
    ),
    RefusalCode.LOSES_CONTACT: translatable("{name} must stay in contact with the same enemies."),
    RefusalCode.FEWER_IN_CONTACT: translatable("{name} would have fewer models in contact."),
    # Translators: {name} is a weapon.
    RefusalCode.AREA_SNAP: translatable("The {name} cannot fire a snap shot."),
    RefusalCode.AREA_AIMED: translatable("The {name} covers an area, and cannot make an aimed shot."),
    RefusalCode.AREA_AT_FLYER: translatable("{name} is a flyer, which no blast or flame can hit."),
    RefusalCode.TOUCHES_FRIEND: translatable("That would touch your own {name}."),
    RefusalCode.TOUCHES_FIGHT: translatable("That would touch {name}, which is locked in melee."),
    RefusalCode.FLAME_MISSES: translatable("The flame must touch a model of {name} that its firer sees."),
    RefusalCode.MARK_OUT_OF_SIGHT: translatable("That place is out of sight, or outside the arc of fire."),
    RefusalCode.MARK_OUT_OF_RANGE: translatable("That place is too far or too near by {distance}."),
    RefusalCode.MARK_OFF_TABLE: translatable("That place is off the table."),
    # Translators: {name} is a weapon.
    RefusalCode.COVERS_NO_AREA: translatable("The unit has no blast or flame called {name}."),
    RefusalCode.NOT_SMOKE: translatable("The unit has no smoke called {name}."),
    RefusalCode.NOT_A_GRENADE: translatable("The unit has no grenade called {name} to throw."),
    RefusalCode.CANNOT_AIM_AT: translatable(
        "Outside a skirmish, only a character or a monster of {name} has parts to aim at. A precise weapon may pick "
        "out any model but a vehicle."
    ),
    RefusalCode.AIM_NEEDS_PART: translatable("A shot aimed at {name} must name a part of the body."),
    RefusalCode.AIM_TOO_HARD: translatable("Nobody in {name} has the BS for that shot."),
    RefusalCode.AIM_SNAP: translatable("A snap shot cannot be aimed."),
    RefusalCode.STUNNED: translatable("{name} is stunned."),
    RefusalCode.IMMOBILISED: translatable("{name} is immobilised."),
    RefusalCode.ONLY_WALKERS: translatable("{name} cannot do that: of vehicles, only walkers can."),
    RefusalCode.NOT_LOCKED: translatable("{name} is not in a fight."),
    RefusalCode.TRIED_TO_WITHDRAW: translatable("{name} has tried to withdraw, and strikes no blows this turn."),
    RefusalCode.WITHDREW: translatable("{name} has withdrawn, and does nothing more this turn."),
    RefusalCode.VEHICLES_STAND: translatable("{name} is a vehicle, and vehicles never flee."),
    RefusalCode.NO_HIT_AND_RUN: translatable("{name} does not have Hit and run."),
    RefusalCode.ONLY_SQUADS: translatable("{name} is not a squad."),
    RefusalCode.SPECIAL_RULE: translatable("{name} has a special rule that forbids it."),
    RefusalCode.AIRBORNE: translatable("{name} is a flyer, and cannot be charged."),
    RefusalCode.TOO_HEAVY: translatable("{name} is heavy, and never goes flat out."),
    RefusalCode.SHOCKED: translatable("{name} made a tank shock this turn."),
    RefusalCode.NOT_A_TANK: translatable("{name} is not a tank."),
    RefusalCode.NO_RUN_UP: translatable("{name} needs a clear run of 30 m before it hits anything: {distance} more."),
    RefusalCode.NO_ROOM_TO_TURN: translatable("{name} has no room to turn that way."),
    RefusalCode.PERCHED: translatable("{name} must come off impassable ground before it can make a tank shock."),
    RefusalCode.TURN_TOO_SHARP: translatable("{name} cannot turn that far."),
    RefusalCode.TOO_SLOW: translatable("{name} must fly {distance} farther."),
    RefusalCode.NOT_YET: translatable("{name} enters in round 2."),
    RefusalCode.BAD_ENTRY: translatable(
        "{name} enters from a point on its home edge, and only when it is off the table."
    ),
    RefusalCode.BEARER_CANNOT_RUN: translatable("{name} carries an objective, and cannot run."),
    RefusalCode.BEARER_CANNOT_EMBARK: translatable(
        "{name} carries an objective, and cannot enter a transport or a building."
    ),
    RefusalCode.NOT_A_TRANSPORT: translatable("{name} has no room for any squad."),
    RefusalCode.EMBARKS_ONLY_IN_MOVE: translatable("{name} can get in only as its move in the Movement phase."),
    RefusalCode.TRANSPORT_FULL: translatable("{name} has no room for this squad."),
    RefusalCode.FAR_FROM_TRANSPORT: translatable("Too far from {name} by {distance}."),
    RefusalCode.CUT_OFF: translatable("A wall, an enemy or another vehicle is between the squad and {name}."),
    RefusalCode.NO_WAY_OUT: translatable("{name} has no way out to there."),
    RefusalCode.NO_ROOM_TO_GET_OUT: translatable("{name} has no room to get out."),
    RefusalCode.ABOARD: translatable("{name} is aboard a transport."),
    RefusalCode.NOT_ABOARD: translatable("{name} is not aboard a transport."),
    RefusalCode.EMBARKED: translatable("{name} got in this turn."),
    RefusalCode.TRANSPORT_TOO_FAST: translatable("{name} has moved too far for anyone to get out."),
    RefusalCode.TRANSPORT_FLAT_OUT: translatable("{name} went flat out, so its passengers cannot fire."),
    RefusalCode.PASSENGERS_FIRED: translatable("The passengers of {name} have fired, so it cannot go flat out."),
    RefusalCode.UNLOADED: translatable("{name} has unloaded, and cannot move."),
    RefusalCode.CLIMBED_OUT: translatable("{name} got out of a closed vehicle or a building, and cannot charge."),
    RefusalCode.NO_FIRE_POINTS: translatable("{name} has no fire points."),
    RefusalCode.CANNOT_JINK: translatable("{name} cannot jink."),
    RefusalCode.IN_BUILDING: translatable("{name} is inside a building."),
    RefusalCode.BUILDING_HELD: translatable("{name} is already held."),
    RefusalCode.BUILDING_OUTSIDE_ZONE: translatable("{name} is not in this side's deployment zone."),
    RefusalCode.ENEMY_AT_WALLS: translatable("An enemy is within 15 m of {name}, so nobody can enter it."),
    RefusalCode.ROOF_TAKEN: translatable("A skimmer stands on {name}, so nobody can enter it."),
}


def explain(refusal: Refusal) -> str:
    """The sentence that tells a player why the order cannot be given."""
    sentence = with_chosen_distances(tr(_SENTENCES[refusal.code]))
    return sentence.format(name=tr_name(refusal.name), army=tr_name(refusal.army), distance=metres_text(refusal.metres))
