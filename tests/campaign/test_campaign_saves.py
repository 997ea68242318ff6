"""A campaign's save: it stands alone, survives being cut off, and never pays or rolls twice."""

import json
import random
import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest

from game.campaign.campaign_match import CampaignMatch
from game.campaign.files.save_file import CampaignWriter, is_campaign_save, read_campaign_save
from game.campaign.files.save_store import CampaignSlot, saved_campaigns
from game.campaign.progress import Stage
from game.files.errors import BadFile
from game.files.saves.save_store import SaveStore
from game.files.saves.zip_archive import write_archive
from game.rules.replay_verification import verify_record
from tests.campaign.killable_campaign import play_on
from tests.conftest import FULL
from tests.support.campaigns import begin

ROAD = {
    name: {"first": name == "A", "won": then, "lost": then, "enemy_points": 130, "points": 150, "rounds": 2}
    for name, then in zip("ABC", ("B", "C", ""), strict=True)
}


@pytest.fixture(scope="module")
def saves(tmp_path_factory):
    """Every save of one playing. The files that it was made from are gone before it begins."""
    folder = tmp_path_factory.mktemp("saga")
    found = [begin(folder, road=ROAD).save]
    shutil.rmtree(folder)
    play_on(CampaignMatch(found[0], found.append))
    return found


def write(path, save):
    CampaignWriter(path).write(save)
    return path


def test_the_file_holds_each_order_and_each_choice_as_it_is_made(tmp_path, saves):
    writer, stages = CampaignWriter(tmp_path / "a.steadfast"), set()
    for number, save in enumerate(saves):
        writer.write(save)
        if FULL or number % 8 == 0 or save.progress.stage not in stages:
            assert read_campaign_save(writer.path) == save
        stages.add(save.progress.stage)
    assert stages == set(Stage) - {Stage.MUSTER}
    assert is_campaign_save(writer.path)


def test_each_battle_can_be_replayed(tmp_path, saves):
    save = read_campaign_save(path := write(tmp_path / "a.steadfast", saves[-1]))
    for index, name in enumerate("ABC"):
        battle = save.past_battle(index, path)
        assert (battle.header.title, verify_record(battle.record)) == (name, None)
        assert battle.header.result


def test_loading_does_not_change_the_dice_of_the_aftermath(tmp_path, saves):
    past = saves[-1].progress.past
    bloody = max(index for index, each in enumerate(past) if any(hasattr(fact, "dice") for fact in each.facts))
    before = [save for save in saves if save.record and len(save.battles) == bloody][-1]
    match = CampaignMatch(read_campaign_save(write(tmp_path / "a.steadfast", before)))
    play_on(match)
    assert match.progress == saves[-1].progress


def test_an_order_only_adds_to_the_file_and_one_that_is_cut_short_is_not_seen(tmp_path, saves):
    first, second = [save for save in saves if save.record][3:5]
    writer = CampaignWriter(path := tmp_path / "a.steadfast")
    writer.write(first)
    before = path.read_bytes()
    writer.write(second)
    after = path.read_bytes()
    assert after.startswith(before)
    assert len(after) - len(before) < 3000
    for end in random.Random(1).sample(range(len(before), len(after)), 3):
        path.write_bytes(after[:end])
        assert read_campaign_save(path) == first


def test_killed_at_random_moments_it_always_opens_with_nothing_paid_or_rolled_twice(tmp_path, saves):
    path, chance, reached = write(tmp_path / "a.steadfast", saves[0]), random.Random(1), 0
    moments = [(save.progress, save.record) for save in saves]
    for kill in range(100 if FULL else 2):
        call = [sys.executable, "-m", "tests.campaign.killable_campaign", path]
        with subprocess.Popen(call, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True) as game:
            assert game.stdout.readline() == "ready\n"
            # Every second time, it is killed about as it settles a battle.
            if kill % 2:
                game.stdout.readline()
            time.sleep(chance.uniform(0, 0.02 if kill % 2 else 0.3))
            game.kill()
        # It is exactly one of the saves of the playing that was never cut off, and no earlier one than before.
        opened = read_campaign_save(path)
        reached = moments.index((opened.progress, opened.record), reached)
        if saves[reached].progress.stage is Stage.ENDED:
            path, reached = write(path, saves[0]), 0


def test_a_campaign_goes_on_in_its_own_file_but_not_in_anothers(tmp_path, saves):
    store, elsewhere = SaveStore(tmp_path / "saves"), write(tmp_path / "gift.steadfast", saves[0])
    own = CampaignSlot(store, elsewhere).write(saves[1]).result()
    assert read_campaign_save(elsewhere) == saves[0]
    one, two = CampaignSlot(store, own), CampaignSlot(store, own)
    assert one.write(saves[-1]).result() == own != two.write(saves[2]).result()
    assert len(list(saved_campaigns(store))) == 2
    assert read_campaign_save(own) == saves[-1]


@pytest.mark.parametrize(
    ("member", "edit", "says"),
    [
        ("header.json", lambda header: header.update(version=99), "a newer Steadfast wrote it"),
        ("header.json", lambda header: header.update(battles=[]), "has been altered"),
        ("progress.json", lambda progress: progress.update(level="evil.py:Bot"), "has been altered"),
        ("progress.json", lambda progress: progress.update(open=["Z"]), "has been altered"),
        ("progress.json", lambda progress: progress.update(engagement=None), "has been altered"),
        ("progress.json", lambda progress: progress["engagement"].update(units=[]), "has been altered"),
        ("progress.json", lambda progress: progress["roster"].update(supplies=-1), "damaged"),
        ("progress.json", lambda progress: progress["roster"]["units"][0].update(soldiers=[]), "has been altered"),
        ("progress.json", lambda progress: progress["roster"]["faction"]["profiles"][0].update(rules=["x"]), "altered"),
        ("campaign.json", lambda campaign: campaign["places"][2]["enemy"].update(units=[]), "has been altered"),
        ("campaign.json", lambda campaign: campaign["map"].update(size=[0, 0]), "has been altered"),
    ],
)
def test_a_save_that_was_edited_gets_a_message(tmp_path, saves, member, edit, says):
    path = write(tmp_path / "a.steadfast", next(save for save in saves if save.record and save.battles))
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    edit(content := json.loads(members[member]))
    write_archive(path, members | {member: json.dumps(content).encode()})
    with pytest.raises(BadFile, match=says):
        read_campaign_save(path)
