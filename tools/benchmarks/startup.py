"""The time from a command to its first frame, by the clock, in a new process."""

import os
import subprocess
import sys
import time

import numpy as np

from tools.benchmarks.measurements import against_limit, milliseconds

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


def run_to_first_frame(folder, arguments):
    hidden = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-c", FIRST_FRAME, folder, *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=hidden)


def commands(inputs):
    def seconds(*arguments):
        runs = [
            milliseconds(run_to_first_frame, inputs.folder, arguments, clock=time.perf_counter)
            for _ in range(inputs.count(3))
        ]
        return np.median(runs) / 1000

    size = inputs.standard
    yield against_limit("From the command to the menu", "", seconds(), 1, "s")
    to_battle = seconds("play", inputs.map(size), "--armies", *inputs.armies(size))
    yield against_limit("From the command to a battle", size.name, to_battle, 2, "s")
