"""The log's lines about random shots, spent weapons and regeneration."""

from game.i18n import tr, tr_name, tr_plural, translatable
from game.model import events as ev
from game.model.profiles import ShotDice
from game.model.units import BodyPart, Model, Unit
from game.text.descriptions.injuries import stat_changes
from game.text.lists import join_with_commas
from game.text.log.lines import LoggedRoll, LogLine, action, detail, logged_roll_of

_MENDED = {
    BodyPart.LEFT_LEG: translatable("left leg mended"),
    BodyPart.RIGHT_LEG: translatable("right leg mended"),
    BodyPart.LEFT_ARM: translatable("left arm mended"),
    BodyPart.RIGHT_ARM: translatable("right arm mended"),
}


def describe_weapon_event(event: ev.WeaponEvent, unit: Unit) -> LogLine:
    match event:
        case ev.ShotsRolled():
            return _shots(event, unit)
        case ev.WeaponSpent():
            return detail(tr("{weapon} has one use, and is now spent.", weapon=tr_name(event.weapon.name)))
        case ev.RegenerationRolled():
            return action(_regeneration(event, unit.model(event.model)), logged_roll_of(event.roll))


def _shots(event: ev.ShotsRolled, unit: Unit) -> LogLine:
    text = tr_plural(
        "{weapon} rolls {dice} for its shots: {count} shot.",
        "{weapon} rolls {dice} for its shots: {count} shots.",
        event.shots,
        weapon=tr_name((event.weapon or unit).name),
        dice=event.kind.times(len(event.dice) // event.kind.dice),
    )
    why = tr("half of each die, rounded up") if event.kind is ShotDice.D3 else tr("one shot a pip")
    return detail(text, LoggedRoll(event.dice, why=why))


def _regeneration(event: ev.RegenerationRolled, model: Model) -> str:
    if not event.roll.passes:
        return tr("{model} fails to regenerate.", model=tr_name(model.profile.name))
    changes = [*([tr(_MENDED[event.limb])] if event.limb in _MENDED else []), *stat_changes(model, event.condition)]
    # Translators: {changes} is a list such as "left arm mended, WS 2 to 3".
    return tr("{model} regenerates: {changes}.", model=tr_name(model.profile.name), changes=join_with_commas(changes))
