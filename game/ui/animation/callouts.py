"""The few words that float over a unit when something happens to it."""

from typing import NamedTuple

from game.i18n import tr, tr_name, tr_plural, translatable
from game.model import events as ev
from game.model.battle import Battle
from game.model.events import Event, KindOfTest
from game.model.units import BodyPart, VehicleEffect
from game.text.descriptions.powers import lasting_effects
from game.text.descriptions.terrain import objective_in_sentence
from game.text.lists import join_with_commas
from game.text.quantities import metres_text
from game.text.roll_reasons import rule_label
from game.text.value_labels import label, stat_label
from game.ui.graphics.pixels import Colour
from game.ui.widgets.theme import ACCENT, BAD, DIM, GOOD, TEXT

_ACTIONS: dict[type[Event], str] = {
    ev.BuildingDestroyed: translatable("Falls to ruins"),
    ev.WentFlatOut: translatable("Flat out"),
    ev.ShockDeclared: translatable("Tank shock!"),
    ev.Rammed: translatable("Rams!"),
    ev.DeathOrGloryTried: translatable("Death or Glory!"),
    ev.Embarked: translatable("Embarks"),
    ev.Disembarked: translatable("Disembarks"),
    ev.FlewOff: translatable("Flies off"),
}
# What is said of a test that is failed, and of one that is passed.
_TESTS = {
    KindOfTest.CLIMB: (translatable("Stopped"), translatable("Climbs")),
    KindOfTest.BREAK: (translatable("Breaks"), translatable("Holds")),
    KindOfTest.FEAR: (translatable("Afraid: WS 1"), translatable("Unafraid")),
    KindOfTest.REFORM: (translatable("Cannot reform"), translatable("Reforms")),
    KindOfTest.KEEP_FEET: (translatable("Knocked down"), translatable("Keeps its feet")),
    KindOfTest.POWER: (translatable("Not heeded"), translatable("Heeded")),
    KindOfTest.PINNING: (translatable("Pinned"), translatable("Not pinned")),
    KindOfTest.WITHDRAW: (translatable("Held fast"), translatable("Withdraws")),
    KindOfTest.HIT_AND_RUN: (translatable("Held fast"), translatable("Breaks away")),
    KindOfTest.STAND_UP: (translatable("Stays down"), translatable("Stands up")),
}
_OTHER_TESTS = translatable("Fails its test"), translatable("Holds")
_INJURIES = {
    BodyPart.LEFT_LEG: translatable("Hit in the left leg"),
    BodyPart.RIGHT_LEG: translatable("Hit in the right leg"),
    BodyPart.LEFT_ARM: translatable("Hit in the left arm"),
    BodyPart.RIGHT_ARM: translatable("Hit in the right arm"),
    BodyPart.BODY: translatable("Hit in the body"),
    BodyPart.HEAD: translatable("Hit in the head"),
}
_LOSSES = {
    ev.LossCause.LEFT_BEHIND: translatable("{number} lost: left behind"),
    ev.LossCause.CRUSHED: translatable("{number} lost: crushed"),
    ev.LossCause.NO_ROOM: translatable("{number} lost: no room"),
    ev.LossCause.FELL: translatable("{number} lost with the bridge"),
}


class Callout(NamedTuple):
    unit: int
    text: str
    colour: Colour


def callout_for(event: Event, battle: Battle) -> Callout | None:
    """The words for an event, if it has any. `battle` is as it stood just before the event."""
    match event:
        case ev.HitRolled() if not event.hits:
            return Callout(event.target, tr("Missed"), DIM)
        case ev.WoundRolled() if not event.roll.passes:
            return Callout(
                event.target, tr_plural("{count} hit, no wounds", "{count} hits, no wounds", event.roll.tries), DIM
            )
        case ev.SaveRolled() | ev.FeelNoPainRolled() if event.roll.passes:
            return Callout(event.unit, tr_plural("{count} saved", "{count} saved", event.roll.passes), TEXT)
        case ev.Slain():
            return Callout(event.unit, tr_plural("{count} slain", "{count} slain", len(event.models)), BAD)
        case ev.Wounded():
            stat = stat_label("HP" if battle.target(event.unit).vehicle else "W")
            return Callout(event.unit, f"−{event.lost} {stat}", BAD)
        case ev.Tested():
            words = _TESTS.get(event.trial, _OTHER_TESTS)
            return Callout(event.unit, tr(words[event.passed]), GOOD if event.passed else BAD)
        case ev.DistanceRolled():
            return Callout(event.unit, tr("Rolls {distance}", distance=metres_text(event.metres)), ACCENT)
        case ev.ChargeRolled() if event.reaches:
            return Callout(event.unit, tr("Rolls {total}: charge!", total=sum(event.dice)), GOOD)
        case ev.ChargeRolled():
            return Callout(event.unit, tr("Rolls {total}: falls short", total=sum(event.dice)), BAD)
        case ev.OpenedFire(overwatch=True):
            return Callout(event.unit, tr("Overwatch"), ACCENT)
        case ev.AreaHit() if battle.target(event.target).side == battle.units[event.unit].side:
            return Callout(event.target, tr("Friendly fire!"), BAD)
        case ev.RegenerationRolled() if event.roll.passes:
            return Callout(event.unit, tr("Regenerates"), GOOD)
        case ev.PowerTried():
            return Callout(event.unit, tr_name(event.power.name), ACCENT)
        case ev.CastRolled(passed=False):
            return Callout(event.unit, tr("The casting fails"), BAD)
        case ev.PowerBackfired():
            return Callout(event.unit, tr("Backfires!"), BAD)
        case ev.PowerBegan() if effects := lasting_effects(event.effect.power):
            friendly = event.effect.side == battle.units[event.unit].side
            return Callout(event.unit, join_with_commas(effects), GOOD if friendly else BAD)
        case ev.Healed():
            down = battle.units[event.unit].model(event.model).injuries.down
            return Callout(event.unit, tr("Helped up") if down else f"+1 {stat_label('W')}", GOOD)
        case ev.WentToGround():
            return Callout(event.unit, tr("Goes to ground"), ACCENT)
        case ev.Embarked() | ev.Disembarked() if battle.building(event.transport):
            return Callout(event.unit, tr("Occupies") if isinstance(event, ev.Embarked) else tr("Comes out"), ACCENT)
        case ev.Exited() if battle.units[event.unit].on_table:
            return Callout(event.unit, tr("Gets away"), GOOD)
        case ev.PickedUp():
            return Callout(
                event.unit,
                tr("Picks up {objective}", objective=objective_in_sentence(battle.field, event.objective)),
                ACCENT,
            )
        case ev.Fled():
            return Callout(event.unit, tr("Flees!"), BAD)
        case ev.BrokeRanks():
            return Callout(event.unit, tr("Breaks ranks"), ACCENT)
        case ev.Moved(kind=ev.MoveKind.REFORM) if battle.units[event.unit].out_of_ranks:
            return Callout(event.unit, tr("Forms up"), GOOD)
        case ev.RuleLost():
            return Callout(event.unit, tr("Loses {rule}", rule=rule_label(event.rule)), BAD)
        case ev.Rallied():
            return Callout(event.unit, tr("Rallies"), GOOD)
        case ev.Destroyed():
            return Callout(event.unit, label(event.fate), BAD)
        case ev.Injured():
            return Callout(event.unit, tr(_INJURIES[event.part]), BAD)
        case ev.BuildingDestroyed() if battle.is_bridge(event.unit):
            return Callout(event.unit, tr("Collapses"), ACCENT)
        case ev.ModelsLost():
            return Callout(event.unit, tr(_LOSSES[event.mishap], number=len(event.models)), BAD)
    return _for_vehicles(event)


def _for_vehicles(event: Event) -> Callout | None:
    match event:
        case ev.ArmourRolled() if not event.roll.passes:
            return Callout(event.target, tr("The armour holds"), DIM)
        case ev.DamageRolled():
            return Callout(event.unit, label(event.damage), BAD)
        case ev.EffectBegan(effect=VehicleEffect.JINKING):
            return Callout(event.unit, tr("Jinks"), ACCENT)
        case ev.Wrecked(exploded=False):
            return Callout(event.unit, tr("Wrecked"), BAD)
    words = _ACTIONS.get(type(event))
    return Callout(event.unit, tr(words), ACCENT) if words and isinstance(event, ev.VehicleEvent) else None
