"""From a command to its answer or its first frame, by the clock, in a new process."""

import os
import subprocess
import sys
import time

import numpy as np

from tools.benchmarks.measurements import against_limit, by_size, milliseconds

# The command itself, with a folder of its own for settings and saves. It leaves once a frame has been shown.
FIRST_FRAME = """
import os, pathlib, sys, platformdirs
from game.cli.main import main
from game.ui.window import Window
platformdirs.user_data_path = platformdirs.user_config_path = lambda *_, **__: pathlib.Path(sys.argv[1])
Window.step = lambda window, seconds, step=Window.step: (step(window, seconds), os._exit(0))
main(sys.argv[2:])
sys.exit("No frame was shown.")
"""


def python(*arguments):
    hidden = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    return subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.PIPE, env=hidden).stdout


def commands(inputs):
    def seconds(*arguments):
        runs = [milliseconds(python, *arguments, clock=time.perf_counter) for _ in range(inputs.count(3))]
        return np.median(runs) / 1000

    window = "-c", FIRST_FRAME, inputs.folder
    libraries = f"importing the libraries, {seconds('-c', 'import msgspec, numpy, pygame, pymunk, shapely'):.2f} s"
    yield against_limit("From the command to the menu", "", seconds(*window), 1, "s")._replace(peer=libraries)
    battles = [seconds(*window, "play", inputs.map(size), "--armies", *inputs.armies(size)) for size in inputs.sizes]
    yield from by_size("From the command to a battle", inputs.sizes, battles, 2, "s")
    shoot = "-m", "game", "odds", "shoot", "unit-0", "unit-0", "--range", "90", "--armies"
    odds = [
        seconds(*shoot, inputs.army("watch", size.models), inputs.army("horde", size.models)) for size in inputs.sizes
    ]
    yield from by_size("The `odds` command", inputs.sizes, odds, 0.4, "s")
