"""Measures everything that has a target, on maps and armies from a fresh seed, and prints a Markdown table."""

import argparse
import os
import platform
import random
import sys
import tempfile
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from tools.benchmarks.inputs import Inputs
from tools.benchmarks.measurements import HEADING
from tools.benchmarks.registry import BENCHMARKS, in_a_new_process, run_benchmark


def main():
    parser = argparse.ArgumentParser(prog="python -m tools.benchmarks", description=__doc__)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), metavar="N", help="repeat a run")
    parser.add_argument(
        "--only", nargs="+", choices=BENCHMARKS, default=BENCHMARKS, metavar="ROW", help=", ".join(BENCHMARKS)
    )
    parser.add_argument("--quick", action="store_true", help="the least that shows that every row still works")
    args = parser.parse_args()
    sys.stdout.reconfigure(encoding="utf-8")
    print(f"Seed {args.seed}. Python {platform.python_version()} on {platform.system()}, {platform.machine()}.\n")
    print(HEADING, flush=True)
    with tempfile.TemporaryDirectory() as folder:
        inputs = Inputs(args.seed, Path(folder), args.quick)
        for row in args.only:
            print(*in_a_new_process(run_benchmark, row, inputs), sep="\n", flush=True)


if __name__ == "__main__":
    main()
