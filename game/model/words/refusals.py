"""Why an order was refused, in words."""

from game.model.refusals import Bar, Refusal
from game.model.words.terms import metres

_SENTENCES = {
    Bar.BATTLE_OVER: "The battle is over.",
    Bar.WRONG_ANSWER: "{name} is not an order that can be given now.",
    Bar.NO_SUCH_UNIT: "There is no unit {name}.",
    Bar.NOT_YOURS: "{name} belongs to the other side.",
    Bar.NOT_AN_ENEMY: "{name} is not an enemy.",
    Bar.NOT_ON_TABLE: "{name} is not on the table.",
    Bar.NOT_THIS_UNIT: "The order must be for {name}.",
    Bar.NOT_A_CHOICE: "{name} is not one of the choices.",
    Bar.ALREADY_DEPLOYED: "{name} has already deployed.",
    Bar.WRONG_COUNT: "{name} needs one place for each of its models.",
    Bar.BAD_PATH: "Each path must start where its model of {name} stands.",
    Bar.OUTSIDE_ZONE: "{name} must stand wholly inside its deployment zone.",
    Bar.NO_ROOM: "{name} does not fit in the deployment zone. Choose a smaller army or a larger zone.",
    Bar.NO_ROOM_LEFT: "That would leave no room for {name} to deploy.",
    Bar.OFF_TABLE: "{name} must stay on the table.",
    Bar.IMPASSABLE: "{name} cannot enter impassable ground.",
    Bar.THROUGH_ENEMY: "{name} cannot pass through an enemy.",
    Bar.OVERLAP: "That would stand on top of {name}.",
    Bar.NEAR_ENEMY: "Too close to {name} by {metres}: only a charge ends within 15 m of an enemy.",
    Bar.TOO_FAR: "Too far by {metres}.",
    Bar.CHAIN: "{name} must end in one chain with gaps of at most 30 m: {metres} too spread out.",
    Bar.CHAIN_NO_CLOSER: "{name} is split, so its move must bring its parts closer.",
    Bar.LOCKED: "{name} is locked in melee.",
    Bar.FLEEING: "{name} is fleeing, and takes no orders.",
    Bar.GROUNDED: "{name} has gone to ground.",
    Bar.RALLIED: "{name} has only just rallied, and cannot charge.",
    Bar.MOVED: "{name} has already moved.",
    Bar.RAN: "{name} ran this turn.",
    Bar.FIRED: "{name} has already fired.",
    Bar.FIRED_UNWIELDY: "{name} fired a rapid fire or heavy weapon, and cannot charge.",
    Bar.DECLARED: "{name} has already tried a charge this turn.",
    Bar.OVERWATCH_SPENT: "{name} has already fired overwatch this turn.",
    Bar.TARGET_LOCKED: "{name} is locked in melee, and cannot be shot at.",
    Bar.NO_WEAPON: "{name} has nothing to shoot with.",
    Bar.NO_SUCH_WEAPON: "The unit has no gun called {name}.",
    Bar.OUT_OF_SIGHT: "{name} is out of sight.",
    Bar.OUT_OF_RANGE: "{name} is out of range by {metres}.",
}


def explain(refusal: Refusal) -> str:
    return _SENTENCES[refusal.bar].format(name=refusal.name, metres=metres(refusal.metres))
