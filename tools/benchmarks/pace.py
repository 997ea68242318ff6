"""How long a person waits in a battle of shipped armies: for the computer's turns, and at prompts for reactions."""

import time
from collections import Counter
from typing import NamedTuple

import numpy as np

from game.files.settings import AnimationSpeed
from game.match.match import Match
from game.match.seats import PersonSeat
from game.match.standing_answers import MOST_PROMPTS, REACTIONS, points_spared, when_it_matters
from game.model import decisions as ask
from game.model.orders import Decline, Unasked
from game.players.registry import make_player
from game.rules.engine import Engine
from game.ui.animation.queue import AnimationQueue
from tools.benchmarks.engine import shipped_matchups
from tools.benchmarks.measurements import Measurement

FRAME = 1 / 60
SHIPPED = "shipped armies"


class Played(NamedTuple):
    """A battle, with the seconds of thought before each order. The rest is by side, and losses are in points."""

    engine: Engine
    thinking: list
    prompts: Counter
    regret: Counter
    unspared: Counter


def play(field, armies, seed):
    """Both seats have the default settings, and `normal` decides whatever they are asked."""
    engine = Engine.start(field, armies, seed)
    match, played = (
        Match(engine, [PersonSeat(when_it_matters)] * 2),
        Played(engine, [], Counter(), Counter(), Counter()),
    )
    players = [make_player("normal", seed, side) for side in (0, 1)]
    while decision := engine.decision:
        battle, side, began = engine.battle, decision.side, time.process_time()
        if not (order := match.standing_order()):
            played.prompts[side] += type(decision) in REACTIONS
            order = players[side].decide(battle, decision)
        played.thinking.append(time.process_time() - began)
        if isinstance(order, Unasked):
            # The answers come from the estimates of `hard`, which cannot be their judge too.
            options = make_player("normal", seed, side).options(battle, decision)
            given = max((each.value for each in options if each.order == order.answer), default=0.0)
            played.regret[side] += max(each.value for each in options) - given
            if isinstance(decision, ask.GoToGround | ask.Jink) and order.answer == Decline():
                played.unspared[side] += points_spared(battle, decision)
        match.give(order)
    return played


def turn_seconds(record, opening, thinking):
    """How long each turn takes to watch at normal speed. As in the window, thinking goes on while clips play."""
    queue, seconds = AnimationQueue(opening, record.events[: record.pauses[0].at.events]), Counter()

    def wait(until):
        while not until():
            seconds[queue.battle.round, queue.battle.side] += FRAME
            queue.advance(FRAME, AnimationSpeed.NORMAL)

    for thought, before, after in zip(thinking, record.pauses, record.pauses[1:], strict=False):
        ready = seconds.total() + thought
        wait(lambda ready=ready: seconds.total() >= ready and queue.has_room)
        queue.add(record.events[before.at.events : after.at.events])
    wait(lambda: not queue.playing)
    return [each for (round, _), each in seconds.items() if round]


def pace(inputs):
    turns, prompts, regrets, unspared = [], [], [], []
    for number, (field, armies) in enumerate(shipped_matchups(inputs)):
        played = play(field, armies, inputs.seed + number)
        turns += turn_seconds(played.engine.record(), played.engine.opening, played.thinking)
        for side, army in enumerate(armies):
            prompts.append(played.prompts[side])
            regrets.append(100 * played.regret[side] / army.points)
            unspared.append(100 * played.unspared[side] / army.points)
    median, slow = np.percentile(turns, (50, 90))
    watched = f"{median:.1f} s, p90 {slow:.1f} s"
    yield Measurement("A turn of `normal`, watched at normal speed", SHIPPED, watched, "", "≤ 20 s", median <= 20)
    asked, most = f"{np.mean(prompts):.1f}, at most {max(prompts)}", max(prompts) <= MOST_PROMPTS
    yield Measurement("Reactions asked of a side in a battle", SHIPPED, asked, "", f"≤ {MOST_PROMPTS}", most)
    lost = f"{np.mean(regrets):.2f}%, at most {max(regrets):.2f}%"
    lost += f" ({np.mean(unspared):.1f}% in losses, if a turn on the ground cost nothing)"
    yield Measurement("Lost by unasked reactions, as `normal` judges", SHIPPED, lost, "", "< 1%", max(regrets) < 1)
