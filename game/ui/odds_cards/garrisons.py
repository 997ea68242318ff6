"""What the cards add about a building that is held, or that a squad would hold."""

from game.i18n import tr, tr_name
from game.model.battle import Battle
from game.model.units import Unit
from game.odds.chances import leadership_chance
from game.rules.morale.leadership import leadership_test
from game.text.quantities import percent
from game.ui.widgets.cards import CardRow, Rows, heading, remark
from game.ui.widgets.theme import TEXT


def occupy_heading(building: Unit) -> CardRow:
    return heading(tr("Occupy {building}", building=tr_name(building.name)))


def collapse_rows(battle: Battle, target: int) -> Rows:
    """If the target is a held building, what its fall would do to the garrison."""
    if not (garrison := battle.garrison(target)):
        return ()
    fails = percent(1 - leadership_chance(leadership_test(battle, garrison)))
    text = tr(
        "If it falls, {unit} must get out, and then flees {chance} of the time.",
        unit=tr_name(garrison.name),
        chance=fails,
    )
    return (remark(text, TEXT),)


def storming_rows(target: Unit) -> Rows:
    if not target.holds:
        return ()
    return (remark(tr("It holds a building: up to ten models a side fight, with no bonus for charging or ranks.")),)
