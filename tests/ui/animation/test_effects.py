"""What shots, charges, routs and explosions put on the table, and whose dice the tray says they are."""

import math

import pygame
import pytest
from msgspec.structs import replace
from pygame import Surface

from game.files.armies.reader import load_army
from game.files.settings import AnimationSpeed
from game.model import events as ev
from game.model.orders import Charge, EndPhase, Shoot
from game.ui.animation.dice_tray import tray_rows_for
from game.ui.animation.effects.charges import DroppedArmsClip, DustClip, ShockClip
from game.ui.animation.effects.explosions import WreckingClip
from game.ui.animation.effects.shots import ShotsClip
from game.ui.animation.event_clips import clip_for, clips_after
from game.ui.animation.event_sounds import sound_after, sound_for
from game.ui.animation.queue import AnimationQueue
from game.ui.art.weapon_looks import WeaponLook, look_of
from game.ui.sound_synthesis import recipes
from game.ui.table.camera import Camera
from game.ui.table.canvas import TableCanvas
from tests.support.builders import Table, regiment, squad, vehicle, weapon

FAR = squad(1, (1000, 680))


def volley(gun, target=None):
    table = Table(squad(4, (300, 200), weapons=(gun,)), [target or squad(8, (300, 500), Sv=3), FAR], phase="shooting")
    return table.force(hit=[6, 6, 1, 1], wound=[6, 6], save=[6, 6]).unopposed(Shoot(0, 1))


def before(table, kind):
    """The last event of a kind, and the battle just before it."""
    events = table.engine.events
    index = max(index for index, event in enumerate(events) if isinstance(event, kind))
    return events[index], AnimationQueue(table.opening, events[:index]).battle


def drawn(clip, share, reduced_motion=False):
    canvas, surface = TableCanvas(Camera((1080, 720))), Surface((960, 600), pygame.SRCALPHA)
    canvas.camera.reduced_motion = reduced_motion
    canvas.begin(surface)
    clip.draw(canvas, share)
    return pygame.image.tobytes(surface, "RGBA") if surface.get_bounding_rect() else None


def test_a_weapon_s_look_is_guessed_from_its_name_unless_it_is_given():
    armies = [load_army(f"{name}-large") for name in ("watch", "march", "thorn")]
    weapons = {gun.name: gun for army in armies for unit in army.units for gun in unit.weapons.values()}
    looks = {"Longbow": "arrow", "Sling": "stone", "Hurled rock": "stone", "Rockets": "rocket", "Las carbine": "beam"}
    looks |= {"Repeater": "bullet", "Roundshot": "shell", "Mortar": "shell", "Flamer": "flame"}
    assert {name: look_of(weapons[name]) for name in looks} == looks
    assert look_of(replace(weapons["Longbow"], art=" Beam")) is WeaponLook.BEAM
    assert look_of(replace(weapons["Longbow"], art="no such look")) is WeaponLook.ARROW


def test_each_look_of_weapon_has_its_own_shots_and_sound_and_is_still_with_reduced_motion():
    pictures, sounds = set(), set()
    for look in WeaponLook:
        event, battle = before(volley(replace(weapon("assault", range=500, S=4), art=look)), ev.HitRolled)
        clip = clip_for(event, battle)
        assert [shot.hits for shot in clip.shots] == [True, True, False, False]
        assert drawn(clip, 0.3, reduced_motion=True) == drawn(clip, 0.6, reduced_motion=True)
        assert drawn(clip, 0.3) != drawn(clip, 0.6)
        (aftermath,) = clips_after(event, battle)
        assert isinstance(aftermath, ShotsClip) and drawn(aftermath, 0) == drawn(clip, 1) and not drawn(aftermath, 1)
        pictures.add(drawn(clip, 0.45))
        sounds.add(sound_for(event, battle, ()))
    assert len(pictures - {None}) == len(sounds & recipes().keys()) == len(WeaponLook)


def test_a_charge_raises_dust_and_strikes_home():
    table = Table(regiment(10, (300, 200)), [regiment(20, (300, 340), Ld=12), FAR], phase="charge")
    table.force(charge=[6, 6], hit=[1] * 60, leadership=[1] * 4).unopposed(Charge(0, 1))
    queue, seen = AnimationQueue(table.opening), {}
    for event in table.engine.events:
        seen |= {type(clip): clip for clip in (*clips_after(event, queue.battle), clip_for(event, queue.battle))}
        assert {sound_for(event, queue.battle, ()), sound_after(event, queue.battle)} <= {None, *recipes()}
        queue.add([event])
        queue.advance(0, AnimationSpeed.INSTANT)
    for clip in (seen[DustClip], seen[ShockClip]):
        assert drawn(clip, 0.3) and not drawn(clip, 0.3, reduced_motion=True)


def test_a_rout_breaks_the_line_and_ends_where_the_rules_put_it():
    gun = weapon("assault", range=500, S=9)
    table = Table(squad(4, (300, 100), weapons=(gun,)), [regiment(10, (300, 300), Ld=2), FAR], phase="shooting")
    table.force(hit=[6] * 4, wound=[6] * 4, leadership=[6, 6], fall_back=[3, 3]).unopposed(Shoot(0, 1))
    if not table.all(ev.Fled):
        table.give(EndPhase())
    (arms,) = clips_after(*before(table, ev.Fled))
    assert isinstance(arms, DroppedArmsClip) and drawn(arms, 0.3) and not drawn(arms, 0.3, reduced_motion=True)
    event, battle = before(table, ev.Moved)
    clip = clip_for(event, battle)
    run = [math.dist(clip.poses(0.5)[1, step.model][0], step.path[0]) for step in event.steps]
    assert max(run) - min(run) > 30
    for step in event.steps:
        assert clip.poses(1)[1, step.model][0] == pytest.approx(step.path[-1])


@pytest.mark.parametrize("exploded", [False, True])
def test_a_wrecked_vehicle_bursts_into_flame(exploded):
    body = Table(vehicle((300, 200)), FAR, phase="shooting").unit(0).models[0].body
    clip = WreckingClip(body, exploded)
    assert len({None, drawn(clip, 0.1), drawn(clip, 0.5), drawn(clip, 0.1, reduced_motion=True)}) == 4


def test_the_tray_says_whose_dice_they_are():
    table = volley(weapon("assault", range=500, S=4))
    rows = (tray_rows_for(*before(table, kind), 0.5)[0] for kind in (ev.HitRolled, ev.WoundRolled, ev.SaveRolled))
    assert [row.owner for row in rows] == [("blue0", 0), ("blue0", 0), ("orange0", 1)]
