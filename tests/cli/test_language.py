"""Which language a command speaks."""

import json
import re

import pytest

from game.cli import language
from game.cli.main import main
from game.files.languages import current_language, system_language
from game.files.saves.save_folder import saves_in

CYRILLIC = re.compile("[а-я]")


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({}, "en"),
        ({"LANG": "hu_HU.UTF-8"}, "hu"),
        ({"LANG": "ru_UA"}, "ru"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "hu_HU.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "hu_HU.UTF-8", "LC_ALL": "", "LC_MESSAGES": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:ru:hu"}, "ru"),
        ({"LANGUAGE": "en_GB:ru"}, "en"),
        ({"LANG": "../../hu"}, "en"),
    ],
)
def test_the_systems_language(monkeypatch, variables, code):
    monkeypatch.setattr("os.environ", variables)
    assert system_language() == code


@pytest.mark.parametrize(
    ("setting", "option", "code"),
    [("", [], "hu"), ("xx", [], "hu"), ("ru", [], "ru"), ("ru", ["--language", "EN"], "en")],
)
def test_the_option_comes_before_the_setting_and_that_before_the_system(monkeypatch, tmp_path, setting, option, code):
    (path := tmp_path / "settings.json").write_text(json.dumps({"language": setting}))
    monkeypatch.setattr(language, "default_settings_path", lambda: path)
    monkeypatch.setenv("LANGUAGE", "hu")
    assert main(["odds", "charge", "100", *option]) == 0
    assert current_language() == code


def test_the_help_is_translated_wherever_the_option_stands(capsys):
    for arguments in (["--language", "ru", "list", "--help"], ["list", "--help", "--language=ru_RU"]):
        with pytest.raises(SystemExit):
            main(arguments)
        assert set(re.findall(r"(?<![\w-])[a-z]{4,}", capsys.readouterr().out)) == {"steadfast", "list"}


def test_an_unknown_language_is_a_wrong_call(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["list", "--language", "fr"])
    assert "there is no language 'fr': choose en, hu or ru" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["list", "measure ford 100,100 900,650", "check watch", "odds charge 100"])
def test_json_is_the_same_in_every_language(capsys, command):
    found = []
    for code in ("en", "ru"):
        assert main([*command.split(), "--json", "--language", code]) == 0
        found.append(json.loads(capsys.readouterr().out))
    assert found[0] == found[1]


def test_a_battle_played_in_russian_verifies_and_reads_in_english(capsys, tmp_path):
    battle = ["simulate", "steading", "--games", "1", "--players", "rush", "grab", "--seed", "1"]
    assert main([*battle, "--save", str(tmp_path), "--language", "ru"]) == 0
    assert CYRILLIC.search(capsys.readouterr().out)
    (save,) = map(str, saves_in(tmp_path))
    assert main(["replay", save, "--verify"]) == main(["replay", save, "--text"]) == 0
    assert not CYRILLIC.search(capsys.readouterr().out)
