"""`simulate` starts as many workers as it has cores for, and leaves none behind."""

import argparse
import os
import signal
import subprocess
import sys
import time

import pytest

from game.cli.commands import simulate
from game.files.saves.save_folder import saves_in

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's affinity and signals")


def test_it_runs_one_job_for_each_core_that_it_may_use():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        simulate.configure(parser := argparse.ArgumentParser())
    finally:
        os.sched_setaffinity(0, cores)
    assert parser.parse_args([]).jobs == 1


@pytest.mark.parametrize(("stop", "status"), [("SIGTERM", 143), ("SIGKILL", -9)])
def test_no_worker_outlives_it(tmp_path, stop, status):
    command = [
        sys.executable,
        "-m",
        "game",
        "simulate",
        "steading",
        "--games",
        "999",
        "--jobs",
        "2",
        "--save",
        tmp_path,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, process_group=0) as run:
        try:
            while not saves_in(tmp_path):
                assert run.poll() is None
                time.sleep(0.05)
            run.send_signal(signal.Signals[stop])
            # The workers share its pipes, which end only once the last of them has.
            _, errors = run.communicate(timeout=60)
        except BaseException:
            os.killpg(run.pid, signal.SIGKILL)
            raise
    assert run.returncode == status
    assert ("Stopped after" in errors) == (stop == "SIGTERM") and "Traceback" not in errors
