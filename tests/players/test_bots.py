"""Bots, as their authors meet them: through the guide, game.bots and the command line."""

import json
import re
from pathlib import Path, PureWindowsPath

import pytest

from game import bots
from game.cli.main import main
from game.files.saves.save_file import read_save
from game.files.saves.save_folder import saves_in
from game.model.events import HitRolled
from game.model.orders import Accept, Decline, Shoot
from game.odds.sampling.win_rates import mean_interval, win_rate_interval
from game.players import bot_loader
from game.players.registry import make_player
from tests.support.builders import CARBINE, Table, squad

GUIDE = re.findall(r"```python\n(.*?)```", Path("docs/bots.md").read_text(encoding="utf-8"), re.DOTALL)
SKIRMISH = ["simulate", "steading", "--games", "2", "--jobs", "1", "--players"]


def write(folder, body, name="Mine"):
    path = folder / "My Bot.py"
    path.write_text(
        f"from game.bots import *\n\nclass {name}(Bot):\n    def decide(self, battle, decision):\n        {body}\n"
    )
    return f"{path}:{name}"


def test_the_bot_in_the_guide_is_short_and_beats_random(tmp_path, capsys):
    (tmp_path / "marcher.py").write_text(GUIDE[0])
    name = f"{tmp_path / 'marcher.py'}:Marcher"
    assert len(GUIDE[0].splitlines()) <= 30
    assert main([*SKIRMISH, name, "RANDOM", "--json", "--save", str(tmp_path / "saves")]) == 0
    assert json.loads(capsys.readouterr().out)["wins"] == [2, 0]
    assert all("marcher.py:Marcher" in read_save(path).header.players for path in (tmp_path / "saves").iterdir())


def test_the_guide_copies_a_game_and_plays_on():
    names = {}
    exec(GUIDE[1], names)
    assert names["trial"].decision is None and names["game"].battle.round == 2


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        ("return 1 / 0", "raised ZeroDivisionError at line 5"),
        ("raise SystemExit", "raised SystemExit"),
        ("return orders.Charge(0, 0)", "gave an illegal order"),
        ("return None", "gave an illegal order"),
        ("return (", "raised SyntaxError"),
    ],
)
def test_a_bot_that_goes_wrong_is_reported_by_name(tmp_path, capsys, body, complaint):
    name = write(tmp_path, body)
    assert main([*SKIRMISH, name, "random"]) == 1
    out, err = capsys.readouterr()
    assert not out and f"The bot {name} {complaint}" in err and "Traceback" not in err


@pytest.mark.parametrize("command", ["simulate", "play"])
def test_a_missing_file_or_class_is_reported(tmp_path, capsys, command):
    for name in (f"{tmp_path}/none.py:Mine", write(tmp_path, "pass") + "Not"):
        assert main([command, "--players", name, "random"]) == 1
        assert f"The bot {name} cannot be loaded" in capsys.readouterr().err


def test_an_unknown_player_is_a_wrong_call():
    with pytest.raises(SystemExit, match="2"):
        main(["simulate", "--players", "norml", "human"])


def test_a_name_keeps_its_drive_letter_and_its_case():
    file, kind = bot_loader.split_bot_name(r"C:\Bots\Mine.py:Sly")
    assert (PureWindowsPath(file).parts, kind) == (("C:\\", "Bots", "Mine.py"), "Sly")


def volley():
    return Table(squad(10, (100, 100), weapons=[CARBINE]), squad(10, (100, 200)), phase="shooting")


def hits(events):
    return next(event.roll.dice for event in events if isinstance(event, HitRolled))


def test_each_copy_has_fresh_dice_even_in_the_middle_of_an_order(tmp_path):
    table = volley().give(Shoot(0, 1))
    name = write(
        tmp_path, "type(self).seen = [self.copy().give(orders.Decline()) for _ in range(3)]; return orders.Decline()"
    )
    before = table.battle
    assert make_player(name, 1, 1, table.engine).decide(table.battle, table.decision) == Decline()
    assert table.battle is before
    assert len({*map(hits, bot_loader.load_bot_class(name).seen), hits(table.engine.give(Decline()))}) == 4


def test_a_bot_draws_the_same_numbers_whatever_the_seed_of_the_dice(tmp_path):
    name, table = write(tmp_path, "type(self).drew = self.random.random(); return orders.EndPhase()"), volley()
    drawn = set()
    for seed in (1, 2):
        make_player(name, seed, 0, table.engine).decide(table.battle, table.decision)
        drawn.add(bot_loader.load_bot_class(name).drew)
    assert len(drawn) == 1


def test_every_sensible_order_is_legal_through_a_whole_battle():
    game, asked = bots.new_game("steading", ("march-skirmish", "thorn-skirmish"), seed=3), set()
    while decision := game.decision:
        options = bots.sensible_orders(game.battle, decision)
        assert not any(game.check(option.order) for option in options)
        asked.add(type(options[0].order))
        game.give(options[0].order)
    assert {Accept, bots.orders.Move, bots.orders.Charge} <= asked


def test_simulate_reports_intervals_and_earnings(capsys):
    assert main([*SKIRMISH, "grab", "random", "--json"]) == 0
    summary = json.loads(capsys.readouterr().out)
    assert {"games", "wins", "draws", "models", "rounds", "seconds", "slowest_turn"} <= summary.keys()
    assert summary["intervals"][0] == pytest.approx(win_rate_interval(summary["wins"][0], 2), abs=1e-4)
    assert [unit["name"] for unit in summary["units"][0]] == [
        unit.name for unit in bots.load_army("march-skirmish").units
    ]
    assert win_rate_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)


def test_simulate_reports_the_margin_with_its_interval(capsys):
    def summary(*options):
        assert main([*SKIRMISH, "grab", "random", "--json", *options]) == 0
        return json.loads(capsys.readouterr().out)

    first, both = summary("--games", "1"), summary()
    for key in ("margin", "points_margin"):
        # With two values, the standard error is the distance from their mean to either.
        half = 12.71 * abs(both[key] - first[key])
        assert first[f"{key}_interval"] is None
        assert both[f"{key}_interval"] == pytest.approx([both[key] - half, both[key] + half], abs=0.01)
    # Tables give 2.776 for four degrees of freedom.
    assert mean_interval([1, 2, 3, 4, 5]) == pytest.approx((3 - 2.776 / 2**0.5, 3 + 2.776 / 2**0.5), abs=0.01)


def test_simulate_keeps_each_temper_with_its_player(tmp_path):
    assert main([*SKIRMISH, "grab", "grab", "--tempers", "Wary", "bold", "--save", str(tmp_path)]) == 0
    tempers = [read_save(path).record.field.scenario.tempers for path in sorted(saves_in(tmp_path))]
    assert tempers == [("wary", "bold"), ("bold", "wary")]


def test_simulate_gives_what_it_has_when_it_is_interrupted(tmp_path, capsys):
    body = "if battle.armies[0].name.startswith('Thorn'): raise KeyboardInterrupt\n"
    body += "        return sensible_orders(battle, decision)[0].order"
    assert main([*SKIRMISH, write(tmp_path, body), "random", "--json"]) == 130
    out, err = capsys.readouterr()
    assert json.loads(out)["games"] == 1 and "Stopped after 1 of 2" in err
