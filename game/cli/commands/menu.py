"""`steadfast`, with no command: the main menu."""

import argparse

from game.ui.launch import launch


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes no options."""


def run(args: argparse.Namespace) -> int:
    return launch()
