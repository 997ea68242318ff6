"""The tools for decisions that are answered on a card, such as overwatch, going to ground and pursuit."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial

from game.i18n import tr, tr_name, tr_plural
from game.model import decisions as ask
from game.model.decisions import Decision
from game.model.orders import Accept, Charge, Decline, Flee, Order, Pursue, Strike
from game.model.refusals import Refusal
from game.model.units import Unit
from game.odds.chances import catch_chance
from game.odds.shocks import glories
from game.rules.eligibility import cannot_flee_charge
from game.rules.melee import melee_attacks
from game.rules.melee.charge_phase import overwatch
from game.rules.melee.fleeing_and_pursuit import pursuit_dice
from game.rules.missions.mission import mission_of
from game.rules.shooting import shooting_phase
from game.rules.shooting.targeting import as_firer
from game.rules.shooting.volleys import Volley
from game.text.prompts import prompt
from game.text.refusals import explain
from game.ui.odds_cards.attacks import brief_rows
from game.ui.odds_cards.charge import overwatch_rows, standing_rows
from game.ui.odds_cards.charts import ChanceBar
from game.ui.odds_cards.losses import death_or_glory_rows, foe_rows, go_to_ground_or_jink_rows
from game.ui.odds_cards.retreats import flee_rows
from game.ui.table.canvas import TableCanvas
from game.ui.tools.firing.shot_sketch import ShotSketch, sketch_of
from game.ui.tools.pointer import Pointer
from game.ui.tools.prompts.prompt import Prompt
from game.ui.tools.selection import Selection
from game.ui.tools.tool import Tool, model_positions, refusal_rows
from game.ui.widgets.buttons import Button, digit_key
from game.ui.widgets.cards import CardRow, Divider, Rows, TextRow, remark
from game.ui.widgets.theme import ACCENT, BAD, STRONG

Answers = Sequence[tuple[str, Order | None]]


class ReactionTool(Tool, ABC):
    """Shows a question with its odds and a button for each answer. The unit `own` is reacting to `foes`."""

    def __init__(
        self, selection: Selection, decision: Decision, own: int | None = None, foes: Sequence[int] = ()
    ) -> None:
        super().__init__(selection)
        self._decision, self.side, self._own = decision, decision.side, own
        self.foes = [as_firer(self.battle, self.battle.units[id]) for id in foes]
        self._prompt: Prompt | None = None
        self._answers_seen = 0
        self.select(own)

    @abstractmethod
    def question(self) -> tuple[Rows, Answers]:
        """The card's rows, and each answer's label and order. An answer with no order is greyed."""

    def select(self, id: int | None) -> None:
        super().select(self._own)

    def back(self) -> bool:
        return False

    def changed(self) -> None:
        self._prompt = None

    def prompt(self) -> Prompt:
        if (answers_in := self.results.poll()) != self._answers_seen or not self._prompt:
            self._answers_seen = answers_in
            rows, answers = self.question()
            buttons = tuple(
                Button(
                    f"answer {number}", label, partial(self.selection.give, order) if order else None, digit_key(number)
                )
                for number, (label, order) in enumerate(answers, 1)
            )
            about = model_positions(*self.foes, *([self.unit] if self.unit else []))
            asked = TextRow(prompt(self.battle, self._decision), STRONG)
            self._prompt = Prompt(self._decision.side, (asked, Divider(), *rows), buttons, about)
        return self._prompt

    def instruction(self) -> str:
        return prompt(self.battle, self._decision)

    def draw_under(self, canvas: TableCanvas) -> None:
        for foe in self.foes:
            canvas.brackets(foe, BAD)
            if self.unit and not self.unit.locked:
                canvas.dashes(foe.centre, self.unit.centre, BAD, 2)


class ChooseFirstTool(ReactionTool):
    def question(self) -> tuple[Rows, Answers]:
        if points := mission_of(self.battle.field).head_start:
            first = tr_plural(
                "The first side moves and shoots first, and starts with {count} point.",
                "The first side moves and shoots first, and starts with {count} points.",
                points,
            )
            lines = [first, tr("The second has the last turn of each round, just before the objectives are scored.")]
        else:
            lines = [tr("The first side moves and shoots first. The second has the last turn of the battle.")]
        return tuple(map(remark, lines)), ((tr("Play first"), Accept()), (tr("Play second"), Decline()))


class GoToGroundOrJinkTool(ReactionTool):
    def __init__(self, selection: Selection, decision: ask.GoToGround | ask.Jink) -> None:
        super().__init__(selection, decision, decision.unit, [decision.shot.unit])
        self._shot = decision.shot
        volley = shooting_phase.check_shot(self.battle, self._shot)
        assert isinstance(volley, Volley)
        self._sketch = sketch_of(self.battle, volley.area_attacks) if volley.area_attacks else ShotSketch()

    def draw_under(self, canvas: TableCanvas) -> None:
        self._sketch.draw_under(canvas)
        super().draw_under(canvas)

    def draw_among(self, canvas: TableCanvas) -> None:
        self._sketch.draw_among(canvas)

    def question(self) -> tuple[Rows, Answers]:
        unit = self.battle.units[self._shot.target]
        rows = self.results.rows(self._shot, partial(go_to_ground_or_jink_rows, self.battle, self._shot))
        if unit.vehicle:
            cost = remark(tr("Until its next turn ends it would keep the save, and fire only snap shots."))
            return (*rows, Divider(), cost), ((tr("Jink"), Accept()), (tr("Hold its course"), Decline()))
        cost = remark(tr("Until its next turn ends it could not move, run or charge, and would fire snap shots."))
        return (*rows, Divider(), cost), ((tr("Go to ground"), Accept()), (tr("Stay standing"), Decline()))


class DeathOrGloryTool(ReactionTool):
    _MOST_OFFERED = 4

    def __init__(self, selection: Selection, decision: ask.DeathOrGlory) -> None:
        super().__init__(selection, decision, decision.unit, [decision.tank])
        self._unit = self.battle.units[decision.unit]

    def question(self) -> tuple[Rows, Answers]:
        answers: list[tuple[str, Order]] = []
        rows: list[CardRow] = []
        for order, chances in glories(self.battle, self._unit, self.foes[0].id)[: self._MOST_OFFERED]:
            model, weapon = tr_name(self._unit.model(order.model).profile.name), chances.attack.weapon
            name = f"{model}, {tr_name(weapon.name)}" if weapon else tr("{model}, a blow", model=model)
            answers.append((name, order))
            rows += death_or_glory_rows(name, chances)
        risk = remark(tr("If it does no damage, the model is crushed. To stop the tank it must at least stun it."), BAD)
        return (*rows, Divider(), risk), (*answers, (tr("Stand aside"), Decline()))


class OverwatchTool(ReactionTool):
    """Answers a charge: with overwatch, by standing, or by fleeing."""

    def __init__(self, selection: Selection, decision: ask.Overwatch) -> None:
        super().__init__(selection, decision, decision.unit, [decision.charger])
        self._unit, self._charge = self.battle.units[decision.unit], Charge(decision.charger, decision.unit)
        self._volley = overwatch(self.battle, self._unit, self.foes[0])
        self.firing_unit = None if isinstance(self._volley, Refusal) else decision.unit

    def question(self) -> tuple[Rows, Answers]:
        rows, answers = self._standing(self._volley) if isinstance(self._volley, Refusal) else self._firing()
        if cannot_flee_charge(self._unit):
            return rows, answers
        fleeing = self.results.rows(Flee(), partial(flee_rows, self.battle, self._charge))
        return (*rows, Divider(), *fleeing), (*answers, (tr("Flee"), Flee()))

    def _standing(self, no_fire: Refusal) -> tuple[Rows, Answers]:
        rows = self.results.rows(Decline(), partial(standing_rows, self.battle, self._charge))
        return (*rows, remark(tr("No overwatch: {reason}", reason=explain(no_fire)))), ((tr("Stand"), Decline()),)

    def _firing(self) -> tuple[Rows, Answers]:
        unit, charger = self._unit, self.foes[0]
        order = self.selection.shot(unit, charger)
        volley = shooting_phase.check_shot(self.battle, order, overwatch=True)
        if isinstance(volley, Refusal):
            return refusal_rows(volley), ((tr("Fire overwatch"), None), (tr("Hold fire"), Decline()))
        both = self.results.rows(order, partial(overwatch_rows, self.battle, self._charge, volley))
        rows = *brief_rows(volley.attacks, charger), Divider(), *both
        return rows, ((tr("Fire overwatch"), order), (tr("Hold fire"), Decline()))


class PursuitTool(ReactionTool):
    def __init__(self, selection: Selection, decision: ask.Pursuit) -> None:
        super().__init__(selection, decision, decision.unit, decision.targets)
        self._unit = self.battle.units[decision.unit]

    def question(self) -> tuple[Rows, Answers]:
        rows: list[CardRow] = [self._chance(foe) for foe in self.foes]
        for unit in (self._unit, *self.foes):
            if pursuit_dice(unit).extra:
                rows.append(remark(tr("{unit} is swift: it keeps the better of two dice.", unit=tr_name(unit.name))))
        answers = [(tr("Chase {unit}", unit=tr_name(foe.name)), Pursue(foe.id)) for foe in self.foes]
        return (*rows, remark(tr("A unit that is caught is destroyed."))), (*answers, (tr("Let it go"), Decline()))

    def _chance(self, foe: Unit) -> ChanceBar:
        ours, theirs = pursuit_dice(self._unit), pursuit_dice(foe)
        return ChanceBar(
            tr(
                "Catch {unit}: I {ours} against I {theirs}",
                unit=tr_name(foe.name),
                ours=ours.initiative,
                theirs=theirs.initiative,
            ),
            catch_chance(ours, theirs),
        )


class ChooseFoeTool(ReactionTool):
    """Chooses which foe the marked models strike. The rules then ask again about any that were unmarked."""

    def __init__(self, selection: Selection, decision: ask.ChooseFoe) -> None:
        super().__init__(selection, decision, decision.unit, decision.targets)
        self._unit, self._asked = self.battle.units[decision.unit], decision.models
        self._marked = set(decision.models)

    def question(self) -> tuple[Rows, Answers]:
        marked = tuple(sorted(self._marked))
        supporting = melee_attacks.strikers(self.battle, self._unit).supporting
        strike = partial(melee_attacks.blows, self.battle, self._unit, supporting=supporting)
        blows = [(foe, strike(dict.fromkeys(marked, foe.id))) for foe in self.foes]
        rows = list(self.results.rows(marked, partial(foe_rows, self.battle, self._unit, blows)))
        if len(self._asked) > 1:
            count = tr_plural("{count} model marked.", "{count} models marked.", len(marked))
            split = tr("To split them, click models to unmark them: you are asked about those next.")
            rows += [Divider(), remark(f"{count} {split}")]
        answers = [
            (tr("Strike {unit}", unit=tr_name(foe.name)), Strike(foe.id, marked) if marked else None)
            for foe in self.foes
        ]
        return tuple(rows), answers

    def click(self, pointer: Pointer) -> None:
        if pointer.unit and pointer.unit.id == self._unit.id and pointer.model and pointer.model.id in self._asked:
            self._marked ^= {pointer.model.id}
            self.changed()

    def draw_over(self, canvas: TableCanvas) -> None:
        for id in self._marked:
            canvas.pin(self._unit.model(id).at, ACCENT)
