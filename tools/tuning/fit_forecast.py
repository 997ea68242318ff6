"""Fits the forecast network to battles of `hard` against itself, and writes its numbers.

python -m tools.tuning.fit_forecast --games 4000        # needs PyTorch: pip install -e ".[fit]"
"""

import argparse
import json
import os
from concurrent.futures import ProcessPoolExecutor

import numpy as np

from game.files.disk import write_atomically
from game.match.headless import play_headless
from game.model.battle import Verdict
from game.model.events import TurnBegan
from game.players.computer.forecast.features import unit_features
from game.players.computer.forecast.network import HORIZON, ROLES, WEIGHTS_FILE, holders, presence
from game.rules.missions.mission import claims, mission_of
from tools.tuning.series import ARMIES, HELD_OUT_SEED, army, field

BATTLES_A_MAP = 16
EPOCHS, BATCH, RATE, DECAY = 8, 384, 0.01, 0.05


def samples(record):
    """Yields a sample for each objective as each turn begins: every unit's features, their roles, and the holders.

    The holders are for each turn from then on: 1 for the side that has just played, -1 for the other, and NaN after the
    last turn.
    """
    battles = list(record.battles())
    starts = [battle for battle, event in zip(battles[1:], record.events, strict=True) if isinstance(event, TurnBegan)]
    last, goals = battles[-1], len(mission_of(record.field).objectives)
    held = np.full((2 * record.field.rounds + HORIZON, goals), np.nan)
    for turn, battle in enumerate([*starts[1:], last]):
        held[turn] = [np.sign(first - second) for first, second in claims(battle)]
    if last.result.verdict is Verdict.WIPED_OUT:
        held[len(starts) - 1 : -HORIZON] = {0: 1, 1: -1, None: 0}[last.result.winner]
    for turn, battle in enumerate(starts):
        units = [unit for unit in battle.units if unit.models]
        found = np.array([unit_features(battle, unit) for unit in units], np.float16)
        roles = ROLES[[int(unit.side == battle.side) for unit in units]].astype(np.float16)
        for goal in range(goals):
            yield found[:, goal], roles, held[turn : turn + HORIZON, goal] * (1 if battle.side else -1)


def battle(number):
    armies = [army(ARMIES[number % len(ARMIES)]), army(ARMIES[number // len(ARMIES) % len(ARMIES)])]
    return list(samples(play_headless(field(number // BATTLES_A_MAP), armies, ("hard", "hard"), number)[1].record()))


def fitted(found, checked):
    """The layers that fit the `found` samples, and the share of the holders of the `checked` that they explain."""
    import torch

    def tensors(some):
        parts = ([torch.from_numpy(each) for each in part] for part in zip(*some, strict=True))
        return [torch.nn.utils.rnn.pad_sequence(part, batch_first=True) for part in parts]

    def error(features, roles, held):
        guesses = holders((presence(features.float(), layers) * roles).sum(axis=1), layers)
        return ((guesses - held.nan_to_num()) ** 2)[~held.isnan()].mean()

    torch.manual_seed(0)
    data, parts = tensors(found), ROLES.shape[1]
    shapes = (data[0].shape[-1], 24), (24, parts), (parts, 16), (16, HORIZON)
    layers = [(torch.randn(rows + 1, columns) / (3 * rows) ** 0.5).requires_grad_() for rows, columns in shapes]
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(found)).split(BATCH)]
    optimiser = torch.optim.AdamW(layers, weight_decay=DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, len(batches), pct_start=0.1)
    for batch in batches:
        optimiser.zero_grad()
        error(*(part[batch] for part in data)).backward()
        optimiser.step()
        schedule.step()
    *shown, held = tensors(checked)
    explained = 1 - error(*shown, held).item() / (held**2).nanmean().item()
    return [layer.detach().double().numpy().round(3).tolist() for layer in layers], explained


def fit(battles):
    """Fits the network to a list of samples for each battle, and writes it. The last tenth only check the fit."""
    cut = len(battles) * 9 // 10
    layers, explained = fitted(*([each for some in part for each in some] for part in (battles[:cut], battles[cut:])))
    text = json.dumps(layers).replace("], ", "],\n") + "\n"
    write_atomically(WEIGHTS_FILE, text.encode(), "the forecast cannot be written")
    print(f"Fitted to {cut} battles. In {len(battles) - cut} others it explains {explained:.0%} of who holds what.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=4000, help="battles (4000)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    if not 10 <= args.games < HELD_OUT_SEED:
        parser.error(f"it needs 10 battles, and seeds from {HELD_OUT_SEED} up are kept for the ladder")
    import torch  # noqa: F401  Better to find it missing now than after the battles.

    with ProcessPoolExecutor(args.jobs) as pool:
        fit(list(pool.map(battle, range(args.games), chunksize=BATTLES_A_MAP)))


if __name__ == "__main__":
    main()
