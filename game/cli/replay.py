"""Watch a saved battle, print it, or play its orders again."""

import argparse
import sys
from itertools import islice
from pathlib import Path

import msgspec

from game.files.errors import printable
from game.files.saves.save_file import read_save
from game.model.record import RULES, Record
from game.rules.replay_verification import verify_record
from game.text.events import describe_event
from game.text.refusals import explain
from game.text.transcript import transcript

_OTHER_RULES = "The rules have changed since this battle began, so its orders need not give the same battle now."


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("save", type=Path, metavar="SAVE", help="a saved battle")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--text", action="store_true", help="print the battle as prose")
    instead.add_argument("--json", action="store_true", help="print one JSON event a line")
    instead.add_argument("--verify", action="store_true", help="play its orders again, and compare what happens")


def run(args: argparse.Namespace) -> int:
    save = read_save(args.save)
    if args.verify:
        return _verify(args.save, save.record)
    if args.json:
        sys.stdout.buffer.write(msgspec.json.Encoder().encode_lines(save.record.events))
    elif args.text:
        print(*map(printable, transcript(save.record)), sep="\n")
    else:
        # These bring in pygame, which the other forms have no need of.
        from game.ui.battle.start import open_replay
        from game.ui.launch import launch

        return launch(lambda window: open_replay(window, save))
    return 0


def _verify(path: Path, record: Record) -> int:
    found = verify_record(record)
    if record.rules != RULES:
        print(_OTHER_RULES, file=sys.stderr if found else sys.stdout)
    if not found:
        print(f"The same battle: {len(record.orders)} orders gave the same {len(record.events)} events.")
        return 0
    if found.refusal:
        cause = f"the rules now refuse it: {explain(found.refusal)}"
    else:
        battle = next(islice(record.battles(), found.event, None))
        was, now = (
            describe_event(event, battle).text if event else "nothing more."
            for event in (found.recorded, found.replayed)
        )
        cause = f'at event {found.event + 1} the save has "{was}" and the rules give "{now}"'
    print(printable(f"{path}: order {found.order}: {cause}"), file=sys.stderr)
    print("The save still opens and replays as it was played.", file=sys.stderr)
    return 1
