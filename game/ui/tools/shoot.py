"""The tool for the Shooting phase: volleys, aimed shots, a vehicle's arcs and main weapon, and running instead."""

from functools import partial

from msgspec.structs import replace

from game.geometry.shapes.arcs import Quarter, quarter_by_diagonals
from game.geometry.shapes.points import as_array
from game.i18n import tr, tr_plural, translatable
from game.model.orders import Run, Shoot
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Model, Unit
from game.rules.eligibility import cannot_shoot
from game.rules.melee import charge_phase
from game.rules.movement.move_distances import flat_out, full_skill_weapons, speed
from game.rules.previews import lines_of_fire
from game.rules.shooting import shooting_phase
from game.rules.shooting.targeting import as_firer
from game.rules.shooting.volleys import Volley
from game.rules.wounds.hit_locations import uses_hit_locations
from game.text.lists import join_with_commas
from game.text.quantities import metres_text
from game.text.refusals import explain
from game.ui.odds_cards.aimed_shot import aimed_shot_rows
from game.ui.odds_cards.attacks import attack_rows, target_rows
from game.ui.odds_cards.losses import volley_rows
from game.ui.table.arcs import block_arc, draw_armour, middle_of_arc, weapon_arc
from game.ui.table.canvas import TableCanvas
from game.ui.tools.attack import AttackTool
from game.ui.tools.pointer import Pointer
from game.ui.tools.prompt import Prompt
from game.ui.tools.tool import model_positions
from game.ui.widgets import keys
from game.ui.widgets.buttons import ESCAPE, Button
from game.ui.widgets.cards import CardRow, Divider, Rows, heading, remark
from game.ui.widgets.theme import ACCENT, BAD, TEXT

# Each has the sentence for a unit that can only shoot, for one that may run, and for one that may go flat out.
_ENEMY_INSTRUCTIONS = (
    translatable("Click a marked enemy for {unit} to shoot at."),
    translatable("Click a marked enemy for {unit} to shoot at, or run."),
    translatable("Click a marked enemy for {unit} to shoot at, or go flat out."),
)
_BUILDING_INSTRUCTIONS = (
    translatable("Click a building for {unit} to shoot at."),
    translatable("Click a building for {unit} to shoot at, or run."),
    translatable("Click a building for {unit} to shoot at, or go flat out."),
)
_NO_TARGET_INSTRUCTIONS = (
    translatable("{unit} has no target."),
    translatable("{unit} has no target. It may run instead."),
    translatable("{unit} has no target. It may go flat out instead."),
)


class ShootTool(AttackTool):
    """While `_aiming`, a click picks a model, which is kept in `_aim`, and a card asks where to hit it."""

    def first_choice(self) -> int:
        units = self.decision.units
        return next((id for id in units if any(shooting_phase.shootable(self.battle, self.battle.units[id]))), units[0])

    def select(self, id: int | None) -> None:
        self.firing_unit = id if id in self.decision.units else None
        self._main: str | None = None
        self._aiming = False
        self._aim: tuple[Shoot, Model] | None = None
        super().select(id)

    @property
    def _buildings(self) -> list[Unit]:
        """The buildings that the selected unit may shoot at."""
        if not (unit := self.attacker):
            return []
        return (
            self.results.get((unit.id, "walls"), partial(shooting_phase.targets, self.battle, unit, buildings=True))
            or []
        )

    def order(self, unit: Unit, target: Unit) -> Shoot:
        return Shoot(unit.id, target.id, self.selection.withheld(unit), main=self._main)

    def cannot_attack(self, unit: Unit) -> Refusal | None:
        return cannot_shoot(unit)

    def pointed(self, pointer: Pointer) -> Unit | None:
        pieces = ((each, self.battle.building(each.id)) for each in self._buildings)
        return pointer.unit or next((each for each, piece in pieces if piece and piece.area.contains(pointer.at)), None)

    def changed(self) -> None:
        super().changed()
        self._aim = None

    @property
    def warning(self) -> str:
        if not (unit := self.attacker) or not unit.on_table or not self.targets:
            return ""
        battle, targets, sample = self.battle, self.targets, self.order(unit, unit)

        def would_lose_a_charge() -> bool:
            volleys = (shooting_phase.check_shot(battle, replace(sample, target=target.id)) for target in targets)
            forbidden = (isinstance(volley, Volley) and volley.forbids_charge for volley in volleys)
            return bool(charge_phase.targets(battle, unit)) and any(forbidden)

        if self.results.get((sample, "charge"), would_lose_a_charge):
            return tr("Rapid fire and heavy weapons forbid a charge. Click them off to keep it.")
        return ""

    def point(self, pointer: Pointer | None) -> None:
        super().point(None if self._aim else pointer)
        if self._aiming and pointer and self.target:
            if model := self._model_to_aim_at(pointer):
                self.hover_card = (heading(tr("Aim at {model}", model=model.profile.name)),)
            else:
                self.hover_card = (remark(explain(Refusal(RefusalCode.CANNOT_AIM_AT, self.target.name)), BAD),)

    def _aimable(self, target: Unit) -> list[Model]:
        """The target's models that can be aimed at."""
        return [model for model in target.models if uses_hit_locations(self.battle.field, model)]

    def _model_to_aim_at(self, pointer: Pointer) -> Model | None:
        aimable = self._aimable(pointer.unit) if pointer.unit else []
        return pointer.model if pointer.model in aimable else next(iter(aimable), None)

    def click(self, pointer: Pointer) -> None:
        unit, target = self.attacker, self.pointed(pointer)
        if not (self._aiming and unit and target and target.side != self.side):
            super().click(pointer)
        elif model := self._model_to_aim_at(pointer):
            self._aim = self.order(unit, target), model

    def prompt(self) -> Prompt | None:
        if not self._aim:
            return super().prompt()
        (order, model), battle = self._aim, self.battle
        rows = self.results.rows((order, model.id), partial(aimed_shot_rows, battle, order, model, self.selection.give))
        about = model_positions(as_firer(battle, battle.units[order.unit]), battle.units[order.target])
        return Prompt(
            self.decision.side, rows, (Button("do not aim", tr("Do not aim"), self.back, ESCAPE),), about, width=464
        )

    def back(self) -> bool:
        if not self._aiming:
            return super().back()
        self._toggle_aiming()
        return True

    def _choose_main(self, key: str) -> None:
        self._main = key
        self.changed()

    def _toggle_aiming(self) -> None:
        self._aiming, self._aim = not self._aiming, None

    def preview(self, unit: Unit, target: Unit) -> Rows:
        order = self.order(unit, target)
        volley, firer = shooting_phase.check_shot(self.battle, order), as_firer(self.battle, unit)
        assert isinstance(volley, Volley)
        firing = {id for attack in volley.attacks for id in attack.models}
        self.lines = lines_of_fire(self.battle, firer, target, firing)
        if self.battle.building(target.id):
            title = tr("Shoot at {target}", target=target.name)
        else:
            title = tr(
                "Shoot at {target}, {distance} away", target=target.name, distance=metres_text(firer.gap_to(target))
            )
        facts = []
        if not unit.vehicle:
            facts.append(
                tr_plural("{count} of {total} fire", "{count} of {total} fire", len(firing), total=len(unit.models))
            )
        if target.vehicle:
            facts.append(tr_plural("{count} HP left", "{count} HP left", target.models[0].profile.W))
        rows: list[CardRow] = [
            heading(title),
            remark(join_with_commas(facts)),
            Divider(),
            *attack_rows(volley.attacks, target),
            *target_rows(volley.attacks, target),
            Divider(),
            *self.results.rows(order, partial(volley_rows, self.battle, order)),
        ]
        chargeable = self.results.get((unit.id, "charges"), partial(charge_phase.targets, self.battle, unit))
        if volley.forbids_charge and unit.on_table and chargeable:
            rows += [Divider(), remark(tr("Firing this forbids a charge. Your unit's card can hold guns back."), BAD)]
        return tuple(rows)

    def instruction(self) -> str:
        if not (unit := self.attacker) or self._known_targets is None:
            return super().instruction()
        if refusal := cannot_shoot(unit):
            return explain(refusal)
        if self._aiming:
            return tr("Click a part of its body.") if self._aim else tr("Click a ringed model to aim at.")
        only_shoot, or_run, or_flat_out = (
            _ENEMY_INSTRUCTIONS
            if self.targets
            else _BUILDING_INSTRUCTIONS
            if self._buildings
            else _NO_TARGET_INSTRUCTIONS
        )
        if shooting_phase.check_run(self.battle, unit):
            return tr(only_shoot, unit=unit.name)
        return tr(or_flat_out if unit.hull else or_run, unit=unit.name)

    def action_buttons(self) -> list[Button]:
        if not (unit := self.attacker) or unit.id != self.firing_unit:
            return []
        action_buttons, weapons = [], self.selection.armed(unit)
        if unit.vehicle and len(weapons) > 1 and full_skill_weapons(unit, speed(unit)) == 1:
            index = next((index for index, gun in enumerate(weapons) if gun.key == self._main), 0)
            change = partial(self._choose_main, weapons[(index + 1) % len(weapons)].key)
            tip = tr("At this speed only one weapon fires at full BS. Click to change which.")
            name = tr("Main: {weapon}", weapon=weapons[index].name)
            action_buttons.append(Button("main gun", name, change, keys.MANOEUVRE, tip=tip))
        if any(map(self._aimable, self.targets)):
            tip = tr("Name a model and a part of its body, at a cost in BS.")
            action_buttons.append(Button("aim", tr("Aim"), self._toggle_aiming, keys.AIM, lit=self._aiming, tip=tip))
        return action_buttons

    def buttons(self) -> list[Button]:
        return [self._run_button(), *super().buttons()]

    def _run_button(self) -> Button:
        if not (unit := self.attacker):
            return Button("run", tr("Run"), None, keys.RUN, tip=tr("Choose a unit first."))
        if unit.hull:
            name = tr("Flat out")
            tip = tr("Move up to {distance} more in place of shooting.", distance=metres_text(flat_out(unit)))
        else:
            name, tip = tr("Run"), tr("Move a rolled distance in place of shooting. It cannot charge afterwards.")
        if refusal := shooting_phase.check_run(self.battle, unit):
            return Button("run", name, None, keys.RUN, tip=explain(refusal))
        return Button("run", name, partial(self.selection.give, Run(unit.id)), keys.RUN, tip=tip)

    def draw_under(self, canvas: TableCanvas) -> None:
        if (unit := self.attacker) and unit.id == self.firing_unit:
            weapons = self.selection.armed(unit)
            if unit.block and weapons:
                canvas.tint(
                    block_arc(unit.block.outline, Quarter.FRONT, max(gun.range for gun in weapons)), TEXT, 22, 1
                )
            for arc, far in {(gun.arc, gun.range) for gun in weapons if unit.vehicle}:
                canvas.tint(weapon_arc(unit.models[0].body, arc, far), ACCENT if arc else TEXT, 48 if arc else 0, 1.5)
        for line in self.lines:
            canvas.line(line, ACCENT, 1)

    def draw_over(self, canvas: TableCanvas) -> None:
        target = self.target
        if target and target.vehicle and not self.battle.building(target.id):
            struck = quarter_by_diagonals(target.models[0].body, as_array(line[0] for line in self.lines))
            draw_armour(canvas, target, struck.tolist())
        elif target:
            canvas.target(self.battle, target, TEXT)
        for each in self.targets:
            if not target or each.id != target.id:
                canvas.brackets(each, BAD)
            if self._aiming:
                for model in self._aimable(each):
                    canvas.rim(model.body, ACCENT, 2)
        unit = self.attacker
        if unit and unit.vehicle and unit.id == self.firing_unit and not (self._aiming or target):
            self._label_arcs(canvas, unit)

    def _label_arcs(self, canvas: TableCanvas, vehicle: Unit) -> None:
        """Names the first gun in each of the vehicle's arcs."""
        for arc, gun in {gun.arc: gun for gun in reversed(self.selection.armed(vehicle))}.items():
            if arc:
                canvas.label(gun.name, middle_of_arc(vehicle.models[0].body, arc), ACCENT)
