"""The tool for the Shooting phase: volleys, aimed shots, the choice of weapons, and running instead."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from game.geometry.shapes.arcs import quarter_by_diagonals
from game.geometry.shapes.points import as_array
from game.i18n import tr, tr_name, translatable
from game.model.orders import Aim, Run, Shoot
from game.model.profiles import Weapon
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Model, Unit
from game.rules.eligibility import cannot_shoot
from game.rules.melee import charge_phase
from game.rules.movement.move_distances import flat_out, full_skill_weapons, speed
from game.rules.shooting import shooting_phase
from game.rules.shooting.aiming import models_to_aim_at
from game.rules.shooting.special_shots import smoke_weapons
from game.rules.shooting.targeting import as_firer
from game.rules.shooting.volleys import Volley, guns
from game.rules.special.weapon_area import lays_smoke
from game.rules.wounds.hit_locations import uses_hit_locations
from game.text.quantities import metres_text
from game.text.refusals import explain
from game.ui.odds_cards.aimed_shot import aimed_shot_rows
from game.ui.odds_cards.shot import chain_rows, picking_out_rows, volley_rows
from game.ui.table.canvas import TableCanvas
from game.ui.table.marks.arcs import draw_armour
from game.ui.tools.attack import AttackTool
from game.ui.tools.firing.placing import to_place
from game.ui.tools.firing.ranges import draw_fields_of_fire, draw_reach, label_fields_of_fire
from game.ui.tools.firing.shot_sketch import ShotSketch, sketch_of
from game.ui.tools.firing.smoke import AimingSmoke
from game.ui.tools.firing.split_fire import SplittingFire, can_split
from game.ui.tools.firing.step import FiringStep
from game.ui.tools.firing.steps import FiringSteps
from game.ui.tools.pointer import Pointer
from game.ui.tools.prompts.prompt import Prompt
from game.ui.tools.tool import model_positions, refusal_rows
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
    translatable("Click a building or a bridge for {unit} to shoot at."),
    translatable("Click a building or a bridge for {unit} to shoot at, or run."),
    translatable("Click a building or a bridge for {unit} to shoot at, or go flat out."),
)
_NO_TARGET_INSTRUCTIONS = (
    translatable("{unit} has no target."),
    translatable("{unit} has no target. It may run instead."),
    translatable("{unit} has no target. It may go flat out instead."),
)


class ShootTool(AttackTool):
    """While `_aiming`, a click picks a model, which is kept in `_aim`, and a card asks where to hit it. A model that
    has no hit locations is fired at by that first click.

    An order that takes more than one click is given in `_steps`.
    """

    def first_choice(self) -> int:
        units = self.decision.units
        return next((id for id in units if any(shooting_phase.shootable(self.battle, self.battle.units[id]))), units[0])

    def select(self, id: int | None) -> None:
        self.firing_unit = id if id in self.decision.units else None
        self._main: str | None = None
        self._aiming = self._at_walls = False
        self._aim: tuple[Shoot, Model] | None = None
        self._steps = FiringSteps(self.selection, self.results)
        self._sketch = self._target_sketch = ShotSketch()
        super().select(id)

    @property
    def step(self) -> FiringStep | None:
        return self._steps.current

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
        return replace(self.selection.shot(unit, target), main=self._main)

    def cannot_attack(self, unit: Unit) -> Refusal | None:
        return cannot_shoot(unit)

    def pointed(self, pointer: Pointer) -> Unit | None:
        if pointer.unit and self._at_walls != pointer.shift and (walls := self._walls_round(pointer.unit)):
            return walls
        pieces = ((each, self.battle.building(each.id)) for each in self._buildings)
        return pointer.unit or next((each for each, piece in pieces if piece and piece.area.contains(pointer.at)), None)

    def _walls_round(self, unit: Unit) -> Unit | None:
        """The building that this enemy holds, if the selected unit could harm it."""
        return next((each for each in self._buildings if each.id == unit.inside and unit.side != self.side), None)

    def _toggle_walls(self) -> None:
        self._at_walls = not self._at_walls
        self._start_afresh()

    def changed(self) -> None:
        super().changed()
        self._steps.stack.clear()
        self._aim, self._sketch = None, ShotSketch()

    def toggle_gun(self, unit: Unit, key: str) -> None:
        if lays_smoke(unit.weapons[key]):
            self._toggle_smoke(unit, [unit.weapons[key]])
        else:
            super().toggle_gun(unit, key)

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
        super().point(None if self._aim or self.step else pointer)
        if self.step:
            self.hover_card, self._sketch = self.step.point(pointer and pointer._replace(unit=self.pointed(pointer)))
        else:
            self._sketch = self._target_sketch if self.target and not self._aiming else ShotSketch()
        self.lines = list(self._sketch.lines)
        self.preview_points += self._sketch.points
        if self._aiming and pointer and self.target:
            self.hover_card = self._aiming_rows(self.target, self._model_to_aim_at(pointer))

    def _aiming_rows(self, target: Unit, model: Model | None) -> Rows:
        if not (model and self.attacker):
            return refusal_rows(Refusal(RefusalCode.CANNOT_AIM_AT, target.name))
        if uses_hit_locations(self.battle.field, model):
            return (heading(tr("Aim at {model}", model=tr_name(model.profile.name))),)
        order = replace(self.order(self.attacker, target), aim=Aim(model.id))
        return self.results.rows((order, "pick out"), partial(picking_out_rows, self.battle, order))

    def _aimable(self, target: Unit) -> list[Model]:
        """The target's models that can be aimed at."""
        return models_to_aim_at(self.battle.field, target, self.selection.armed(self.attacker) if self.attacker else ())

    def _model_to_aim_at(self, pointer: Pointer) -> Model | None:
        aimable = self._aimable(pointer.unit) if pointer.unit else []
        return pointer.model if pointer.model in aimable else next(iter(aimable), None)

    def click(self, pointer: Pointer) -> None:
        unit, target = self.attacker, self.pointed(pointer)
        if self.step:
            self.selection.refusal_text = ""
            self.selection.refusal_text = self.step.click(pointer._replace(unit=target)) or self.selection.refusal_text
        elif not (unit and target and target.side != self.side):
            super().click(pointer)
        elif not self._aiming:
            order = self.order(unit, target)
            self._steps.place(
                order, to_place(self.battle, order) if self.target else (), pointer.at, self.selection.give
            )
        elif model := self._model_to_aim_at(pointer):
            if uses_hit_locations(self.battle.field, model):
                self._aim = self.order(unit, target), model
            else:
                self.selection.give(replace(self.order(unit, target), aim=Aim(model.id)))

    def _toggle_smoke(self, unit: Unit, weapons: Sequence[Weapon]) -> None:
        """Takes up the first of these smoke weapons, then the next, and after the last none."""
        weapon = _after(self.step.weapon if isinstance(self.step, AimingSmoke) else None, weapons)
        self._start_afresh()
        if weapon:
            self._steps.aim_smoke(unit, weapon, self.selection.give)

    def _start_afresh(self) -> None:
        self._aiming = False
        self.changed()

    def _toggle_grenade(self, unit: Unit, grenades: Sequence[Weapon]) -> None:
        held = next((gun for gun in grenades if gun in self.selection.armed(unit)), None)
        self.toggle_gun(unit, (_after(held, grenades) or grenades[-1]).key)

    @property
    def _splitting(self) -> bool:
        return any(isinstance(step, SplittingFire) for step in self._steps.stack)

    def _toggle_split_fire(self, unit: Unit) -> None:
        was_splitting = self._splitting
        self._start_afresh()
        if not was_splitting:
            self._steps.begin(SplittingFire(self._steps, unit, self._main))

    def prompt(self) -> Prompt | None:
        if self.step:
            return self.step.prompt()
        if not self._aim:
            return super().prompt()
        (order, model), battle = self._aim, self.battle
        rows = self.results.rows((order, model.id), partial(aimed_shot_rows, battle, order, model, self.selection.give))
        about = model_positions(as_firer(battle, battle.units[order.unit]), battle.units[order.target])
        return Prompt(self.decision.side, rows, (Button("do not aim", tr("Do not aim"), self.back, ESCAPE),), about)

    def back(self) -> bool:
        if self.step:
            self._steps.back()
            return True
        if not self._aiming:
            return super().back()
        self._toggle_aiming()
        return True

    def _choose_main(self, key: str) -> None:
        self._main = key
        self.changed()

    def _toggle_aiming(self) -> None:
        self._steps.stack.clear()
        self._aiming, self._aim = not self._aiming, None

    def preview(self, unit: Unit, target: Unit) -> Rows:
        order = self.order(unit, target)
        volley = shooting_phase.check_shot(self.battle, order)
        assert isinstance(volley, Volley)
        self._target_sketch = sketch_of(self.battle, volley.attacks)
        odds = self.results.rows(order, partial(volley_rows, self.battle, order))
        rows: list[CardRow] = [*chain_rows(self.battle, order), Divider(), *odds]
        chargeable = self.results.get((unit.id, "charges"), partial(charge_phase.targets, self.battle, unit))
        if volley.forbids_charge and unit.on_table and chargeable:
            rows += [Divider(), remark(tr("Firing this forbids a charge. Your unit's card can hold guns back."), BAD)]
        if self._walls_round(target):
            rows += [Divider(), remark(tr("Hold Shift, or press Walls, to shoot at the building instead."))]
        return tuple(rows)

    def instruction(self) -> str:
        if self.step:
            return self.step.instruction()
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
            return tr(only_shoot, unit=tr_name(unit.name))
        return tr(or_flat_out if unit.hull else or_run, unit=tr_name(unit.name))

    def action_buttons(self) -> list[Button]:
        if not (unit := self.attacker) or unit.id != self.firing_unit:
            return []
        action_buttons, weapons = [], self.selection.armed(unit)
        if unit.vehicle and len(weapons) > 1 and full_skill_weapons(unit, speed(unit)) == 1:
            index = next((index for index, gun in enumerate(weapons) if gun.key == self._main), 0)
            change = partial(self._choose_main, weapons[(index + 1) % len(weapons)].key)
            tip = tr("At this speed only one weapon fires at full BS. Click to change which.")
            name = tr("Main: {weapon}", weapon=tr_name(weapons[index].name))
            action_buttons.append(Button("main gun", name, change, keys.MANOEUVRE, tip=tip))
        if any(map(self._aimable, self.targets)):
            tip = tr("Pick one model to shoot at, at a cost in BS.")
            action_buttons.append(Button("aim", tr("Aim"), self._toggle_aiming, keys.AIM, lit=self._aiming, tip=tip))
        if any(map(self._walls_round, self.battle.enemies(unit))):
            tip = tr("Shoot at the walls of a held building, and not at its garrison. Holding Shift does the same.")
            action_buttons.append(Button("walls", tr("Walls"), self._toggle_walls, lit=self._at_walls, tip=tip))
        return [*action_buttons, *self._weapon_buttons(unit)]

    def _weapon_buttons(self, unit: Unit) -> Iterator[Button]:
        """Split fire, grenades and smoke, for a unit that has the weapons for them."""
        if cannot_shoot(unit):
            return
        if self.targets and can_split(unit):
            tip, split = tr("Give each kind of weapon a target of its own."), partial(self._toggle_split_fire, unit)
            yield Button("split fire", tr("Split fire"), split, keys.SPLIT_FIRE, self._splitting, tip)
        if grenades := [gun for gun in guns(unit) if gun.thrown and not lays_smoke(gun)]:
            tip = tr("One model throws a grenade in place of firing its gun.")
            throw = partial(self._toggle_grenade, unit, grenades)
            held = any(gun in grenades for gun in self.selection.armed(unit))
            yield Button("grenade", tr("Grenade"), throw, keys.GRENADE, held, tip)
        if smoke := smoke_weapons(unit):
            tip, lay = tr("Fire smoke at the ground, in place of shooting."), partial(self._toggle_smoke, unit, smoke)
            yield Button("smoke", tr("Smoke"), lay, keys.SMOKE, isinstance(self.step, AimingSmoke), tip)

    def buttons(self) -> list[Button]:
        if self.step:
            return [Button("cancel", tr("Cancel"), self.back, ESCAPE), *self.step.buttons()]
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
            draw_fields_of_fire(canvas, self.battle, unit, weapons)
            for grenade in (gun for gun in weapons if gun.thrown and not self.step):
                draw_reach(canvas, self.battle, unit, grenade)
        if self.step:
            self.step.draw_under(canvas)
        for sketch in self._sketches:
            sketch.draw_under(canvas)

    @property
    def _sketches(self) -> list[ShotSketch]:
        return [*self._steps.sketches(), self._sketch]

    def draw_among(self, canvas: TableCanvas) -> None:
        for sketch in self._sketches:
            sketch.draw_among(canvas)

    def draw_over(self, canvas: TableCanvas) -> None:
        if self.step:
            self.step.draw_over(canvas)
            return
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
        if unit and unit.id == self.firing_unit and not (self._aiming or target):
            label_fields_of_fire(canvas, self.battle, unit, self.selection.armed(unit))


def _after(weapon: Weapon | None, weapons: Sequence[Weapon]) -> Weapon | None:
    """The next of the weapons: the first after none, and none after the last."""
    return [*weapons, None][weapons.index(weapon) + 1 if weapon in weapons else 0]
