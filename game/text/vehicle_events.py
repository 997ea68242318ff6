"""What happens to vehicles, in words."""

from game.model import events as ev
from game.model.battle import Battle, Phase
from game.model.units import Unit, VehicleEffect
from game.text.log_line import LineParts, LoggedRoll, LogLevel, logged_roll_of
from game.text.phrases import join_names, metres_text, pluralised, reasons_text

_EFFECTS = {
    VehicleEffect.SHAKEN: "is shaken: only snap shots until the end of its next turn",
    VehicleEffect.STUNNED: "is stunned: it cannot move, and fires snap shots, until the end of its next turn",
    VehicleEffect.JINKING: "jinks: 4+ cover, but only snap shots until the end of its next turn",
    VehicleEffect.IMMOBILISED: "is immobilised",
}


def _armour(event: ev.ArmourRolled, target: Unit) -> str:
    glance, dice = event.roll.needs.value, event.roll.dice
    if glance is None:
        return f"The armour of {target.name} cannot be harmed."
    needed = "any roll penetrates" if glance < 1 else f"{glance} glances" + f", {glance + 1}+ penetrates" * (glance < 6)
    hits = (dice.count(glance), "glancing"), (sum(die > glance for die in dice), "penetrating")
    done = join_names([pluralised(number, f"{kind} hit") for number, kind in hits if number]) or "no harm"
    return f"Armour of {target.name} ({needed}): {done}."


def describe_vehicle_event(event: ev.VehicleEvent, unit: Unit, battle: Battle) -> LineParts:
    name, action, detail = unit.name, LogLevel.ACTION, LogLevel.DETAIL
    match event:
        case ev.ArmourRolled():
            melee = "a penetrating hit costs 2 HP in melee" if battle.phase is Phase.FIGHT else ""
            return _armour(event, battle.target(event.target)), detail, [logged_roll_of(event.roll, melee)]
        case ev.DamageRolled():
            return (
                f"Damage roll of {event.total}: {event.damage}.",
                detail,
                [LoggedRoll((event.die,), why=reasons_text(event.reasons))],
            )
        case ev.CrashRolled():
            return (
                f"{name} {'stays in the air' if event.roll.passes else 'crashes'}.",
                detail,
                [logged_roll_of(event.roll)],
            )
        case ev.EffectBegan(effect=VehicleEffect.STUNNED) if unit.flyer:
            return (
                f"{name} is stunned: it flies straight on, and fires snap shots, until the end of its next turn.",
                detail,
                [],
            )
        case ev.EffectBegan():
            return f"{name} {_EFFECTS[event.effect]}.", action if event.effect is VehicleEffect.JINKING else detail, []
        case ev.EffectEnded():
            return f"{name} is no longer {event.effect}.", action, []
        case ev.WeaponLost():
            return f"{name} loses its {unit.models[0].profile.weapons[event.index].name}, picked at random.", detail, []
        case ev.Wrecked():
            return f"{name} explodes!" if event.exploded else f"{name} is wrecked.", detail, []
        case ev.ExplosionRolled():
            return (
                f"The blast hits every model within {metres_text(event.metres)}.",
                detail,
                [LoggedRoll(event.dice, why="15 m a pip")],
            )
        case ev.BuildingDestroyed():
            return f"{name} falls to ruins.", detail, []
        case ev.WentFlatOut():
            return f"{name} goes flat out.", action, []
        case ev.ShockDeclared():
            return f"{name} makes a tank shock of up to {metres_text(event.metres)}.", action, []
        case ev.Rammed():
            return f"{name} rams {battle.target(event.target).name}.", action, []
        case ev.DeathOrGloryTried():
            return f"{unit.model(event.model).profile.name} of {name} tries Death or Glory.", action, []
        case ev.Embarked():
            return f"{name} embarks on {battle.units[event.transport].name}.", action, []
        case ev.Disembarked():
            return f"{name} gets out of {battle.units[event.transport].name}.", action, []
        case ev.Entered():
            return f"{name} flies in.", action, []
        case ev.FlewOff():
            return f"{name} flies off the table, and will be back next turn.", detail, []
