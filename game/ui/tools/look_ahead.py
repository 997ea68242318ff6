"""The tool for the time in which a player at another computer decides. It gives no orders, and shows odds."""

from functools import partial

from game.i18n import tr, tr_name
from game.model.apply import apply
from game.model.battle import Battle, Phase
from game.model.events import PhaseBegan
from game.model.orders import Charge, Shoot
from game.model.refusals import Refusal
from game.odds.danger.next_turn import next_movement_phase
from game.rules.melee import charge_phase
from game.rules.shooting import shooting_phase
from game.rules.shooting.volleys import guns
from game.ui.odds_cards.charge import charge_summary
from game.ui.odds_cards.shot import chain_rows, volley_rows
from game.ui.tools.pointer import Pointer
from game.ui.tools.tool import Tool, cannot_act_rows, model_positions
from game.ui.widgets.cards import Divider, Rows, heading, remark


class LookAheadTool(Tool):
    """Any unit of either side can be selected. Pointing at an enemy of it shows the odds of shooting and charging."""

    @property
    def at_rest(self) -> bool:
        return True

    def point(self, pointer: Pointer | None) -> None:
        unit, target = self.unit, pointer.unit if pointer else None
        if unit and unit.on_table and target and target.side != unit.side:
            shot = self.selection.shot(unit, target)
            self.hover_card = self.results.rows(shot, partial(_odds_rows, self.battle, shot))
            self.preview_points = model_positions(unit, target)


def _odds_rows(battle: Battle, shot: Shoot) -> Rows:
    """What the unit could do to the target in this turn, if it is its side's, or else in its next."""
    unit = battle.units[shot.unit]
    now = bool(battle.round) and battle.side == unit.side
    if not (turn := battle if now else next_movement_phase(battle, unit.side)):
        return (remark(tr("{unit} has no more turns.", unit=tr_name(unit.name))),)
    when = tr("In this turn, if nobody moves.") if now else tr("In its next turn, if nobody moves.")
    shooting = (*_shot_rows(apply(turn, PhaseBegan(Phase.SHOOTING)), shot), Divider()) if guns(unit) else ()
    charging = _charge_rows(apply(turn, PhaseBegan(Phase.CHARGE)), Charge(shot.unit, shot.target))
    return *shooting, *charging, Divider(), remark(when)


def _shot_rows(battle: Battle, order: Shoot) -> Rows:
    if isinstance(refusal := shooting_phase.check_shot(battle, order), Refusal):
        return heading(tr("Shoot at {target}", target=tr_name(battle.units[order.target].name))), *cannot_act_rows(
            refusal
        )
    return *chain_rows(battle, order), *volley_rows(battle, order)


def _charge_rows(battle: Battle, order: Charge) -> Rows:
    title = heading(tr("Charge {unit}", unit=tr_name(battle.units[order.target].name)))
    if refusal := charge_phase.check(battle, order):
        return title, *cannot_act_rows(refusal)
    return title, *charge_summary(battle, order).rows
