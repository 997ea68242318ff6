"""Split fire: each kind of weapon is given its target in turn, and nothing is fired until the player says so."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from game.geometry.shapes.points import Point
from game.i18n import tr, tr_name
from game.model.orders import FireSmoke, Mark, Shoot, Split
from game.model.profiles import Weapon
from game.model.refusals import Refusal, RefusalCode
from game.model.units import Unit
from game.rules.shooting.shooting_phase import check_shot, check_smoke
from game.rules.shooting.split_fire import for_each_target
from game.rules.shooting.targeting import as_firer
from game.rules.shooting.volleys import Volley, chosen_weapons, guns, has_one_use
from game.rules.special.weapon_area import lays_smoke
from game.text.refusals import explain
from game.ui.odds_cards.shot import chain_rows, summary_text, volley_rows
from game.ui.table.canvas import TableCanvas
from game.ui.tools.async_result import pending_rows
from game.ui.tools.firing.placing import to_place
from game.ui.tools.firing.shot_sketch import ShotSketch, sketch_of
from game.ui.tools.firing.step import FiringStep, Preview
from game.ui.tools.firing.steps import FiringSteps
from game.ui.tools.pointer import Pointer
from game.ui.tools.prompts.prompt import Prompt
from game.ui.tools.selection import fires_unasked
from game.ui.tools.tool import model_positions, refusal_rows
from game.ui.widgets.buttons import ENTER, ESCAPE, Button
from game.ui.widgets.cards import ChoiceRow, Divider, Rows, Spacer, TextRow
from game.ui.widgets.theme import ACCENT, BAD, STRONG


class _Choice(NamedTuple):
    """A weapon with its target, and its mark if it has one. Smoke has only a mark."""

    weapon: Weapon
    target: int | None
    mark: Point | None = None


def can_split(unit: Unit) -> bool:
    """Whether the unit has two kinds of weapon, and can fire more than one at a time."""
    return len(guns(unit)) > 1 and (
        len(unit.models) > 1 or len(chosen_weapons(unit.models[0], guns(unit), Shoot(unit.id, unit.id))) > 1
    )


class SplittingFire(FiringStep):
    """The next click gives the weapon that is `current` its target. A weapon with no target holds its fire."""

    def __init__(self, steps: FiringSteps, unit: Unit, main: str | None) -> None:
        super().__init__(steps.battle, unit, steps.results)
        self._weapons, self._steps, self._main = guns(unit), steps, main
        self._choices: list[_Choice] = []
        self._sketches: dict[Shoot | FireSmoke, ShotSketch] = {}
        self.current: Weapon | None = self._next() or self._weapons[0]
        self._pointed: int | None = None
        self._about = model_positions(as_firer(self.battle, unit), *self.battle.enemies(unit))

    @property
    def targets(self) -> dict[str, int | None]:
        """The target that has been given to each weapon so far, by its key."""
        return {choice.weapon.key: choice.target for choice in self._choices}

    def _next(self) -> Weapon | None:
        """The first weapon with no target that some model would fire unless it was told otherwise."""
        usual = [gun.key for gun in self._weapons if fires_unasked(gun)]
        plain, left = Shoot(self.unit.id, self.unit.id), set[str]()
        for model in self.unit.models:
            left |= {gun.key for gun in chosen_weapons(model, [g for g in model.profile.guns if g.key in usual], plain)}
        left -= {choice.weapon.key for choice in self._choices}
        return next((gun for gun in self._weapons if gun.key in left), None)

    def _order(self, choices: Sequence[_Choice]) -> Shoot | FireSmoke | None:
        # The order in which the player chose makes no difference to that in which the dice are rolled.
        choices = sorted(choices, key=lambda choice: self._weapons.index(choice.weapon))
        targets = list(dict.fromkeys(choice.target for choice in choices if choice.target is not None))
        if not targets:
            return next((FireSmoke(self.unit.id, each.weapon.key, each.mark) for each in choices if each.mark), None)
        chosen = [choice.weapon for choice in choices]
        return Shoot(
            self.unit.id,
            targets[0],
            main=self._main,
            withheld=tuple(gun.key for gun in guns(self.unit) if gun not in chosen),
            split=tuple(Split(id, tuple(c.weapon.key for c in choices if c.target == id)) for id in targets[1:]),
            spend=tuple(gun.key for gun in chosen if has_one_use(gun)),
            marks=tuple(Mark(choice.weapon.key, choice.mark) for choice in choices if choice.mark),
            grenade=next((gun.key for gun in chosen if gun.thrown), None),
        )

    def _with(self, choice: _Choice) -> list[_Choice]:
        """The choices with this one added. It takes the place of any other grenade, since only one is thrown."""
        weapon = choice.weapon
        kept = (each for each in self._choices if each.weapon != weapon and not (each.weapon.thrown and weapon.thrown))
        return [*kept, choice]

    def _try(self, choices: Sequence[_Choice]) -> Shoot | Refusal:
        """The order as the last choice's target sees it, or why that choice would not be fired."""
        order, (weapon, target, _) = self._order(choices), choices[-1]
        assert isinstance(order, Shoot) and target is not None
        own = next(each for each in for_each_target(self.unit, order) if each.target == target)
        if isinstance(volley := check_shot(self.battle, own), Refusal):
            return volley
        if any(attack.weapon == weapon for attack in volley.attacks):
            return own
        alone = self._order(choices[-1:])
        assert isinstance(alone, Shoot)
        if isinstance(refusal := check_shot(self.battle, alone), Refusal):
            return refusal
        return Refusal(RefusalCode.NOBODY_LEFT_TO_FIRE, self.battle.target(target).name)

    def _measure(self, choices: Sequence[_Choice]) -> tuple[Shoot | None, Preview]:
        if isinstance(order := self._try(choices), Refusal):
            return None, Preview(refusal_rows(order))
        return order, Preview(chain_rows(self.battle, order), self._sketch(order))

    def _sketch(self, order: Shoot | FireSmoke) -> ShotSketch:
        if order not in self._sketches:
            volley = check_shot(self.battle, order) if isinstance(order, Shoot) else check_smoke(self.battle, order)
            self._sketches[order] = (
                sketch_of(self.battle, volley.attacks) if isinstance(volley, Volley) else ShotSketch()
            )
        return self._sketches[order]

    def _choice_at(self, pointer: Pointer | None) -> _Choice | None:
        enemy = pointer.unit if pointer and pointer.unit and pointer.unit.side != self.unit.side else None
        return _Choice(self.current, enemy.id) if enemy and self.current else None

    def point(self, pointer: Pointer | None) -> Preview:
        self._pointed = None
        if not (choice := self._choice_at(pointer)):
            return Preview()
        choices = tuple(self._with(choice))
        if not (measured := self.results.aim((self._order(choices), choice), None, partial(self._measure, choices))):
            return Preview(pending_rows())
        order, preview = measured
        if not order:
            return preview
        self._pointed, odds = order.target, self.results.rows(order, partial(volley_rows, self.battle, order))
        return preview._replace(rows=(*preview.rows, Divider(), *odds))

    def click(self, pointer: Pointer) -> str:
        if not (choice := self._choice_at(pointer)):
            return ""
        if isinstance(order := self._try(self._with(choice)), Refusal):
            return explain(order)

        def placed(order: Shoot) -> None:
            self._add(choice._replace(mark=next((m.at for m in order.marks if m.weapon == choice.weapon.key), None)))

        own = [attack for attack in to_place(self.battle, order) if attack.weapon == choice.weapon]
        self._steps.place(order, own, pointer.at, placed)
        return ""

    def _add(self, choice: _Choice) -> None:
        self._choices, self._pointed = self._with(choice), None
        self.current = self._next()

    def _take_up(self, weapon: Weapon) -> None:
        """Makes the weapon the one to be aimed, and takes away any target that it had."""
        self._choices, self.current = [each for each in self._choices if each.weapon != weapon], weapon
        if lays_smoke(weapon):
            self.current = self._next()
            self._steps.aim_smoke(self.unit, weapon, lambda order: self._add(_Choice(weapon, None, order.at)))

    def back(self) -> bool:
        if not self._choices:
            return False
        last = self._choices.pop().weapon
        self.current = self._next() if lays_smoke(last) else last
        return True

    def instruction(self) -> str:
        if self.current:
            return tr("Click a target for the {weapon}.", weapon=tr_name(self.current.name))
        return tr("Press Fire, or click a weapon in the list to change its target.")

    def _row(self, weapon: Weapon) -> ChoiceRow:
        if not (choice := next((each for each in self._choices if each.weapon == weapon), None)):
            at = tr("Choose a target") if weapon == self.current else tr("Holds fire")
        else:
            at = tr("The ground") if choice.target is None else tr_name(self.battle.target(choice.target).name)
        return ChoiceRow(
            tr_name(weapon.name), at, weapon == self.current, partial(self._take_up, weapon), f"split {weapon.key}"
        )

    def prompt(self) -> Prompt:
        order = self._order(self._choices)
        rows: Rows = (
            TextRow(tr("Split the fire of {unit}", unit=tr_name(self.unit.name)), STRONG),
            Spacer(),
            *map(self._row, self._weapons),
        )
        fire = Button(
            "fire", tr("Fire"), partial(self._steps.selection.give, order) if order else None, ENTER, lit=True
        )
        back = Button("back", tr("Back") if self._choices else tr("Cancel"), self._steps.back, ESCAPE)
        return Prompt(self.unit.side, rows, (fire, back), self._about)

    def _settled(self) -> list[Shoot | FireSmoke]:
        """The order for each target, but for one that the pointer's card is about."""
        if not isinstance(order := self._order(self._choices), Shoot):
            return [order] if order else []
        return [each for each in for_each_target(self.unit, order) if each.target != self._pointed]

    def sketches(self) -> list[ShotSketch]:
        return list(map(self._sketch, self._settled()))

    def draw_over(self, canvas: TableCanvas) -> None:
        chosen = {self._pointed, *(choice.target for choice in self._choices)}
        for id in self._possible_targets() - chosen:
            canvas.brackets(self.battle.units[id], BAD)
        for each in chosen:
            if each is not None:
                canvas.target(self.battle, self.battle.target(each), ACCENT)
        for order in self._settled():
            if isinstance(order, Shoot):
                self._label(canvas, order)

    def _label(self, canvas: TableCanvas, order: Shoot) -> None:
        if text := self.results.get((order, "summary"), partial(summary_text, self.battle, order)):
            target = self.battle.target(order.target)
            canvas.label(text, target.centre, ACCENT, [target])

    def _possible_targets(self) -> set[int]:
        """The enemies that the current weapon could be given."""
        if not (weapon := self.current):
            return set()
        options = {enemy.id: self._with(_Choice(weapon, enemy.id)) for enemy in self.battle.enemies(self.unit)}
        topic = self.unit.id, weapon.key, self._order(self._choices)
        return (
            self.results.get(topic, lambda: {id for id, each in options.items() if isinstance(self._try(each), Shoot)})
            or set()
        )
