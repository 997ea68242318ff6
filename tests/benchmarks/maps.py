"""How long a map takes to read and paint, and how that grows with its area: python -m tests.benchmarks.maps"""

import copy
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pygame

from game.files.armies import load_army
from game.files.bundled import bundled
from game.files.maps import built_in_maps, load_map
from game.ui.art.scenery import draw_scenery
from game.ui.art.table import paint_table
from game.ui.match import Setup
from game.ui.watching import Watcher
from tests.files.samples import tag, tiles, tileset, tmx, write
from tests.ui.driver import FRAME, Driver

# A standard table that fills a 1080p window.
PIXELS_PER_METRE = 1.5
ACROSS, DOWN = 5, 2
RUNS = 3


def seconds(path):
    start = time.process_time()
    map = load_map(path)
    read = time.process_time()
    paint_table(map.field, PIXELS_PER_METRE, draw_scenery(map, PIXELS_PER_METRE))
    return read - start, time.process_time() - start


def best(path):
    return np.min([seconds(path) for _ in range(RUNS)], axis=0)


def first_time(path):
    """In a new process, with nothing cached."""
    command = [sys.executable, "-m", "tests.benchmarks.maps", str(path)]
    return float(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()[-1])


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


def brushed(folder, name, share):
    """Thickets at random over a share of the corners, so that most tiles have a collision shape."""
    on = np.pad(np.random.default_rng(1).random((48, 72)) < share, (0, 1), "wrap")
    masks = on[:-1, 1:] + 2 * on[1:, 1:] + 4 * on[1:, :-1] + 8 * on[:-1, :-1]
    brushes = tag("tileset", firstgid=1, source=bundled("maps") / "tiles" / "brushes.tsx")
    layer = tiles(np.where(masks, 97 + masks, 0).tolist())
    return write(folder / f"{name}.tmx", tmx(brushes, layer, width=72, height=48, tilewidth=45, tileheight=45))


def boulders(folder):
    """A third of the tiles have a round collision shape, which overlaps its neighbours."""
    pygame.image.save(pygame.Surface((30, 30)), folder / "tiles.png")
    shape = tag("objectgroup", tag("object", tag("ellipse"), x=-1, y=-1, width=17, height=17))
    write(folder / "boulders.tsx", tileset(tag("tile", shape, id=0, type="impassable")))
    layer = tiles((np.random.default_rng(1).random((48, 72)) < 0.3).astype(int).tolist())
    return write(
        folder / "boulders.tmx", tmx(tag("tileset", firstgid=1, source="boulders.tsx"), layer, width=72, height=48)
    )


def reloads(path, folder):
    """Seconds by the clock from each of some saves to the first frame that shows it, as in `play --watch`."""

    def load():
        map = load_map(path)
        armies = (load_army(name or ("watch-skirmish" if map.field.skirmish else "watch")) for name in map.armies)
        return Setup(map, tuple(armies), ("human", "human"), 1, map.field.rounds)

    driver, taken = Driver(folder), []
    driver.open(setup := load())
    watcher = Watcher(driver.window, setup, load)
    for _ in range(RUNS):
        driver.window.library.flush()
        old, start = driver.game, time.perf_counter()
        path.write_bytes(path.read_bytes() + b"\n")
        while driver.game is old:
            driver.window.step(FRAME) if driver.window.in_motion or pygame.event.peek() else time.sleep(0.012)
        taken.append(time.perf_counter() - start)
    watcher.stop()
    driver.close()
    return taken


def main():
    print("Processor seconds. Targets: a first time under 1, and ten times the area at most 12 times as long.")
    print(f"{'map':<14}{'first time':>11}{'again':>8}{'x10':>8}{'ratio':>8}{'ratio of reading alone':>24}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        paths = [bundled("maps") / f"{name}.tmx" for name in built_in_maps()]
        for path in (
            *paths,
            brushed(folder, "sparse-tiles", 0.15),
            brushed(folder, "dense-tiles", 0.6),
            boulders(folder),
        ):
            first, small, large = first_time(path), best(path), best(tenfold(path, folder))
            reading, whole = large / small
            print(f"{path.stem:<14}{first:>11.2f}{small[1]:>8.2f}{large[1]:>8.2f}{whole:>8.1f}{reading:>24.1f}")
        print("Seconds by the clock from a save to its reload in a 1280 x 720 window. Target: under 1.")
        for path in sorted(shutil.copytree(bundled("maps"), folder / "maps").glob("*.tmx")):
            taken = reloads(path, folder)
            print(f"{path.stem:<14}median {np.median(taken):.2f}, worst {max(taken):.2f}")


if __name__ == "__main__":
    print(seconds(Path(sys.argv[1]))[1]) if sys.argv[1:] else main()
