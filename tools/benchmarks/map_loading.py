"""How long a map takes to read and paint, and how that grows with its area."""

import copy
import shutil
import time
from xml.etree import ElementTree

import numpy as np
import pygame

from game.files.armies.reader import load_army
from game.files.bundled import bundled
from game.files.maps.loader import built_in_maps, load_map
from game.ui.art.terrain.table_picture import paint_table
from game.ui.art.tiled.scenery import draw_scenery
from game.ui.map_watcher import MapWatcher
from game.ui.window_match import BattleSetup
from tests.support.sample_files import tag, tile_layer, tileset, tmx, write
from tests.ui.window_driver import FRAME, WindowDriver
from tools.benchmarks.measurements import GROWTH, Measurement, by_size, format_value
from tools.benchmarks.startup import python

# A standard table that fills a 1080p window.
PIXELS_PER_METRE = 1.5
ACROSS, DOWN = 5, 2


def seconds(path):
    start = time.process_time()
    map = load_map(path)
    paint_table(map.field, PIXELS_PER_METRE, draw_scenery(map, PIXELS_PER_METRE))
    return time.process_time() - start


def first_time(path):
    """In a new process, with nothing cached."""
    return float(
        python("-c", "import sys, tools.benchmarks.map_loading as maps; print(maps.seconds(sys.argv[1]))", path)
    )


def tenfold(path, folder):
    """The same map ten times over, side by side."""
    root = ElementTree.parse(path).getroot()
    columns, rows, cell = (int(root.get(name)) for name in ("width", "height", "tilewidth"))
    for used in root.iter("tileset"):
        used.set("source", str(path.parent / used.get("source")))
    for sized in (root, *root.iter("layer")):
        sized.attrib |= {"width": str(columns * ACROSS), "height": str(rows * DOWN)}
    for data in root.iter("data"):
        cells = np.array(data.text.split(","), int).reshape(rows, columns)
        data.text = ",".join(map(str, np.tile(cells, (DOWN, ACROSS)).ravel()))
    for group in root.findall("objectgroup"):
        for item in [item for item in group if item.tag == "object" and item.get("type") != "deployment"]:
            for x, y in list(np.ndindex(ACROSS, DOWN))[1:]:
                group.append(twin := copy.deepcopy(item))
                twin.set("x", str(float(item.get("x")) + x * columns * cell))
                twin.set("y", str(float(item.get("y")) + y * rows * cell))
    return write(folder / f"ten-{path.name}", ElementTree.tostring(root, "unicode"))


def brushed(folder, chance, share):
    """Thickets at random over a share of the corners, so that most tiles have a collision shape."""
    on = np.pad(chance.random((48, 72)) < share, (0, 1), "wrap")
    masks = on[:-1, 1:] + 2 * on[1:, 1:] + 4 * on[1:, :-1] + 8 * on[:-1, :-1]
    brushes = tag("tileset", firstgid=1, source=bundled("maps") / "tiles" / "brushes.tsx")
    layer = tile_layer(np.where(masks, 97 + masks, 0).tolist())
    return write(folder / f"brushed-{share}.tmx", tmx(brushes, layer, width=72, height=48, tilewidth=45, tileheight=45))


def boulders(folder, chance):
    """A third of the tiles have a round collision shape, which overlaps its neighbours."""
    pygame.image.save(pygame.Surface((30, 30)), folder / "tiles.png")
    shape = tag("objectgroup", tag("object", tag("ellipse"), x=-1, y=-1, width=17, height=17))
    write(folder / "boulders.tsx", tileset(tag("tile", shape, id=0, type="impassable")))
    layer = tile_layer((chance.random((48, 72)) < 0.3).astype(int).tolist())
    return write(
        folder / "boulders.tmx", tmx(tag("tileset", firstgid=1, source="boulders.tsx"), layer, width=72, height=48)
    )


def reloads(path, folder, saves):
    """Seconds by the clock from each of some saves to the first frame that shows it, as in `play --watch`."""

    def load():
        map = load_map(path)
        armies = (load_army(name or ("watch-skirmish" if map.field.skirmish else "watch")) for name in map.armies)
        return BattleSetup(map, tuple(armies), ("human", "human"), 1, map.field.rounds)

    driver, taken = WindowDriver(folder), []
    driver.open(setup := load())
    watcher = MapWatcher(driver.window, setup, load)
    for _ in range(saves):
        driver.window.save_store.flush()
        old, start = driver.game, time.perf_counter()
        path.write_bytes(path.read_bytes() + b"\n")
        while driver.game is old:
            driver.window.step(FRAME) if driver.window.in_motion or pygame.event.peek() else time.sleep(0.012)
        taken.append(time.perf_counter() - start)
    watcher.stop()
    driver.close()
    return taken


def ranged(work, input, values, unit, limit=None):
    least, most = format_value(min(values), unit), format_value(max(values), unit)
    target = (f"≤ {format_value(limit, unit)}", max(values) <= limit) if limit else ()
    return Measurement(work, input, least if least == most else f"{least} to {most}", "", *target)


def loading(inputs):
    folder, chance = inputs.folder, np.random.default_rng(abs(inputs.seed))
    groups = {
        "the built-in maps": [bundled("maps") / f"{name}.tmx" for name in built_in_maps()],
        "random collision tiles": [boulders(folder, chance), *(brushed(folder, chance, each) for each in (0.15, 0.6))],
    }
    work = "Reading and painting a map"
    yield from by_size(f"{work}, first", inputs.sizes, [first_time(inputs.map(each)) for each in inputs.sizes], 1, "s")
    for name, paths in list(groups.items())[inputs.quick :]:
        paths = paths[:1] if inputs.quick else paths
        again = [min(seconds(path) for _ in range(2)) for path in paths]
        growth = [seconds(tenfold(path, folder)) / once for path, once in zip(paths, again, strict=True)]
        yield ranged(f"{work}, first", name, list(map(first_time, paths)), "s", 1)
        yield ranged(f"{work}, again", name, again, "s")
        yield ranged("Ten times a map's area", name, growth, "×", GROWTH)


def reloading(inputs):
    paths = sorted(shutil.copytree(bundled("maps"), inputs.folder / "maps", dirs_exist_ok=True).glob("*.tmx"))
    taken = [each for path in paths[: inputs.count(6)] for each in reloads(path, inputs.folder, inputs.count(2))]
    yield ranged("From saving a map to seeing it, with `--watch`", "the built-in maps", taken, "s", 1)
