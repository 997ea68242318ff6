"""The log's lines about vehicles, their passengers, and buildings."""

from game.i18n import tr, tr_name, tr_plural, translatable
from game.model import events as ev
from game.model.battle import Battle, Phase
from game.model.events import DamageResult
from game.model.rolls import Roll
from game.model.units import Unit, VehicleEffect
from game.text.lists import join_names
from game.text.log.lines import LoggedRoll, LogLine, action, detail, logged_roll_of, pip_distance_text
from game.text.quantities import metres_text
from game.text.roll_reasons import reasons_text

_DAMAGE = {
    DamageResult.SHAKEN: translatable("Damage roll of {total}: shaken."),
    DamageResult.STUNNED: translatable("Damage roll of {total}: stunned."),
    DamageResult.WEAPON_DESTROYED: translatable("Damage roll of {total}: weapon destroyed."),
    DamageResult.IMMOBILISED: translatable("Damage roll of {total}: immobilised."),
    DamageResult.EXPLODES: translatable("Damage roll of {total}: explodes."),
}
_EFFECT_BEGINS = {
    VehicleEffect.SHAKEN: translatable("{unit} is shaken: only snap shots until the end of its next turn."),
    VehicleEffect.STUNNED: translatable(
        "{unit} is stunned: it cannot move, and fires snap shots, until the end of its next turn."
    ),
    VehicleEffect.JINKING: translatable("{unit} jinks: 4+ cover, but only snap shots until the end of its next turn."),
    VehicleEffect.IMMOBILISED: translatable("{unit} is immobilised."),
}
_FLYER_STUNNED = translatable(
    "{unit} is stunned: it flies straight on, and fires snap shots, until the end of its next turn."
)
_EFFECT_ENDS = {
    VehicleEffect.SHAKEN: translatable("{unit} is no longer shaken."),
    VehicleEffect.STUNNED: translatable("{unit} is no longer stunned."),
    VehicleEffect.JINKING: translatable("{unit} is no longer jinking."),
    VehicleEffect.IMMOBILISED: translatable("{unit} is no longer immobilised."),
}


def describe_vehicle_event(event: ev.VehicleEvent, unit: Unit, battle: Battle) -> LogLine:
    name = tr_name(unit.name)
    match event:
        case ev.ArmourRolled():
            remark = tr("a penetrating hit costs 2 HP in melee") if battle.phase is Phase.FIGHT else ""
            return detail(_armour_roll(event.roll, battle.target(event.target)), logged_roll_of(event.roll, remark))
        case ev.DamageRolled():
            roll = LoggedRoll((event.die,), why=reasons_text(event.reasons))
            return detail(tr(_DAMAGE[event.damage], total=event.total), roll)
        case ev.CrashRolled() if event.roll.passes:
            return detail(tr("{unit} stays in the air.", unit=name), logged_roll_of(event.roll))
        case ev.CrashRolled():
            return detail(tr("{unit} crashes.", unit=name), logged_roll_of(event.roll))
        case ev.EffectBegan(effect=VehicleEffect.STUNNED) if unit.flyer:
            return detail(tr(_FLYER_STUNNED, unit=name))
        case ev.EffectBegan():
            line = action if event.effect is VehicleEffect.JINKING else detail
            return line(tr(_EFFECT_BEGINS[event.effect], unit=name))
        case ev.EffectEnded():
            return action(tr(_EFFECT_ENDS[event.effect], unit=name))
        case ev.WeaponLost():
            weapon = unit.models[0].profile.weapons[event.index]
            return detail(tr("{unit} loses its {weapon}, picked at random.", unit=name, weapon=tr_name(weapon.name)))
        case ev.Wrecked(exploded=True):
            return detail(tr("{unit} explodes!", unit=name))
        case ev.Wrecked():
            return detail(tr("{unit} is wrecked.", unit=name))
        case ev.ExplosionRolled():
            text = tr("The blast hits every model within {distance}.", distance=metres_text(event.metres))
            return detail(text, LoggedRoll(event.dice, why=pip_distance_text()))
        case ev.BuildingDestroyed() if battle.is_bridge(event.unit):
            return detail(tr("{bridge} collapses.", bridge=name))
        case ev.BuildingDestroyed():
            return detail(tr("{building} falls to ruins.", building=name))
        case ev.WentFlatOut():
            return action(tr("{unit} goes flat out.", unit=name))
        case ev.ShockDeclared():
            distance = metres_text(event.metres)
            return action(tr("{unit} makes a tank shock of up to {distance}.", unit=name, distance=distance))
        case ev.Rammed():
            return action(tr("{unit} rams {target}.", unit=name, target=tr_name(battle.target(event.target).name)))
        case ev.DeathOrGloryTried():
            model = tr_name(unit.model(event.model).profile.name)
            return action(tr("{model} of {unit} tries Death or Glory.", model=model, unit=name))
        case ev.Embarked() if battle.building(event.transport):
            return action(
                tr("{unit} occupies {building}.", unit=name, building=tr_name(battle.target(event.transport).name))
            )
        case ev.Disembarked() if battle.building(event.transport):
            return _leaves_building(unit, battle.target(event.transport))
        case ev.Embarked():
            transport = tr_name(battle.units[event.transport].name)
            return action(tr("{unit} embarks on {transport}.", unit=name, transport=transport))
        case ev.Disembarked():
            transport = tr_name(battle.units[event.transport].name)
            return action(tr("{unit} gets out of {transport}.", unit=name, transport=transport))
        case ev.Entered():
            return action(tr("{unit} flies in.", unit=name))
        case ev.FlewOff():
            return detail(tr("{unit} flies off the table, and will be back next turn.", unit=name))


def _leaves_building(unit: Unit, building: Unit) -> LogLine:
    if not building.models:
        return detail(tr("{unit} scrambles clear of what is left of its building.", unit=tr_name(unit.name)))
    if unit.fleeing:
        return detail(
            tr(
                "{unit} runs out of {building} by the far side.",
                unit=tr_name(unit.name),
                building=tr_name(building.name),
            )
        )
    return action(tr("{unit} comes out of {building}.", unit=tr_name(unit.name), building=tr_name(building.name)))


def _armour_roll(roll: Roll, target: Unit) -> str:
    glance = roll.needs.value
    if glance is None:
        return tr("The armour of {target} cannot be harmed.", target=tr_name(target.name))
    # Translators: {needs} is such as "4 glances, 5+ penetrates", and {hits} is such as "1 glancing hit" or "no harm".
    return tr(
        "Armour of {target} ({needs}): {hits}.",
        target=tr_name(target.name),
        needs=_armour_needs(glance),
        hits=_armour_hits(roll.dice, glance),
    )


def _armour_needs(glance: int) -> str:
    if glance < 1:
        return tr("any roll penetrates")
    if glance < 6:
        return tr("{glance} glances, {penetrate}+ penetrates", glance=glance, penetrate=glance + 1)
    return tr("{glance} glances", glance=glance)


def _armour_hits(dice: tuple[int, ...], glance: int) -> str:
    hits = []
    if glancing := dice.count(glance):
        hits.append(tr_plural("{count} glancing hit", "{count} glancing hits", glancing))
    if penetrating := sum(die > glance for die in dice):
        hits.append(tr_plural("{count} penetrating hit", "{count} penetrating hits", penetrating))
    return join_names(hits) or tr("no harm")
