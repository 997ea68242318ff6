"""In the pseudo-language, no English is left in what the commands print."""

import contextlib

from game.cli.main import _COMMANDS, main
from game.files.armies.reader import load_army
from game.files.languages import languages
from game.files.maps.generator.recipe import RANDOM_MAPS, MapKind
from game.files.missions.reader import built_in_missions
from game.model.battlefield import Landscape, TerrainKind
from game.model.temper import Temper
from game.model.units import BodyPart, Face
from game.players.registry import COMPUTERS, HUMAN
from tests.support.pseudo_language import ROOT, pseudo_language, unmarked

# What a user types is the same in every language: paths, options and their placeholders, and whole commands.
TYPED = (
    r"\S*/\S+",
    r"\S*\.(?:tmx|tmj|toml|py|png)\b",
    r"(?<!\w)--?[a-z][\w-]*",
    r"\b[A-Z]+\b",
    r"steadfast(?: [a-z-]+)*",
)
# Python's and the system's own words, which their own catalogs translate.
NOT_OURS = ["No such file or directory"]
COMMANDS = [
    "list",
    "check maps/ford.tmx",
    "check maps/town.tmx",
    "check maps/campaigns/lamp-road.tmx",
    "check assets/armies/watch.toml",
    "check {folder}/bad.toml",
    "check no.tmx",
    "measure ford 100,100 900,650",
    "measure ford 100,100 9000,650",
    "odds shoot first-rifles red-mob --armies watch horde --range 183 --cover 5",
    "odds fight knights spears --armies march thorn --charged --facing flank --trials 10",
    "odds charge 100",
    "new-map {folder}/new",
    "new-map {folder}/rolled --random --seed 1",
    "render steading -o {folder}/map.png",
    "simulate steading --games 2 --players rush random --seed 1 --jobs 1 --save {folder}/saves",
    "simulate convoy --games 1 --players rush random --seed 1 --jobs 1",
    "check {save}",
    "replay {save} --text",
    "replay {save} --verify",
    "--help",
    *(f"{command} --help" for command in _COMMANDS),
    *(f"odds {kind} --help" for kind in ("shoot", "fight", "charge")),
]


def keys():
    """The words by which files and commands name things."""
    armies = list((ROOT / "assets" / "armies").glob("*.toml"))
    return {
        *(path.stem for path in (*armies, *(ROOT / "maps").rglob("*.tmx"))),
        *(entry.key for path in armies for entry in load_army(path).units),
        *(*built_in_missions(), *RANDOM_MAPS, *MapKind, *Landscape, *Temper, *languages()),
        *(HUMAN, *COMPUTERS, *TerrainKind, *BodyPart, *Face, *_COMMANDS, "shoot", "fight", "charge", "name", "side"),
    }


def test_the_commands(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("COLUMNS", "1000")
    (tmp_path / "bad.toml").write_text("name = 7")
    texts = {}
    with pseudo_language():
        for command in COMMANDS:
            save = next((tmp_path / "saves").glob("*"), None)
            with contextlib.suppress(SystemExit):
                main([word.format(folder=tmp_path, save=save) for word in command.split()])
            printed = "".join(capsys.readouterr())
            assert printed, command
            texts |= dict.fromkeys(printed.splitlines(), command)
    found = unmarked(texts, {*keys(), *NOT_OURS}, TYPED)
    assert not found, "\n".join(found)
