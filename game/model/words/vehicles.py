"""What happens to vehicles, in words."""

from game.model import events as ev
from game.model.battle import Battle, Phase
from game.model.units import Effect, Unit
from game.model.words.lines import Level, Said, Throw, throw_of
from game.model.words.terms import count, listed, metres, reasons

_AFFLICTIONS = {
    Effect.SHAKEN: "is shaken: only snap shots until the end of its next turn",
    Effect.STUNNED: "is stunned: it cannot move, and fires snap shots, until the end of its next turn",
    Effect.JINKING: "jinks: 4+ cover, but only snap shots until the end of its next turn",
    Effect.IMMOBILISED: "is immobilised",
}


def _armour(event: ev.ArmourRolled, target: Unit) -> str:
    glance, dice = event.roll.needs.value, event.roll.dice
    if glance is None:
        return f"The armour of {target.name} cannot be harmed."
    needed = "any roll penetrates" if glance < 1 else f"{glance} glances" + f", {glance + 1}+ penetrates" * (glance < 6)
    hits = (dice.count(glance), "glancing"), (sum(die > glance for die in dice), "penetrating")
    done = listed([count(number, f"{kind} hit") for number, kind in hits if number]) or "no harm"
    return f"Armour of {target.name} ({needed}): {done}."


def of_vehicle(event: ev.VehicleEvent, unit: Unit, battle: Battle) -> Said:
    name, action, detail = unit.name, Level.ACTION, Level.DETAIL
    match event:
        case ev.ArmourRolled():
            melee = "a penetrating hit costs 2 HP in melee" if battle.phase is Phase.FIGHT else ""
            return _armour(event, battle.target(event.target)), detail, [throw_of(event.roll, melee)]
        case ev.DamageRolled():
            return (
                f"Damage roll of {event.total}: {event.damage}.",
                detail,
                [Throw((event.die,), why=reasons(event.reasons))],
            )
        case ev.CrashRolled():
            return f"{name} {'stays in the air' if event.roll.passes else 'crashes'}.", detail, [throw_of(event.roll)]
        case ev.Afflicted(effect=Effect.STUNNED) if unit.flyer:
            return (
                f"{name} is stunned: it flies straight on, and fires snap shots, until the end of its next turn.",
                detail,
                [],
            )
        case ev.Afflicted():
            return f"{name} {_AFFLICTIONS[event.effect]}.", action if event.effect is Effect.JINKING else detail, []
        case ev.Recovered():
            return f"{name} is no longer {event.effect}.", action, []
        case ev.WeaponLost():
            return f"{name} loses its {unit.models[0].profile.weapons[event.index].name}, picked at random.", detail, []
        case ev.Wrecked():
            return f"{name} explodes!" if event.exploded else f"{name} is wrecked.", detail, []
        case ev.BlastRolled():
            return (
                f"The blast hits every model within {metres(event.metres)}.",
                detail,
                [Throw(event.dice, why="15 m a pip")],
            )
        case ev.Razed():
            return f"{name} falls to ruins.", detail, []
        case ev.WentFlatOut():
            return f"{name} goes flat out.", action, []
        case ev.ShockDeclared():
            return f"{name} makes a tank shock of up to {metres(event.metres)}.", action, []
        case ev.Rammed():
            return f"{name} rams {battle.target(event.target).name}.", action, []
        case ev.Defied():
            return f"{unit.model(event.model).profile.name} of {name} tries Death or Glory.", action, []
        case ev.Embarked():
            return f"{name} embarks on {battle.units[event.transport].name}.", action, []
        case ev.Disembarked():
            return f"{name} gets out of {battle.units[event.transport].name}.", action, []
        case ev.Entered():
            return f"{name} flies in.", action, []
        case ev.FlewOff():
            return f"{name} flies off the table, and will be back next turn.", detail, []
