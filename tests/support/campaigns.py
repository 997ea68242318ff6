"""A small campaign with armies and a table of its own, and battles that go just as a test says."""

from xml.sax.saxutils import quoteattr

from msgspec.structs import replace

from game.campaign.aftermath import Aftermath
from game.campaign.campaign_match import CampaignMatch
from game.campaign.fielding import army_of
from game.campaign.files.loader import load_campaign
from game.campaign.files.reader import read_campaign
from game.campaign.progress import PastBattle, Stage
from game.model import events as ev
from game.model.battle import Battle, Result, Verdict
from game.model.rolls import Roll, TargetNumber
from game.rules.dice import Dice, Purpose

STATS = "S = 3\nT = 3\nI = 3\nA = 1\n"
ARMY = f"""
name = "1"
general = "command"
[weapons.gun]
name = "0.1"
type = "rapid fire"
range = 366
S = 4
[weapons.flamer]
name = "0.2"
type = "assault"
range = 120
S = 5
[powers.aim]
name = "0.3"
cast = "Ld"
range = 180
target = "friend"
stats = {{ BS = 1 }}
[profiles.trooper]
{STATS}WS = 3\nBS = 3\nW = 1\nLd = 7\nweapons = ["gun"]\nsize = [3, 6]\npoints = 6
[profiles.sergeant]
{STATS}WS = 3\nBS = 3\nW = 1\nLd = 8\nweapons = ["gun"]\nsize = [1, 1]\npoints = 9
[profiles.medic]
{STATS}WS = 3\nBS = 3\nW = 1\nLd = 7\nrules = ["medic 5"]\nsize = [1, 1]\nmost = 1\npoints = 15
[profiles.captain]
{STATS}WS = 5\nBS = 4\nW = 3\nLd = 9\nweapons = ["gun"]\nrules = ["character"]\npowers = ["aim"]\npoints = 41
[profiles.carrier]
BS = 3\narmour = {{ front = 11, side = 10, rear = 10 }}\nHP = 2\ncapacity = 5\nweapons = ["gun"]\npoints = 51
[options.flamer]
for = ["trooper"]
replaces = "gun"
weapon = "flamer"
per = 5
points = 4
[units.command]
models = {{ captain = 1 }}
[units.rifles]
models = {{ sergeant = 1, trooper = 4 }}
[units.aid]
models = {{ medic = 1 }}
[units.carrier]
models = {{ carrier = 1 }}
"""
ENEMY = 'name = "2"\nextends = "ours.toml"\n[units.mob]\nmodels = { trooper = 5 }\n'
# The ids that the units have in a battle that all of them fight.
COMMAND, RIFLES, AID, CARRIER, MOB = range(5)
ROAD = {
    "Ford": {"first": True, "won": "Keep", "lost": "Marsh, Keep", "supplies": 45},
    "Marsh": {"won": "Keep"},
    "Keep": {},
}


def _properties(values):
    written = {name: str(value).lower() if isinstance(value, bool) else str(value) for name, value in values.items()}
    items = "".join(f"<property name={quoteattr(name)} value={quoteattr(value)}/>" for name, value in written.items())
    return f"<properties>{items}</properties>"


def _map(values, objects):
    items = "".join(
        f'<object id="{id}" name={quoteattr(name)} type="{kind}" x="{60 * id}" y="150">'
        f"{_properties(own)}<point/></object>"
        for id, (kind, name, own) in enumerate(objects, 1)
    )
    size = 'orientation="orthogonal" width="32" height="20" tilewidth="15" tileheight="15"'
    return f'<map {size}>\n{_properties(values)}\n<objectgroup id="1" name="Places">{items}</objectgroup>\n</map>\n'


def write_campaign(folder, road=ROAD, named=(), army=ARMY, **values):
    """Writes the campaign and all that it needs. A property that is None is left out."""
    folder.mkdir(parents=True, exist_ok=True)
    table = _map({"rounds": 1}, [("objective", "", {})])
    usual = {"campaign": True, "army1": "ours.toml", "army2": "theirs.toml", "supplies": 20, "title": "3"}

    def given(all):
        return {name: value for name, value in all.items() if value is not None}

    objects = [("battle", name, given({"map": "table.tmx"} | own)) for name, own in road.items()]
    objects += [("roster", name, own) for name, own in dict(named).items()]
    files = {
        "ours.toml": army,
        "theirs.toml": ENEMY,
        "table.tmx": table,
        "saga.tmx": _map(given(usual | values), objects),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder / "saga.tmx"


def begin(folder, seed=1, **changes):
    return CampaignMatch(load_campaign(read_campaign(write_campaign(folder, **changes)), seed, "rush").save)


def everyone(roster):
    return [unit.id for unit in roster.units]


def unit(roster, key):
    return next(each for each in roster.units if each.key == key)


def captain(roster):
    return unit(roster, "command").soldiers[0]


def fight(match, *events, roster=None, winner=1, verdict=Verdict.OBJECTIVES, at=(), **faces):
    """The aftermath of a battle at the first place, in which just these things happen and just these dice are rolled.

    Units stand far apart and away from the objective, unless `at` gives the spot of a unit's first model.
    """
    roster, place, dice = roster or match.roster, match.campaign.places[0], Dice(1)
    opening = Battle.muster(place.field, (army_of(roster, everyone(roster)), place.enemy))
    spots = {each.id: (130.0 + 80 * each.id, 20.0) for each in opening.units} | dict(at)
    deployed = [
        ev.Deployed(each.id, tuple((spots[each.id][0], spots[each.id][1] + 16 * m.id) for m in each.models), 0.0)
        for each in opening.units
    ]
    for purpose, forced in faces.items():
        dice.force(Purpose(purpose), *forced)
    happened = [*deployed, *events, ev.BattleEnded(Result(winner, verdict))]
    aftermath = Aftermath.of_battle(roster, place, everyone(roster), opening, happened, dice)
    assert (dice.drawn, dice.unused) == (sum(map(len, faces.values())), {})
    return aftermath


def after_a_battle(match, ends=False):
    """A save at an aftermath that has dice of each kind, and a level for the medic. It may be the last."""
    killing = ev.HitRolled(AID, MOB, (0,), None, Roll(TargetNumber(4), 1, (6,))), ev.Slain(MOB, (0, 1, 2, 3, 4))
    losses = ev.Slain(RIFLES, (1, 2)), ev.Slain(COMMAND, (0,))
    after = fight(match, *killing, *losses, winner=0, recovery=(1, 6), fate=(2, 2), limb=(6, 3))
    place = match.campaign.places[0]
    past = (PastBattle(place.name, after.outcome, tuple(after.facts)),)
    progress = replace(
        match.progress, roster=after.roster, past=past, stage=Stage.AFTERMATH, open=() if ends else place.won
    )
    return replace(match.save, progress=progress, battles=(None,))
